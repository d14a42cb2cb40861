import random
import threading

import numpy as np
import pytest

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.engine.equity import Options
from gamelab.holdem.engine.side_pots import stream_pots
from gamelab.holdem.pots import Pot, pots_of
from tests.holdem.oracle import as_text, expected_chips, small_ranges, spot_of


def test_pots_are_layers_of_what_was_paid():
    assert pots_of([50, 12, 30], folded=[5, 20], middle=1) == [
        Pot(36 + 5 + 12 + 1, (0, 1, 2)), Pot(36 + 8, (0, 2)), Pot(20, (0,)),
    ]  # fmt: skip


def test_rounding_makes_no_side_pot():
    assert pots_of([0.1 + 0.2, 0.3]) == [Pot(0.6, (0, 1))]


def test_a_call_that_loses_in_the_main_pot_can_gain_through_the_side_pot():
    result = calculate(["AhKh", "7s7d", "QsJc"], "2h7hJd", stacks=[50, 12, 30])
    assert [pot.amount for pot in result.pots] == [36, 36, 20]
    assert result.players[0].expected - 20 - 28.5 == pytest.approx(1.20, abs=0.005)
    assert result.method == "exact"


@pytest.mark.parametrize("seed", range(24))
def test_expected_chips_equal_plain_enumeration(seed):
    rng = random.Random(seed)
    ranges, board, dead = small_ranges(rng, rng.choice([3, 3, 4]), 2 + seed % 4)
    stacks = [rng.randint(1, 4) for _ in ranges]
    truth = expected_chips(ranges, board, dead, stacks)
    table = list(map(as_text, ranges)), cards.names(board), cards.names(dead)
    exact = calculate(*table, stacks=stacks, exact=True)
    assert [odds.expected for odds in exact.players] == pytest.approx(truth, abs=1e-9)
    sample = calculate(*table, stacks=stacks, trials=20_000, seed=seed)
    for odds, chips in zip(sample.players, truth, strict=True):
        assert abs(odds.expected - chips) <= 4.5 * odds.expected_error


def test_a_range_outside_a_side_pot_still_blocks_cards():
    pots = calculate(["AA", "AA,22", "KK"], "3c7d9h", stacks=[1, 5, 5]).pots
    alone = calculate(["AA,22", "KK"], "3c7d9h").players[0].equity
    assert pots[1].equities[1] < alone - 0.2


def test_any_two_cards_outside_a_side_pot_change_nothing():
    pots = calculate(["random", "AK", "QQ"], "3c7d9h2s", stacks=[1, 5, 5]).pots
    spelled_out = calculate(["random,32o:0.9999999999", "AK", "QQ"], "3c7d9h2s", stacks=[1, 5, 5])
    assert pots[1].equities == pytest.approx(spelled_out.pots[1].equities, abs=1e-9)


def test_the_error_of_expected_chips_is_honest():
    table = {"players": ["AK", "TT+", "JTs,99"], "board": "2c9dTh", "stacks": [30, 10, 30]}
    truth = calculate(**table).players[0].expected
    samples = (calculate(**table, trials=2000, seed=seed).players[0] for seed in range(150))
    misses = [(odds.expected - truth) / odds.expected_error for odds in samples]
    assert 0.8 < np.std(misses) < 1.2


def test_the_stream_can_be_cancelled():
    before = threading.active_count()
    spot = spot_of(["AK", "random", "20%", "random"])
    updates = stream_pots(spot, pots_of([1, 2, 3, 4]), Options(trials=10**9, threads=2))
    assert sum(next(updates).expected) == pytest.approx(10)
    updates.close()
    assert threading.active_count() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stacks": [1]}, "each of the 2 players"),
        ({"stacks": "1,2"}, "list of numbers"),
        ({"stacks": [1, 0]}, "Seat 2"),
        ({"stacks": [float("nan"), 1]}, "Seat 1"),
        ({"stacks": ["5", 1]}, "not '5'"),
        ({"stacks": [5, 1], "pot": -1}, "The pot"),
        ({"pot": 3}, "needs stacks"),
        ({"trials": "100"}, "not the text '100'"),
    ],
)
def test_bad_amounts_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        calculate(["AA", "KK"], **options)
