import random
from functools import partial
from itertools import permutations

import numpy as np
import pytest
from click.testing import CliRunner

from gamelab.jit import kernel
from gamelab.monkeystud import Hand
from gamelab.monkeystud.analysis import abstraction, odds
from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, CARD_TEXT, DECK
from gamelab.monkeystud.solver import strategy
from gamelab.monkeystud.solver.follower import Follower
from gamelab.monkeystud.solver.last_round import LastRound
from gamelab.monkeystud.solver.sound_play import SoundPlay
from gamelab.monkeystud.solver.vectors import larger, read, reordered, total, write
from gamelab.work import finish
from tests.monkeystud.oracle import Oracle
from tests.monkeystud.sparring import make, play_game
from tests.monkeystud.spots import dealt, random_turns, spot_of
from tools.monkeystud import abstraction as abstraction_tool
from tools.monkeystud import strategy as strategy_tool

RANGES = np.random.default_rng(1).random((2, 32)) + 0.1
ROOT = 1


def indexes(text):
    return [INDEX[CARD_NUMBER[card]] for card in text.split()]


def reading_at(hand, follower=None):
    return finish((follower or Follower()).read(spot_of(hand)))


def best_responses(solved, ranges):
    """What each player can win a hand from a solved last round."""
    values = solved.values([ROOT], ranges[None], best_response=True)[ROOT]
    return (values * ranges).sum(axis=1) / (ranges.sum(axis=1).prod() - ranges[0] @ ranges[1])


@kernel
def every_operation(rows, orders):
    a, b = read(rows, (0,)), read(rows, (1,))
    write(rows, (2,), larger(a, b) * 2 - total(a) / (b + 1) + reordered(a, orders, (0,)))


def test_vectors_reckon_as_arrays_do():
    rng = np.random.default_rng(0)
    rows, orders = rng.random((3, 32), np.float32), rng.permutation(32).astype(np.uint8)[None]
    every_operation(rows, orders)
    a, b, found = rows
    assert found == pytest.approx(np.maximum(a, b) * 2 - a.sum() / (b + 1) + a[orders[0]], 1e-5)


def test_a_game_solved_by_hand():
    """With the best or the worst hand against a middling one, and a bet of the pot, theory says:
    bluff half as often as you bet for value, call half the time, and win half an ante."""
    best, worst, middling = indexes("6c 2d 9s")
    ranges = np.zeros((2, 32))
    ranges[0, [best, worst]] = ranges[1, middling] = 1
    solved = LastRound([indexes("7c 8c 4h"), indexes("9d 5s 3h")], ((1, 3),), ranges[None], 2000)
    facing_a_bet = solved.tree.moves(ROOT)[BET_INDEX]
    assert solved.mix(ROOT)[BET_INDEX, [best, worst]] == pytest.approx([1, 0.5], abs=0.02)
    assert solved.mix(facing_a_bet)[:, middling] == pytest.approx([0.5, 0.5, 0], abs=0.02)
    assert best_responses(solved, ranges) == pytest.approx([0.5, -0.5], abs=0.01)


