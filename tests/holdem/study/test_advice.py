"""Calls and shoves, held to chips that are counted out one deal at a time."""

import random
from itertools import combinations, product
from math import prod

import pytest

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.history.loading import load_paths
from gamelab.holdem.history.moments import as_scenario, moments_of
from gamelab.holdem.ranking.classes import best_strength
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.holdem.study import advice, shove_sampling
from gamelab.holdem.study.pot_odds import WeighedCall, pots_after_call
from gamelab.holdem.study.shove import read_bet, weigh_shove
from gamelab.holdem.study.showdown import showdowns
from gamelab.holdem.study.stakes import read_stakes
from tests.holdem.oracle import as_text, deals


def table(hands, board="", stacks="", paid="", calls="", **amounts):
    hands = hands.split()
    stacks, paid = (text.split(",") if text else [""] * len(hands) for text in (stacks, paid))
    seats = (
        Seat(hand, stack=stack, paid=bet, calls=calls)
        for hand, stack, bet in zip(hands, stacks, paid, strict=True)
    )
    return Scenario(tuple(seats), board, **amounts)


def advised(question, scenario, seat=0):
    *_, found = question(scenario, scenario.spot(), seat)(0)
    return found


def shoved(scenario):
    spot = scenario.spot()
    *_, found = weigh_shove(spot, read_bet(scenario, spot, read_stakes(scenario, spot, 0)))
    return found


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


def test_a_call_that_only_the_side_pot_makes_right():
    scenario = table("AhKh 7s7d QsJc", "2h7hJd", "50,12,30", pot="43.5", to_call="28.5")
    found = advised(advice.on_call, scenario)
    assert (found.verdict, found.worth) == ("Call", "On average, calling gains 1.20 (exact).")
    assert "bets of 1.50 + 12 + 30" in found.small_print
    assert advised(advice.on_all_in, scenario).verdict == "49.70 expected"


def test_a_call_with_no_stacks_is_plain_pot_odds():
    found = advised(advice.on_call, table("AhKh 7s7d", "7h2h9c3s", pot="390", to_call="50"))
    assert found.worth == "On average, calling gains 20.00 (exact)."
    assert found.reason == "Paying 50 to win 390 is 7.8 to 1, which needs 11.36%."


def test_a_short_stack_calls_for_less_and_wins_less():
    found = advised(advice.on_call, table("AhKh 7s7d", "7h2h9c3s", "20,", pot="150", to_call="50"))
    assert found.reason.startswith("All in for 20 to win 120 is 6 to 1")


def test_a_decimal_comma_is_read_as_one():
    found = advised(advice.on_call, table("AhKh 7s7d", "7h2h9c3s", pot="1,50", to_call="0,50"))
    assert found.small_print.startswith("Read as 0.50 to call into 1.50")


@pytest.mark.parametrize("seed", range(5))
def test_calls_match_chips_counted_out(seed):
    rng, board, ranges = random_case(seed, 3)
    stacks, mine, middle = [rng.randint(3, 14), rng.randint(2, 12), 12], rng.randint(0, 2), seed
    paid = [mine, stacks[1], 10] if stacks[1] <= 10 else [mine, 4, 10]
    scenario = table(
        " ".join(map(as_text, ranges)), cards.names(board), ",".join(map(str, stacks)),
        ",".join(map(str, paid)), pot=str(sum(paid) + middle), to_call=str(10 - mine),
    )  # fmt: skip
    stakes = read_stakes(scenario, scenario.spot(), 0)
    *_, showdown = showdowns(scenario.spot(), pots_after_call(stakes))
    final = [min(stack, 10) for stack in stacks]
    expected = average(board, ranges, lambda _, made: winnings(made, final, middle))
    assert WeighedCall(stakes, showdown).value == pytest.approx((expected - final[0] + mine, 0))


def test_the_calls_of_real_hands_have_the_price_that_the_review_gives(shared):
    batches = load_paths([shared / "holdem" / "histories"])
    checked = 0
    for hand in (each.hand for batch in batches for each in batch.hands):
        for moment in (moment for moment in moments_of(hand) if moment.price):
            scenario = as_scenario(hand, moment, {}, 0)
            stakes = read_stakes(scenario, scenario.spot(), 0)
            assert 100 * stakes.cost == pytest.approx(moment.price.cost)
            if not moment.price.waiting:
                winnable = sum(pot.amount for pot in pots_after_call(stakes) if 0 in pot.players)
                assert stakes.cost / winnable == pytest.approx(moment.price.equity_needed)
                checked += 1
    assert checked > 100


@pytest.mark.parametrize(("seed", "players"), [(0, 2), (1, 2), (2, 2), (3, 3), (4, 3), (5, 4)])
def test_shoves_match_chips_counted_out(seed, players, monkeypatch):
    monkeypatch.setattr(shove_sampling, "BATCHES", 6)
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
    assert (found.value.error > 0) == (players > 2)
    assert found.value.mean == pytest.approx(
        average(board, ranges, gain), abs=4 * found.value.error + 1e-9
    )


def test_a_shove_breaks_even_where_it_says():
    found = shoved(table("Kh7d random", "", "10,10", calls="35%", pot="1.5", to_call="0.5"))
    folds, equity = found.folds_needed.mean, found.equity_needed
    assert folds * 1.5 + (1 - folds) * found.called.mean == pytest.approx(0)
    assert found.folds.mean == pytest.approx(1 - 417 / 1225)
    assert found.folds.mean * 1.5 + 417 / 1225 * (20 * equity - 9.5) == pytest.approx(0)


def test_a_bet_is_weighed_against_checking_and_hits_can_call_it():
    scenario = table("KsQs AA,99,77,QhJh", "Kh9h4c2d3s", calls="top pair+", pot="10", bet="7")
    found = advised(advice.on_shove, scenario)
    assert "calls with 9 of 16 combos: AA,99." in found.small_print
    assert found.verdict == "Check"  # Only better hands call, and only worse ones fold.
    assert "loses 7.00, so it breaks even at 41.18% folds" in found.reason


@pytest.mark.parametrize(
    ("question", "amounts", "message"),
    [
        (advice.on_call, {}, "Give the size of the pot"),
        (advice.on_call, {"pot": "9"}, "Give the amount to call"),
        (advice.on_call, {"pot": "9", "to_call": "10"}, "includes their bet"),
        (advice.on_call, {"pot": "$9", "to_call": "2bb"}, "mix"),
        (advice.on_call, {"pot": "1.500", "to_call": "1"}, "could be 1.5 or 1500"),
        (advice.on_call, {"pot": "9", "to_call": "5", "stacks": "9,3"}, "largest .* is 3"),
        (advice.on_shove, {"pot": "9"}, "Give the bet"),
        (advice.on_shove, {"pot": "9", "to_call": "3", "bet": "3"}, "no more than a call"),
        (advice.on_shove, {"pot": "9", "bet": "3", "calls": "set, oops"}, "Seat 2’s calling"),
        (advice.on_all_in, {"stacks": "9,"}, "Give every stack"),
    ],
)
def test_amounts_that_cannot_be_are_named(question, amounts, message):
    with pytest.raises(BadInput, match=message):
        advised(question, table("AhKh QQ", "2c3c8d", **amounts))
