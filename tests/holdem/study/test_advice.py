"""Calls and shoves, held to chips that are counted out one deal at a time."""

import random
from dataclasses import replace
from itertools import combinations, product
from math import prod

import pytest

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.history.loading import load_paths
from gamelab.holdem.history.moments import as_scenario, moments_of
from gamelab.holdem.pushfold.table import Table
from gamelab.holdem.ranking.classes import best_strength
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.study.advice import advise
from gamelab.holdem.study.question import read_question
from gamelab.holdem.study.readings import readings_of
from gamelab.holdem.study.reasons import small_print
from gamelab.holdem.study.short_stack import short_stack
from gamelab.holdem.study.turning import pays
from gamelab.work import finish
from tests.holdem.oracle import as_text, deals


def table(hands, board="", stacks="", paid="", calls="", **amounts):
    hands = hands.split()
    stacks, paid = (text.split(",") if text else [""] * len(hands) for text in (stacks, paid))
    seats = (
        Seat(hand.strip("?"), stack=stack, paid=bet, calls=calls)
        for hand, stack, bet in zip(hands, stacks, paid, strict=True)
    )
    return Scenario(tuple(seats), board, **amounts)


def advised(scenario, asked="call"):
    return finish(advise(read_question(scenario, scenario.spot(), asked)))


def shoved(scenario):
    return advised(scenario, "raise").decision.raises[0]


def winnings(strengths, paid, middle):
    """The first player's, a chip at a time. A strength of None has folded."""
    won = 0
    for chip in range(max(paid) + 1):
        best = [own for own, bet in zip(strengths, paid, strict=True) if own and bet >= chip]
        if paid[0] >= chip and strengths[0] == max(best):
            won += (sum(bet >= chip for bet in paid) if chip else middle) / best.count(max(best))
    return won


def random_case(seed, players):
    rng = random.Random(seed)
    deck = rng.sample(cards.DECK, 16)
    board, hands = tuple(deck[:4]), list(combinations(deck[4:], 2))
    ranges = [{hand: rng.choice([1, 0.5]) for hand in rng.sample(hands, 3)} for _ in range(players)]
    return rng, board, ranges


def average(board, ranges, chips_of):
    total = whole = 0
    for hands, weight in deals(ranges, set(board)):
        for river in set(cards.DECK).difference(board, *hands):
            total += weight * chips_of(hands, [best_strength((*h, *board, river)) for h in hands])
            whole += weight
    return total / whole


def test_a_call_with_no_stacks_is_plain_pot_odds():
    found = advised(table("AhKh 7s7d", "7h2h9c3s", pot="390", to_call="50,00"))
    assert (found.verdict, found.reasons) == ("Call", ["On average, calling gains 20.00 (exact)."])
    assert found.details[0].startswith("Paying 50 to win 390 is 7.8 to 1, which needs 11.36%")


def test_a_short_stack_calls_for_less_and_wins_less():
    found = advised(table("AhKh 7s7d", "7h2h9c3s", "20,", pot="150", to_call="50"))
    assert found.details[0].startswith("All in for 20 to win 120 is 6 to 1")


def test_extremes_that_disagree_give_no_verdict():
    casual = table("KsKd QsQd AsAd", "2c7h8dTh3c", pot="30", to_call="10")
    assert advised(casual).verdict == "It depends"  # The aces may have bet, or may yet fold.
    aces_bet = table("KsKd QsQd AsAd", "2c7h8dTh3c", paid="0,0,10", pot="30")
    assert advised(aces_bet).verdict == "Fold"


def test_every_reading_keeps_what_was_typed_and_the_true_bets_lie_between_them():
    rng = random.Random(1)
    for _ in range(300):
        count, level = rng.randint(2, 6), rng.randint(2, 20)
        stacks = [
            level + rng.randint(0, 9),
            level + 5,
            *(rng.randint(1, 30) for _ in range(count - 2)),
        ]
        paid = [rng.randrange(level), level, *(rng.randint(0, min(level, s)) for s in stacks[2:])]
        pot, price = sum(paid) + rng.choice([0, 7]), level - paid[0]
        given = [rng.choice(["", str(chips)]) for chips in paid]
        seats = tuple(Seat(stack=str(s), paid=p) for s, p in zip(stacks, given, strict=True))
        readings = readings_of(Scenario(seats, pot=str(pot), to_call=str(price)))
        for each in readings:
            assert (each.pot, each.to_call(0)) == pytest.approx((pot, price))
            assert min(each.behind) >= 0
            assert all(float(text) == each.paid[at] for at, text in enumerate(given) if text)
        own = [each.paid[0] for each in readings]
        assert min(own) <= paid[0] <= max(own) + 1e-9