def test_a_last_round_with_dead_chips_agrees_with_linear_programming():
    def deal(mine, theirs):
        spare = next(card for card in ("2c", "2d", "2h") if card not in (mine, theirs))
        cards = f"{mine} 7c 8c 4h", f"{theirs} 7d 6d 9h", f"{spare} 3s 3h 3d"
        deck = [card for layer in zip(*map(str.split, cards), strict=True) for card in layer]
        hand = Hand([(each, 60) for each in "abc"], 2, deck[:8] + deck[9:])
        for move in "BCFCC":
            hand.act(move)
        return hand

    spot = spot_of(deal("9s", "8s"))
    sound = SoundPlay(spot)
    ranges = sound.ranges[:2] * odds.unseen(spot.ups)
    held = ranges * (np.arange(32) % 3 == 1)
    deals = [
        (weight, partial(deal, CARD_TEXT[DECK[mine]], CARD_TEXT[DECK[theirs]]))
        for mine, theirs in permutations(range(32), 2)
        if (weight := held[0, mine] * held[1, theirs])
    ]
    oracle, tree = Oracle(deals, "ab"), sound.strategy.tree

    def as_solved(hole, line, move):
        node = ROOT
        for earlier in line:
            node = tree.after[node, MOVES.index(earlier)]
        return sound.strategy.mix(node)[MOVES.index(move), INDEX[hole]]

    expected = [oracle.best_response(player, as_solved) / 2 for player in (0, 1)]
    assert best_responses(sound.strategy, held) == pytest.approx(expected, abs=1e-3)
    assert 0 <= best_responses(sound.strategy, ranges).mean() < 0.002 * spot.turn.pot / spot.ante

    stakes = tuple(stake + 1 for stake in spot.turn.stakes(8))
    solved = LastRound(spot.ups[:2], (stakes,), held[None], 2000)
    assert best_responses(solved, held)[0] == pytest.approx(
        oracle.value(), abs=0.005 * spot.turn.pot
    )


@pytest.mark.parametrize("moves", ["", "CCC", "CCCC"])
def test_a_worth_is_what_two_solvers_win_by_the_move(moves):
    rng, cards = random.Random(1), ["8s", "3h", "8c", "7d", "5c", "9s", "4h", "2d"]
    seen = 2 * (len(moves) // 2) + 4
    first = dealt(" ".join(cards[::2]), " ".join(cards[1::2]), moves=moves, chips=30, ante=10)
    spot, reading, play = spot_of(first), reading_at(first), make("p_solver", rng)
    seat, player = spot.turn.seat, first.to_act
    holes = reading.ranges[1 - seat] * odds.unseen(spot.ups, spot.hole)
    won = []
    for hole in rng.choices(DECK, holes.tolist(), k=250):
        deck = cards[:seen]
        deck[1 - seat] = CARD_TEXT[hole]
        deck += rng.sample([card for card in CARD_NUMBER if card not in deck], 8 - seen)
        hand = dealt(
            " ".join(deck[::2]), " ".join(deck[1::2]), moves=moves + "B", chips=30, ante=10
        )
        while hand.to_act is not None:
            hand.act(play(*hand.view(hand.to_act)))
        won.append((hand.chips[player] - first.chips[player]) / 10)
    error = np.std(won) / len(won) ** 0.5
    assert reading.policy.worth[BET_INDEX, spot.hole] == pytest.approx(np.mean(won), abs=3 * error)


def test_every_turn_of_a_hand_dealt_to_two_gets_a_mix_of_legal_moves():
    checked = 0
    for hand in random_turns(seed=4, hands=150, most_players=3, most_chips=200):
        spot = spot_of(hand)
        mix, turn = SoundPlay(spot).mix, spot.turn
        if len(spot.players) == 2:
            assert (mix is not None) == (len(turn.moves) > 1)
        if mix is not None:
            checked += 1
            assert mix[turn.moves, spot.hole].sum() == pytest.approx(1)
    assert checked > 200


@pytest.mark.parametrize("chips", [2, 7, 1000, 10**12])
@pytest.mark.parametrize("bot", ["p_solver", "p_master"])
def test_a_raising_war_that_no_strategy_expects_still_ends_well(bot, chips):
    play = BUILT_IN[bot].make(random.Random(1))
    hand = dealt("9s 8s 7s 2c", "2d 3h 5c 7d", chips=chips)
    while hand.to_act is not None:
        wild = "B" if len(hand.cards("b")) == 4 else "C"
        cautious = len(hand.cards("a")) < 4
        hand.act(wild if hand.to_act == "b" else "C" if cautious else play(*hand.view("a")))
    assert hand.chips["a"] > chips


def test_the_betting_is_carried_into_the_next_rounds_ranges():
    def odds_of_a_pair(moves):
        hand = dealt("5c 5d 8h 2s", "3h 7d 9d 4c", moves=moves, chips=27)
        pair, nothing = SoundPlay(spot_of(hand)).ranges[1, indexes("7h 2h")]
        return pair / nothing

    assert odds_of_a_pair("BBC") > 5 > 1 > odds_of_a_pair("CC") > 0


def test_a_cheap_last_call_in_the_first_round_is_never_folded():
    hand = dealt("2c 6d 8h 3s", "9c 9h 9d 9s", moves="BBBB", chips=28)
    assert (hand.to_call, hand.to_raise) == (1, 0)
    assert reading_at(hand).policy.mix[CALL_INDEX, spot_of(hand).hole] == 1


def test_the_first_round_plays_sense():
    policy = reading_at(dealt("5c 9c 8d 2s", "3h 2d 9d 9h", moves="B", chips=27)).policy
    nothing, pair = indexes("6s 2h")
    assert policy.mix[FOLD_INDEX, nothing] > 0.9 > 0.1 > policy.mix[FOLD_INDEX, pair]
    assert policy.worth[CALL_INDEX, nothing] < 0 < policy.worth[CALL_INDEX, pair]


def test_the_policy_ignores_the_hole_cards_and_what_was_read_before():
    follower = Follower()
    reading_at(dealt("2c 8c 8d 2s", "4h 7d 9d 9h", moves="CCCC", chips=9), follower)
    one = reading_at(dealt("2c 8c 8d 2s", "4h 7d 9d 9h", moves="CCCCC", chips=9), follower)
    other = reading_at(dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves="CCCCC", chips=9))
    assert (one.policy.mix == other.policy.mix).all()


