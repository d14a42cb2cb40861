import random

import numpy as np
import pytest

from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.master.guard import OPENING_BUDGET
from gamelab.monkeystud.master.player import Master
from gamelab.monkeystud.rules.game import play_out
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.solver.sound_play import SoundPlay
from tests.monkeystud.luck import gain_less_luck
from tests.monkeystud.spots import dealt, spot_of


def play_hands(rival, count, seed=1):
    """p_master's mean gain in antes at 20 deep, less its luck, and every history."""
    rng = random.Random(seed)
    bots = {"a": BUILT_IN["p_master"].make(rng), "b": BUILT_IN[rival].make(rng)}
    gain, histories = 0, []
    for _ in range(count):
        hand = Hand(rng.sample([("a", 200), ("b", 200)], 2), 10, rng.sample(DECK, 8), rng)
        play_out(hand, lambda player, cards, history: bots[player](player, cards, history))
        for player, play in bots.items():
            play(*hand.view(player))
        gain += gain_less_luck(hand) / 10
        histories.append(hand.history)
    return gain / count, histories


@pytest.mark.parametrize("rival", ["p_caller", "p_raiser", "p_computer"])
def test_p_master_wins_from_each_fixed_style(rival):
    assert play_hands(rival, 100)[0] > 0.3


def test_p_master_repeats_with_a_seed():
    assert play_hands("p_odds", 8, 5) == play_hands("p_odds", 8, 5) != play_hands("p_odds", 8, 6)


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


def teach(master, move, antes, rng):
    """Play a hand at each ante against a rival who always makes one move. Returns what it won."""
    won = 0
    for ante in antes:
        hand = Hand(rng.sample([("a", 1000), ("b", 1000)], 2), ante, rng.sample(DECK, 8), rng)
        while hand.to_act is not None:
            choice = hand.to_act == "a" and len((spot := spot_of(hand)).turn.moves) > 1
            hand.act(MOVES[master.choose(spot)] if choice else move)
        master.learn(read_spot(*hand.view("a")))
        won += hand.chips["a"] - 1000
    return won


def stray(master, ante):
    """The most that it adds to sound play's chance of opening, over some weak hole cards."""
    hands = (
        dealt(f"{hole} 5c", "3d 7d", chips=20 * ante, ante=ante) for hole in ("2h", "9s", "8h")
    )
    spots = map(spot_of, hands)
    return max(master.mix(spot)[-1] - SoundPlay(spot).mix[-1, spot.hole] for spot in spots)


def test_weakness_shown_for_small_stakes_buys_only_small_risks():
    rng = random.Random(1)
    master = Master(rng)
    won = teach(master, "F", [2] * 30, rng)
    assert stray(master, ante=2) > 0.6
    pot = 4000
    assert 0 < stray(master, ante=pot // 2) * pot < OPENING_BUDGET + 2 * won

    teach(master, "F", [200] * 10, rng)
    assert stray(master, ante=200) > 0.6


def test_a_change_of_style_is_seen_at_once():
    rng = random.Random(2)
    master = Master(rng)
    teach(master, "F", range(10, 21), rng)
    assert stray(master, ante=25) > 0.6
    teach(master, "B", [25, 30], rng)
    assert stray(master, ante=40) < 0.1


def test_it_plays_soundly_against_a_rival_who_wins_beyond_luck():
    rng = random.Random(3)
    master = Master(rng)
    teach(master, "F", [2] * 30, rng)
    for _ in range(15):
        hand = Hand([("b", 1000), ("a", 1000)], 100, rng.sample(DECK, 8))
        for move in "CCCBBF":
            hand.act(move)
        master.learn(read_spot(*hand.view("a")))
    assert stray(master, ante=2) == pytest.approx(0)
