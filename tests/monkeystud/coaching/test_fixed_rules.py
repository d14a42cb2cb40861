"""The coach against the monkeys whose rule is fixed."""

import random
from functools import cache
from itertools import permutations

import pytest

from gamelab.monkeystud import Hand
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.fixed_rules import ABACUS, BLIND, PIP
from gamelab.monkeystud.coaching.reasons import basis, reason
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import CARD_TEXT, DECK
from gamelab.monkeystud.table.monkeys import FIXED_RULES
from gamelab.stats import mean_interval
from gamelab.work import finish
from tests.monkeystud.coaching.real_play import following_the_coach, play_outs
from tests.monkeystud.spots import dealt

CANOPY = {"a": "p_random", "b": "p_raiser", "c": "p_odds", "e": "p_computer", "f": "p_shark"}


def advice_for(hand, **bots):
    return finish(Coach().advise(hand.view(hand.to_act), bots))


def possible(advice):
    return {CARD_TEXT[card] for card, p in zip(DECK, advice.rivals[0].chances, strict=True) if p}


def test_every_fixed_rule_is_known():
    assert set(FIXED_RULES) == {*BLIND, PIP, ABACUS}


def test_pip_folds_all_but_a_pair_or_a_suited_card():
    advice = advice_for(dealt("8h 7c 2d 3d", "2c 5s 4d 9d", chips=3), b=PIP)
    assert advice.folds == pytest.approx(19 / 29)
    assert advice.is_flat(advice.rivals[0])
    assert basis(advice, {"b": "Pip"}) == "Counted over every deal, by Pip’s own rule"


def test_pip_is_not_bluffed_off_the_only_card_that_it_can_hold():
    hand = dealt("9d 4d 3s 3d", "6s 4s 5s 6c", moves="BCCBCCB", chips=1000, ante=30)
    advice = advice_for(hand, b=PIP)
    assert (advice.turn.to_call, possible(advice), advice.folds) == (540, {"6s"}, 0)
    assert [option.worth for option in advice.options] == [0, -540, -730]
    assert not advice.is_flat(advice.rivals[0])


def test_trip_fives_never_beat_pips_bet():
    advice = advice_for(dealt("5c 5d 5h 2s", "7c 7s 9d 7h", moves="CCCCCB"), b=PIP)
    assert possible(advice) == {"7c", "7d"}
    assert reason(advice) == "Fold: you win 0%, and a call needs 33%."


def test_nothing_is_said_of_mango_betting_or_folding():
    advice = advice_for(dealt("3d 6s 2d 3h", "2c 8c 4d 9d", chips=1000, ante=2), b="p_caller")
    assert (advice.folds, advice.bets) == (0, 0)
    assert reason(advice).startswith("Bet to build the pot: you win 36%")


def test_a_move_that_no_card_explains_tells_nothing():
    advice = advice_for(dealt("5c 5d 5h 2s", "7c 7s 9d 7h", moves="CCCCCB"), b="p_caller")
    assert len(possible(advice)) == 25


def brute_force(hands, bot):
    """What each move of a's is worth, given (weight, Hand arguments, moves) for each deal."""
    play = cache(BUILT_IN[bot].make(random.Random()))

    def best(deals):
        total, by_view = 0, {}
        while deals:
            weight, deal, moves = deals.pop()
            hand = Hand(*deal)
            for move in moves:
                hand.act(move)
            if hand.to_act is None:
                total += weight * hand.chips["a"]
            elif hand.to_act == "a":
                by_view.setdefault(hand.history, (hand, []))[1].append((weight, deal, moves))
            elif bot == "p_random" and (hand.to_call or hand.to_raise):
                deals += [(weight / 3, deal, moves + move) for move in MOVES]
            else:
                deals.append((weight, deal, moves + play("b", (*hand.cards("b"),), hand.history)))
        for hand, same in by_view.values():
            total += max(after(same, "F" * bool(hand.to_call) + "C" + "B" * bool(hand.to_raise)))
        return total

    def after(deals, choices):
        return [best([(w, deal, moves + move) for w, deal, moves in deals]) for move in choices]

    return after(hands, "CB")


