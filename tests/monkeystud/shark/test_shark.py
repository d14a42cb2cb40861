import random
from itertools import product

import numpy as np
import pytest

from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import CARD_TEXT, DECK
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.player import appraise
from gamelab.monkeystud.shark.reading import choices_at, read_ranges
from tests.monkeystud.sparring import play_hand, wins
from tests.monkeystud.spots import dealt, random_turns, spot_of

HOPELESS = "2c 3d 5h 7s", "4c 4d 8h 9s"


def make(name):
    return BUILT_IN[name].make(random.Random(1))


def shark_that_has_met(rival, hands=25, seats="ab"):
    bots, rng = dict(zip(seats, (make("p_shark"), rival), strict=True)), random.Random(2)
    for _ in range(hands):
        order = [(seat, 100) for seat in rng.sample(seats, 2)]
        play_hand(Hand(order, 1, rng.sample(DECK, 8), rng), bots)
    return bots[seats[0]]


def test_it_bluffs_a_player_who_folds_and_never_one_who_calls():
    view = dealt(*HOPELESS, moves="CCCC").view("a")
    timid, stubborn = shark_that_has_met(lambda *view: "F"), shark_that_has_met(make("p_caller"))
    assert (timid(*view), stubborn(*view)) == ("B", "C")


def test_it_calls_a_wild_bet_and_folds_to_an_honest_one():
    view = dealt("3c 3d 5h 8s", "2c 6d 7h 9s", moves="CCCCCB", chips=3).view("a")
    assert shark_that_has_met(make("p_raiser"))(*view) != "F"
    assert shark_that_has_met(make("p_odds"))(*view) == "F"


def test_its_memory_is_its_own_and_follows_the_player():
    def judge(shark, rival):
        moves = []
        for hand in random_turns(seed=5, hands=20, most_players=2):
            if hand.to_act == "a":
                moves.append(shark("a", hand.cards("a"), hand.history.replace("b:", f"{rival}:")))
        return moves

    fresh = judge(make("p_shark"), "b")
    wise = shark_that_has_met(make("p_raiser"))
    assert judge(wise, "b") != fresh
    assert judge(wise, "stranger") == fresh
    assert judge(make("p_shark"), "b") == fresh
    assert judge(shark_that_has_met(make("p_raiser"), seats="az"), "z") == judge(wise, "b")


def test_a_bet_shifts_the_range_towards_the_cards_that_help():
    before, after = (
        spot_of(dealt("3c 3d 5h 8s", "2c 6d 7h 9s", moves=moves)) for moves in ("CCCC", "CCCCCB")
    )
    equities = [odds.equity(s, 1, 0, read_ranges(s, [Habits()] * 2)) for s in (before, after)]
    assert equities[1] < equities[0] - 0.15


def test_the_last_round_is_planned_exactly():
    """Try every plan through the real engine, against a rival who follows the habits."""
    habits = Habits()

    def replay(hole, moves):
        return dealt("9d 7c 8c 4h", f"{hole} 7d 6d 9h", moves="CCCC" + moves, chips=9)

    def won(hole, moves, plan):
        hand = replay(hole, moves)
        if hand.to_act is None:
            return hand.chips["a"] - 9
        spot = spot_of(hand)
        if hand.to_act == "a":
            return won(hole, moves + plan[len(moves) > 0], plan)
        total = 0
        for move in spot.turn.moves:
            chances = [
                habits.likelihood(each)[spot.hole] for each in choices_at(spot, spot.turn, move)
            ]
            total += np.prod(chances) * won(hole, moves + MOVES[move], plan)
        return total

    spot = spot_of(replay("2c", ""))
    weights = read_ranges(spot, [habits] * 2)[1]
    holes = {CARD_TEXT[DECK[hole]]: weights[hole] for hole in np.flatnonzero(weights)}
    plans = [
        sum(w * won(hole, "", plan) for hole, w in holes.items()) for plan in product("CB", "FCB")
    ]
    worth = appraise(spot, [habits] * 2, np.asarray, 1, 0)
    assert worth[[CALL_INDEX, BET_INDEX]] == pytest.approx([max(plans[:3]), max(plans[3:])])


def test_closing_the_betting_among_three_is_worth_the_pot_odds():
    hand = dealt("3h 7h 4d 9h", "2c 5c 6c 9s", "7c 7d 8d 2s", moves="CCCCCCBC", chips=4)
    spot, habits = spot_of(hand), [Habits()] * 3
    worth = appraise(spot, habits, np.asarray, 20_000, 1)
    share = odds.equity(spot, 20_000, 2, read_ranges(spot, habits))
    assert worth[[FOLD_INDEX, CALL_INDEX]] == pytest.approx([-1, 12 * share - 4], abs=0.15)


def test_it_risks_its_stack_on_fewer_hands_while_the_ante_is_small():
    def calls(ante, moves):
        count = 0
        for hole in ["3d", "4d", "5c", "6c", "7c", "8c", "9c", "2d", "4c", "5h"]:
            hand = dealt(f"{hole} 6d 2h 8s", "3c 7d 4h 9s", moves=moves, chips=972, ante=ante)
            assert (hand.pot, hand.to_call) == (1296, 648)
            count += shark(*hand.view("a")) == "C"
        return count

    shark = shark_that_has_met(make("p_raiser"))
    assert calls(4, "BBCBBCCB") < calls(324, "CCCCCB")


def test_any_table_gets_a_legal_move_and_any_end_of_hand_call_is_taken():
    shark = make("p_shark")
    for hand in random_turns(seed=6, hands=40):
        move = shark(*hand.view(hand.to_act))
        assert MOVES.index(move) in spot_of(hand).turn.moves
    over = dealt(*HOPELESS, moves="BF").history
    assert {shark("z", None, over), shark("z", [0, 8], over), shark("b", [16, 17], over)} == {"C"}


@pytest.mark.parametrize("rival", ["p_computer", "p_random", "p_caller", "p_raiser", "p_odds"])
def test_it_wins_most_games(rival):
    assert wins(["p_shark", rival], 6, seed="test") >= 5
