import random
import threading
from functools import partial
from itertools import permutations

import numpy as np
import pytest
from click.testing import CliRunner

from gamelab.monkeystud.analysis import abstraction, odds
from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.ranking import CARD_NUMBER, CARD_TEXT, DECK
from gamelab.monkeystud.solver import first_round, subgame
from gamelab.monkeystud.solver.follower import Follower, subgame_at
from gamelab.monkeystud.solver.subgame import Subgame
from gamelab.work import finish
from tests.monkeystud.oracle import Oracle
from tests.monkeystud.spots import dealt, random_turns, spot_of
from tools.monkeystud import first_round as rebuild

RANGES = np.random.default_rng(1).random((2, 32)) + 0.1


def indexes(text):
    return [INDEX[CARD_NUMBER[card]] for card in text.split()]


def solved(game):
    for _ in game.solve():
        pass
    return game


def policy_at(hand, follower=None):
    return finish((follower or Follower()).read(spot_of(hand))).policy


@pytest.fixture
def hasty(monkeypatch):
    """Stop solving early, where a test is about something other than accuracy."""
    monkeypatch.setattr("gamelab.monkeystud.solver.follower.WORK", 2e7)


def test_a_game_solved_by_hand():
    """With the best or the worst hand against a middling one, and a bet of the pot, theory says:
    bluff half as often as you bet for value, call half the time, and win half an ante."""
    best, worst, middling = indexes("6c 2d 9s")
    ranges = np.zeros((2, 32))
    ranges[0, [best, worst]] = ranges[1, middling] = 1
    ups = [indexes("7c 8c 4h"), indexes("9d 5s 3h")]
    game = solved(Subgame(ups, [best, worst, middling], ranges, [1, 3]))
    policies = game.policies()
    assert policies[()].mix[BET_INDEX, [best, worst]] == pytest.approx([1, 0.5], abs=0.01)
    assert policies[(BET_INDEX,)].mix[:, middling] == pytest.approx([0.5, 0.5, 0], abs=0.01)
    assert policies[()].worth[BET_INDEX, best] == pytest.approx(3, abs=0.02)
    assert game.best_response(0) == pytest.approx(0.5, abs=0.005)


def test_two_rounds_on_a_small_deck_agree_with_linear_programming():
    deck, deals = "9c 6c 5d 7h 8s", []
    for mine, theirs, my_card, their_card in permutations(deck.split(), 4):
        weight = RANGES[0, indexes(mine)[0]] * RANGES[1, indexes(theirs)[0]]
        cards = f"{mine} 7c 8c {my_card}", f"{theirs} 7d 6d {their_card}"
        deals.append((weight, partial(dealt, *cards, moves="CC", chips=8)))
    oracle = Oracle(deals, "ab")
    game = Subgame([indexes("7c 8c"), indexes("7d 6d")], indexes(deck), RANGES, [1, 3, 8])

    def untrained(hole, line, move):
        return 1 / 8 if move == "B" else 1

    for player in (0, 1):
        assert game.best_response(player) == pytest.approx(oracle.best_response(player, untrained))
    assert game.exploitability() > 0.5
    for _ in range(1000):
        game.iterate()
    value = oracle.value()
    assert value - 1e-5 <= game.best_response(0) <= value + 0.001
    assert -value - 1e-5 <= game.best_response(1) <= -value + 0.001


def test_a_last_round_with_a_bet_made_and_dead_chips_agrees_with_linear_programming():
    def deal(mine, theirs):
        spare = next(card for card in ("2c", "2d", "2h") if card not in (mine, theirs))
        cards = f"{mine} 7c 8c 4h", f"{spare} 3s 3h 3d", f"{theirs} 7d 6d 9h"
        return dealt(*cards, moves="CCCCCCBF", chips=30)

    spot = spot_of(deal("9s", "8s"))
    ranges = RANGES * odds.unseen(spot.ups) * (np.arange(32) % 2)
    deals = [
        (weight, partial(deal, CARD_TEXT[DECK[mine]], CARD_TEXT[DECK[theirs]]))
        for mine, theirs in permutations(range(32), 2)
        if (weight := ranges[0, mine] * ranges[1, theirs])
    ]
    oracle, game = Oracle(deals, "ac"), subgame_at(spot, spot.turn, ranges)
    for _ in range(6):
        game.iterate()
    policies = game.policies()

    def half_trained(hole, line, move):
        return policies[tuple(map(MOVES.index, line))].mix[MOVES.index(move), INDEX[hole]]

    for player in (0, 1):
        expected = oracle.best_response(player, half_trained)
        assert game.best_response(player) == pytest.approx(expected, abs=1e-4)
    assert solved(game).best_response(0) == pytest.approx(oracle.value(), abs=0.002)


@pytest.mark.parametrize(("moves", "floor"), [("CC", 0.02), ("CCCC", 0.005)])
def test_real_subgames_meet_the_floor_with_stacks_of_20_antes(moves, floor):
    spot = spot_of(dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves=moves, chips=20))
    assert 0 <= solved(subgame_at(spot, spot.turn, RANGES)).exploitability() <= floor


def test_the_deepest_stacks_are_bounded_in_work_and_memory():
    spot = spot_of(dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves="CC", chips=10**12))
    game = subgame_at(spot, spot.turn, RANGES)
    assert sum(table.nbytes for table in game._tables) < 120e6
    assert len(list(game.solve(subgame.WORK / 16))) == game.iterations == 2