def test_the_turn_of_a_blank_bettor_is_where_a_typed_range_breaks_even():
    found = advised(table("Kh9d ?", stacks="10,10", paid="1,10"))
    [(first, last)] = found.turning.stretches(pays)
    assert (found.verdict, found.decision, last) == ("It depends", None, 100)
    tighter, looser = (
        calculate(["Kh9d", f"{first + step}%"]).players[0].equity for step in (-3, 2)
    )
    assert tighter < 9 / 20 < looser


@pytest.mark.parametrize(
    ("hand", "verdict"), [("QhTd", "Call"), ("3h2d", "Fold"), ("8h7d", "It depends")]
)
def test_a_blank_bettor_gets_a_verdict_only_if_no_range_would_change_it(hand, verdict):
    # Eight high loses to any two cards, but not to a bettor who only bluffs.
    assert advised(table(f"{hand} ?", "AsKd9cJh4s", pot="20", to_call="10")).verdict == verdict


@pytest.mark.parametrize("seed", range(3))
def test_the_next_card_for_two_ranges_matches_a_count(seed):
    _, board, ranges = random_case(seed, 2)
    flop, won, whole = board[:3], 0, 0
    for hands, weight in deals(ranges, set(flop)):
        for turn in set(cards.DECK).difference(flop, *hands):
            mine, theirs = (best_strength((*each, *flop, turn)) for each in hands)
            won, whole = won + weight * ((mine > theirs) + (mine == theirs) / 2), whole + weight
    scenario = table(" ".join(map(as_text, ranges)), cards.names(flop), pot="9", to_call="3")
    assert advised(scenario).decision.cases[0].call.ahead_next == pytest.approx(won / whole)


def test_a_short_stack_goes_to_the_solver_in_the_order_of_acting():
    seats = (Seat("AhTd", position="BB", stack="8"), Seat(position="BTN", stack="12", paid="12"))
    seats += (Seat(position="SB", stack="5", folded=True),)
    scenario = Scenario(seats, blinds="0.5/1", prizes="70,30")
    assert short_stack(scenario) == (Table([12, 5, 8], payouts=[70, 30]), (2, (0,)), "AhTd")
    assert short_stack(scenario.with_seat(1, replace(seats[1], paid="2"))) is None
    assert short_stack(replace(scenario, blinds="0.05/0.1")) is None


@pytest.mark.parametrize("seed", range(5))
def test_calls_match_chips_counted_out(seed):
    rng, board, ranges = random_case(seed, 3)
    stacks, mine, middle = [rng.randint(3, 14), rng.randint(2, 12), 12], rng.randint(0, 2), seed
    paid = [mine, stacks[1], 10] if stacks[1] <= 10 else [mine, 4, 10]
    scenario = table(
        " ".join(map(as_text, ranges)), cards.names(board), ",".join(map(str, stacks)),
        ",".join(map(str, paid)), pot=str(sum(paid) + middle), to_call=str(10 - mine),
    )  # fmt: skip
    [(call, _)] = advised(scenario).decision.cases
    final = [min(stack, 10) for stack in stacks]
    expected = average(board, ranges, lambda _, made: winnings(made, final, middle))
    assert call.if_all_call == pytest.approx((expected - final[0] + mine, 0))