@pytest.mark.parametrize("bot", FIXED_RULES)
@pytest.mark.parametrize("order", ["ab", "ba"])
def test_the_last_round_is_exact_against_the_real_bot(bot, order):
    rng, checked = random.Random(bot + order), 0
    play, seats = BUILT_IN[bot].make(rng), [(player, 70) for player in order]

    def up_to_my_last_turn(deck, replies=""):
        hand, moves = Hand(seats, 1, deck), ""
        while hand.to_act == "b" or (hand.to_act and len(hand.cards("a")) < 4):
            mine = hand.to_act == "a"
            moves += "C" if mine else replies[len(moves) :][:1] or play(*hand.view("b"))
            hand.act(moves[-1])
        return hand, moves

    while checked < 2:
        hand, moves = up_to_my_last_turn(deck := rng.sample(DECK, 8))
        if not hand.to_raise:
            continue
        deals, place = [], order.index("b")
        for hole in {*DECK} - {*deck} | {deck[place]}:
            other = [*deck[:place], hole, *deck[place + 1 :]]
            again, made = up_to_my_last_turn(other, moves if bot == "p_random" else "")
            if again.history == hand.history:
                deals.append((1, (seats, 1, other), made))
        true = [each / len(deals) - hand.chips["a"] for each in brute_force(deals, bot)]
        found = [advice_for(hand, b=bot).option(move).worth for move in (CALL_INDEX, BET_INDEX)]
        assert found == pytest.approx(true, abs=0.002)
        checked += 1


def test_the_second_round_is_exact_against_the_real_pip():
    seats, ups = [("a", 20), ("b", 20)], ["9h", "7h", "8h", "7s"]
    unseen = sorted({*CARD_TEXT.values()} - {"2h", *ups})
    deals = [
        (1, (seats, 1, ["2h", trips, *ups, *last]), "CCCB")
        for trips in ("7c", "7d")
        for last in permutations([card for card in unseen if card != trips], 2)
    ]
    hand = dealt("2h 9h 8h 2c", "7c 7h 7s 2d", moves="CCCB", chips=20)
    true = [each / len(deals) - hand.chips["a"] for each in brute_force(deals, PIP)]
    found = [option.worth for option in advice_for(hand, b=PIP).options]
    assert found == pytest.approx([0, *true], abs=0.002)


def test_the_first_round_is_the_mean_of_the_second_rounds_that_follow():
    def advice(mine, its, moves):
        return advice_for(
            dealt(f"8h 7h {mine}", f"2s 5h {its}", moves=moves, chips=4), b="p_caller"
        )

    # Only hearts have been seen, so one pair of suits stands for all that are like it.
    alike = {"hh": 1, "hc": 3, "ch": 3, "cc": 3, "cd": 6}
    unseen, total = {*CARD_TEXT.values()} - {"8h", "7h", "5h"}, 0
    for mine, its in permutations(unseen, 2):
        if times := alike.get(mine[1] + its[1]):
            total += times * advice(mine, its, "CC").best.worth
    assert advice("2c", "2d", "").option(CALL_INDEX).worth == pytest.approx(total / 812, abs=0.002)


def agrees(option, gains):
    mean, _, high = mean_interval(gains)
    return abs(option.worth - mean) <= 1.5 * (high - mean) + 3 * option.error


@pytest.mark.parametrize("bot", FIXED_RULES)
def test_a_first_round_worth_is_what_following_the_coach_wins(bot):
    hand = dealt("8h 7h 2d 3d", "2c 5s 4d 9d", chips=6, ante=2)
    view, option = hand.view("a"), advice_for(hand, b=bot).option(BET_INDEX)
    assert agrees(
        option, play_outs(view, {"b": bot}, BET_INDEX, following_the_coach({"b": bot}), 60)
    )


@pytest.mark.parametrize("moves", ["CB", "CCCCCB", "CCCCCCCCCB"])
def test_the_worth_of_an_all_in_among_several_is_what_the_real_bots_pay(moves):
    bots = {"a": ABACUS, "b": "p_random", "d": PIP}
    cards = "2c 3d 7s 9h", "4c 4d 8s 2h", "9c 8c 8d 7c", "5h 6h 3s 2d"
    hand = dealt(*cards, moves=moves, chips=9, ante=2)
    advice = advice_for(hand, **bots)
    gains = play_outs(hand.view("c"), bots, CALL_INDEX, lambda view: "C", 500)
    assert advice.played_out
    assert agrees(advice.option(CALL_INDEX), gains)


def test_a_call_at_the_canopy_is_worth_the_betting_that_follows():
    cards = "2c 5h", "3d 2h", "7c 7h", "2s 9s", "8c 3h", "9c 6d"
    advice = advice_for(dealt(*cards, moves="FBF", chips=1000, ante=2), **CANOPY)
    fold, call, raised = advice.options
    assert (fold.move, call.name, call.worth > 380, raised.worth > 250) == (
        FOLD_INDEX, "Call 12", True, True
    )  # fmt: skip
    assert basis(advice, {"f": "Shades"}) == "Played out, with Shades as an ordinary player"
    assert ("cannot tell" in reason(advice)) == (abs(call.worth - raised.worth) < 2.8 * call.error)