def test_every_turn_between_two_gets_a_mix_of_legal_moves(hasty):
    follower, checked = Follower(), 0
    for hand in random_turns(seed=4, hands=25, most_players=3, most_chips=60):
        spot = spot_of(hand)
        reading = finish(follower.read(spot))
        policy = reading and reading.policy
        turn = spot.turn
        if len(spot.players) == 2 or turn.round > 0:
            assert (policy is not None) == (len(turn.live) == 2 and len(turn.moves) > 1)
        if policy is not None:
            checked += 1
            assert policy.moves == turn.moves
            assert policy.mix[turn.moves, spot.hole].sum() == pytest.approx(1)
            assert np.isfinite(policy.worth[turn.moves, spot.hole]).all()
    assert checked > 50


@pytest.mark.parametrize("chips", [2, 7, 1000, 10**12])
def test_a_raising_war_that_no_strategy_expects_still_ends_well(chips, hasty):
    play = BUILT_IN["p_solver"].make(random.Random(1))
    hand = dealt("9s 8s 7s 2c", "2d 3h 5c 7d", chips=chips)
    while hand.to_act is not None:
        wild = "B" if len(hand.cards("b")) == 4 else "C"
        cautious = len(hand.cards("a")) < 4
        hand.act(wild if hand.to_act == "b" else "C" if cautious else play(*hand.view("a")))
    assert hand.chips["a"] > chips


def test_the_betting_is_carried_into_the_next_rounds_ranges(hasty, monkeypatch):
    def noted(spot, turn, ranges):
        odds_of_a_pair.append(ranges[1, pair] / ranges[1, nothing])
        return subgame_at(spot, turn, ranges)

    odds_of_a_pair, (pair, nothing) = [], indexes("7h 2h")
    monkeypatch.setattr("gamelab.monkeystud.solver.follower.subgame_at", noted)
    for moves in ("CC", "BC", "BBC"):
        policy_at(dealt("5c 5d 8h 2s", "3h 7d 9d 4c", moves=moves, chips=27))
    after_a_check, _, after_a_raise = odds_of_a_pair
    assert after_a_raise > 5 > 1 > after_a_check > 0


def test_a_cheap_last_call_in_the_first_round_is_never_folded():
    hand = dealt("2c 6d 8h 3s", "9c 9h 9d 9s", moves="BBBB", chips=28)
    assert (hand.to_call, hand.to_raise) == (1, 0)
    assert policy_at(hand).mix[CALL_INDEX, spot_of(hand).hole] == 1


def test_the_policy_ignores_the_hole_cards_and_what_was_solved_before(hasty):
    follower = Follower()
    policy_at(dealt("2c 8c 8d 2s", "4h 7d 9d 9h", moves="CC", chips=9), follower)
    one = policy_at(dealt("2c 8c 8d 2s", "4h 7d 9d 9h", moves="CCCCC", chips=9), follower)
    other = policy_at(dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves="CCCCC", chips=9))
    assert (one.mix == other.mix).all()


def test_a_seed_repeats_the_bots_moves_and_they_follow_the_mix(hasty):
    def moves(seed):
        play = BUILT_IN["p_solver"].make(random.Random(seed))
        return [play(*hand.view("a")) for _ in range(200)]

    bets = policy_at(dealt("2c 8c 8d 2s", "3h 7d 9d 4h", moves="CC", chips=3)).mix[BET_INDEX]
    hole = min(range(32), key=lambda card: abs(bets[card] - 0.5) + (DECK[card] >> 3 == 1))
    hand = dealt(f"{CARD_TEXT[DECK[hole]]} 8c 8d 3s", "3h 7d 9d 3d", moves="CC", chips=3)
    assert moves(1) == moves(1) != moves(2)
    assert moves(1).count("B") / 200 == pytest.approx(bets[hole], abs=0.12)


def test_a_stopped_bot_answers_after_one_iteration(monkeypatch):
    stop, iterations = threading.Event(), []
    play = BUILT_IN["p_solver"].make(random.Random(1), stop)
    monkeypatch.setattr(Subgame, "iterate", lambda game: (iterations.append(game), stop.set()))
    assert play(*dealt("7c 8c 8d 2s", "3h 7d 9d 9h", moves="CC").view("a")) in MOVES
    assert len(iterations) == 1


def test_the_shipped_first_round_covers_every_board_and_plays_sense():
    for ups in permutations(range(32), 2):
        both, board = abstraction.look_at([[ups[0]], [ups[1]]])
        holes = np.flatnonzero(odds.unseen([ups]))
        for player in (0, 1):
            rows = first_round.situation(0, np.array(board), both[player])[holes]
            assert (first_round._shipped()[1][:, player, CALL_INDEX, rows] != 0).all()
    facing_a_bet = policy_at(dealt("5c 9c 8d 2s", "3h 2d 9d 9h", moves="B", chips=27)).mix
    assert facing_a_bet[FOLD_INDEX, indexes("6s")[0]] > 0.95
    assert facing_a_bet[FOLD_INDEX, indexes("2h")[0]] < 0.05


def test_the_rebuild_command_writes_files_like_the_shipped_ones(tmp_path, monkeypatch):
    monkeypatch.setattr(rebuild, "samples", partial(rebuild.samples, size=200))
    arguments = ["--deals", "1", "--iterations", "1", "--out", str(tmp_path)]
    assert CliRunner().invoke(rebuild.rebuild, arguments, catch_exceptions=False).exit_code == 0
    with np.load(tmp_path / "solver" / first_round.FILE) as saved:
        for built, shipped in zip(saved.values(), first_round._shipped(), strict=True):
            assert (built.shape, built.dtype) == (shipped.shape, shipped.dtype)
            assert (np.isnan(built) == np.isnan(shipped)).all()
    with np.load(tmp_path / "analysis" / abstraction.FILE) as saved:
        assert saved["drift"].shape == abstraction.abstraction().drift.shape
        assert np.corrcoef(saved["shares"], abstraction.abstraction().shares[2])[0, 1] > 0.9
