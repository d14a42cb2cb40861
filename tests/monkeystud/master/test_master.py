import random

import numpy as np
import pytest

from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.master.player import Master
from gamelab.monkeystud.rules.game import play_out
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import DECK


def play_hands(rival, count, seed=1):
    """p_master's mean gain in antes at 20 deep, and every history."""
    rng = random.Random(seed)
    bots = {"a": BUILT_IN["p_master"].make(rng), "b": BUILT_IN[rival].make(rng)}
    gain, histories = 0, []
    for _ in range(count):
        hand = Hand(rng.sample([("a", 200), ("b", 200)], 2), 10, rng.sample(DECK, 8), rng)
        play_out(hand, lambda player, cards, history: bots[player](player, cards, history))
        for player, play in bots.items():
            play(*hand.view(player))
        gain += (hand.chips["a"] - 200) / 10
        histories.append(hand.history)
    return gain / count, histories


@pytest.mark.parametrize("rival", ["p_caller", "p_raiser", "p_computer"])
def test_p_master_wins_from_each_fixed_style(rival):
    assert play_hands(rival, 300)[0] > 0.3


def test_p_master_repeats_with_a_seed():
    assert play_hands("p_odds", 20, 5) == play_hands("p_odds", 20, 5) != play_hands("p_odds", 20, 6)


def test_p_master_moves_legally_at_any_table_and_depth():
    rng = random.Random(2)
    play = BUILT_IN["p_master"].make(rng)
    for _ in range(40):
        seats = [(each, rng.choice([1, 3, 50, 4000])) for each in "abcdefgh"[: rng.randint(2, 8)]]
        hand = Hand(seats, rng.choice([1, 7, 100]), rng.sample(DECK, 32), rng)
        while hand.to_act is not None:
            move = play(*hand.view(hand.to_act))
            assert move in MOVES
            assert move != "F" or hand.to_call
            hand.act(rng.choice([move, "B"]))


@pytest.mark.parametrize(("hole", "folds"), [("9s", 0), ("2c", 1)])
def test_p_master_calls_with_the_best_hand_and_folds_a_beaten_one(hole, folds):
    # It shows 7s 8s 4d, against a pair of fives that bets the last round.
    hand = Hand([("b", 30), ("a", 30)], 10, ["3h", hole, "5c", "7s", "5d", "8s", "2h", "4d"])
    for move in "CCCCB":
        hand.act(move)
    mix = Master(random.Random(0)).mix(read_spot(*hand.view("a")))
    assert mix == pytest.approx(np.array([folds, 1 - folds]), abs=0.03)