def test_p_solver_follows_the_mix_and_learns_nothing():
    def moves(play):
        rng.seed(1)
        return [play(*hand.view("a")) for _ in range(200)]

    bets = SoundPlay(spot_of(dealt("2c 8c 8d 3s", "3h 7d 9d 3d", moves="CC", chips=3))).mix[2]
    hole = min(range(32), key=lambda card: abs(bets[card] - 0.5) + (DECK[card] >> 3 in (3, 7, 8)))
    hand = dealt(f"{CARD_TEXT[DECK[hole]]} 8c 8d 3s", "3h 7d 9d 3d", moves="CC", chips=3)
    rng = random.Random()
    play = make("p_solver", rng)
    before = moves(play)
    assert before.count("B") / 200 == pytest.approx(bets[hole], abs=0.12)
    for seen in play_game(["p_random", "p_caller"], 1)[1]:
        play(*seen.view("a"))
    assert moves(play) == before


def test_the_tools_write_files_like_the_shipped_ones(tmp_path, monkeypatch):
    def built(tool, deals):
        arguments = ["--deals", deals, "--out", str(tmp_path / "built.npz")]
        assert CliRunner().invoke(tool.rebuild, arguments, catch_exceptions=False).exit_code == 0
        with np.load(tmp_path / "built.npz") as saved:
            return dict(saved)

    monkeypatch.setattr(abstraction_tool, "samples", partial(abstraction_tool.samples, size=100))
    shares = built(abstraction_tool, "1")["shares"]
    assert np.corrcoef(shares, abstraction.abstraction().shares[2])[0, 1] > 0.9

    monkeypatch.setattr(strategy_tool, "DEPTHS", (3,))
    tables = built(strategy_tool, "4000")
    for name, table in tables.items():
        assert (table.shape, table.dtype) == (
            strategy.shipped(name).shape,
            strategy.shipped(name).dtype,
        )
    calls = [
        each[:, CALL_INDEX].ravel() for each in (tables["worths 3"], strategy.shipped("worths 3"))
    ]
    assert np.corrcoef(*calls)[0, 1] > 0.6  # Each board has had only some 30 deals.