def test_the_calls_of_real_hands_have_the_price_that_the_review_gives(shared):
    batches = load_paths([shared / "holdem" / "histories"])
    checked = 0
    for hand in (each.hand for batch in batches for each in batch.hands):
        for moment in (moment for moment in moments_of(hand) if moment.price):
            [betting] = readings_of(as_scenario(hand, moment, {}, 0))
            assert 100 * betting.to_call(0) == pytest.approx(moment.price.cost)
            if not moment.price.waiting:
                betting.call(0)
                winnable = sum(pot.amount for pot in betting.pots() if 0 in pot.players)
                assert moment.price.cost / 100 / winnable == pytest.approx(
                    moment.price.equity_needed
                )
                checked += 1
    assert checked > 100


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_shoves_match_chips_counted_out(seed, players):
    rng, board, ranges = random_case(seed, players)
    stacks = [rng.randint(4, 12) for _ in ranges]
    calls = [dict(zip(held, (0, 0.25, 1), strict=True)) for held in ranges]
    seats = (
        Seat(as_text(held), stack=str(stack), calls=as_text(calling))
        for held, stack, calling in zip(ranges, stacks, calls, strict=True)
    )

    def gain(hands, made):
        chances = [min(1, calls[at][hands[at]] / ranges[at][hands[at]]) for at in range(1, players)]
        total = 0
        for stays in product((True, False), repeat=players - 1):
            chance = prod(c if stay else 1 - c for c, stay in zip(chances, stays, strict=True))
            stays = (True, *stays)
            paid = [min(stack, stacks[0]) * stay for stack, stay in zip(stacks, stays, strict=True)]
            live = [own if stay else None for own, stay in zip(made, stays, strict=True)]
            total += chance * (winnings(live, paid, 5) - stacks[0])
        return total

    found = shoved(Scenario(tuple(seats), cards.names(board), pot="5"))
    assert found.value.error < 0.05
    assert found.value.mean == pytest.approx(
        average(board, ranges, gain), abs=4 * found.value.error + 1e-9
    )


def test_a_shove_breaks_even_where_it_says():
    found = shoved(table("Kh7d random", "", "10,10", calls="35%", pot="1.5", to_call="0.5"))
    folds, equity = found.folds_needed.mean, found.equity_needed
    assert folds * 1.5 + (1 - folds) * found.if_called.mean == pytest.approx(0)
    assert found.folds.mean == pytest.approx(1 - 417 / 1225)
    assert found.folds.mean * 1.5 + 417 / 1225 * (20 * equity - 9.5) == pytest.approx(0)


def test_a_bet_is_weighed_against_checking_and_hits_can_call_it():
    scenario = table("KsQs AA,99,77,QhJh", "Kh9h4c2d3s", calls="top pair+", pot="10", bet="7")
    found = advised(scenario, "raise")
    assert "Seat 2 calls with 9 of 16 combos: AA,99." in small_print(found.decision.question, 60)
    assert found.verdict == "Check"  # Only better hands call, and only worse ones fold.
    assert "loses 7.00, so it needs 41.18% folds" in found.details[-1]


@pytest.mark.parametrize(
    ("question", "amounts", "message"),
    [
        ("call", {}, "Give the size of the pot"),
        ("call", {"pot": "9"}, "Give the amount to call"),
        ("call", {"pot": "9", "to_call": "10"}, "includes their bet"),
        ("call", {"pot": "$9", "to_call": "2bb"}, "mix"),
        ("call", {"pot": "1.500", "to_call": "1"}, "could be 1.5 or 1500"),
        ("call", {"pot": "9", "to_call": "5", "stacks": "9,3"}, "largest .* is 3"),
        ("raise", {"pot": "9"}, "Give the bet"),
        ("raise", {"pot": "9", "to_call": "3", "bet": "3"}, "no more than a call"),
        ("raise", {"pot": "9", "bet": "3", "calls": "set, oops"}, "Seat 2’s calling"),
        ("call", {"paid": "1,9", "pot": "9"}, "add up to 10"),
        ("call", {"paid": "1,9", "to_call": "3"}, "largest .* is 9"),
        ("call", {"paid": "1,9", "stacks": "9,", "prizes": "70,30"}, "the stack of every seat"),
        ("call", {"pot": "9", "to_call": "3", "blinds": "2/1"}, "small blind and then"),
        ("call", {"pot": "9", "to_call": "3", "bet_width": "120"}, "at most 100%"),
    ],
)
def test_amounts_that_cannot_be_are_named(question, amounts, message):
    with pytest.raises(BadInput, match=message):
        advised(table("AhKh QQ", "2c3c8d", **amounts), question)
