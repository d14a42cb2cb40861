import random
import threading
import tracemalloc
from itertools import combinations

import numpy as np
import pytest

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.engine import range_conflicts
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.engine.sampling import HoldemSampler
from gamelab.holdem.ranges import combos
from tests.holdem.oracle import chances, deals, spot_of

CASES = [
    (["AhJs", "random"], "", ""),
    (["QQ+", "TT+"], "", ""),
    (["AA", "QQ:0.01,22"], "", ""),
    (["random", "Ah??", "KK+,AKs:0.3", "7c6c"], "8c9cKd2s", "2c Qd"),
    (["9h8h", "random", "random", "random"], "Th7h2d", "Jc"),
    (["AsKs", "QhQd"], "Js", "2s3s4s5s"),
    # These clash so often that they are dealt in turn.
    (["QQ+,AK"] * 5, "2c7d9h", ""),
    (["AA,72o:0.0001", "AA,K3s:0.0002", "AA,JTs:0.00005"], "", ""),
    (["AA,KK:1e-9", "AA,QQ:3e-9", "AKs,65s:1e-9", "random"], "2c7d9h", ""),
]


@pytest.mark.parametrize("case", CASES, ids=str)
def test_a_sample_agrees_with_the_exact_answer(case):
    focus = 0 if spot_of(*case).ranged else None
    *_, exact = stream(spot_of(*case), Options(exact=True, focus=focus))
    *_, sample = stream(spot_of(*case), Options(trials=300_000, seed=1, focus=0))
    assert (sample.result.method, sample.result.trials) == ("monte_carlo", 300_000)
    assert sample.effective_trials > 30_000
    for odds, truth in zip(sample.result.players, exact.result.players, strict=True):
        assert abs(odds.equity - truth.equity) < 4 * odds.std_error
        true = np.array(chances(truth))
        error = np.sqrt(true * (1 - true) / sample.effective_trials)
        assert (np.abs(chances(odds) - true) <= 5 * error + 1e-9).all()
    if exact.hands:
        misses = np.abs(sample.hands.equities() - exact.hands.equities()) / sample.hands.errors()
        assert np.nanmax(misses) < 5


@pytest.mark.parametrize("case", [CASES[0], CASES[3], CASES[6]], ids=str)
def test_the_stated_error_is_honest_over_many_seeds(case):
    truth, spot = calculate(*case, exact=True).players[0].equity, spot_of(*case)
    sample, misses = HoldemSampler(spot, None), []
    for seed in range(200):
        *_, update = sample.run(2500, 0, seed, 1)
        odds = update.result.players[0]
        misses.append((odds.equity - truth) / odds.std_error)
    assert 0.91 <= np.mean(np.abs(misses) < 1.96) <= 0.99
    assert 0.85 < np.std(misses) < 1.15
    assert abs(np.mean(misses)) < 0.25


def test_a_result_never_yet_seen_still_has_an_error():
    assert calculate(["AsAh", "KdKc"], "AdAc7s2h", trials=100).players[0].std_error == 0.01


@pytest.mark.parametrize("stop", [{"trials": 1_000_001}, {"exact": False, "error": 0.0005}])
def test_a_seed_repeats_on_any_number_of_threads(stop):
    players = ["AhJs", "15%", "QQ+:0.5,AK", "random"]
    one, *others = (calculate(players, seed=7, threads=n, **stop) for n in (1, 2, 5))
    assert others == [one, one]
    assert calculate(players, seed=7, trials=one.trials) == one
    assert calculate(players, seed=8, **stop) != one


def test_slow_spots_are_sampled_to_the_target():
    result = calculate(["AhJs"] + ["random"] * 5)
    assert result.method == "monte_carlo"
    assert 0.00018 < max(odds.std_error for odds in result.players) <= 0.0002


def test_a_slow_exact_answer_is_previewed_and_can_be_cancelled():
    before = threading.active_count()
    updates = stream(spot_of(["random", "random"]), Options(exact=True, preview=True, threads=2))
    assert next(updates).result.method == "monte_carlo"
    assert 0 < next(updates).done < 0.1
    updates.close()
    assert threading.active_count() == before


def test_memory_does_not_grow_with_trials():
    def peak(trials):
        tracemalloc.start()
        calculate(["AhJs", "random"], trials=trials, threads=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(10_000_000) < peak(500_000) + 100_000


@pytest.mark.parametrize(
    "players",
    [["TT+,AT+,KT+,QT+,JT"] * 10, ["JJ+"] * 8, ["Ax,Kx"] * 8, ["AA,72o:1e-20"] * 4],
    ids=str,
)
def test_ranges_that_rarely_fit_together_finish_and_are_dealt_evenly(players):
    for odds in calculate(players, trials=30_000, seed=1).players:
        assert abs(odds.equity - 1 / len(players)) < 4 * odds.std_error < 0.03


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["AA", "AA", "KK", "AA"], "Seat 4: .* with seats 1 and 2:"),
        (["Ax,Kx"] * 9 + ["22"], "Seat 9: .* with seats 1, 2, 3, 4, 5, 6, 7 and 8:"),
        (["As2c", "AA", "AA"], "Seat 3: .* with seat 2:"),
    ],
)
@pytest.mark.parametrize("method", [{}, {"exact": True}, {"trials": 10}])
def test_ranges_that_never_fit_together_name_the_seats(players, message, method):
    with pytest.raises(ValueError, match=message):
        calculate(players, **method)


def test_the_algebraic_test_for_a_deal_agrees_with_a_search():
    rng, verdicts = random.Random(1), []
    for _ in range(150):
        players = rng.randint(2, 5)
        hands = list(combinations(rng.sample(cards.DECK, 2 * players + 1), 2))
        ranges = [dict.fromkeys(rng.sample(hands, rng.randint(1, 5)), 1) for _ in range(players)]
        weights = np.zeros((players, combos.COUNT))
        for row, held in zip(weights, ranges, strict=True):
            row[[combos.COMBO[hand] for hand in held]] = 1
        verdicts.append(any(deals(ranges, set())))
        assert range_conflicts._deals_by_algebra(weights) == verdicts[-1]
    assert 30 < sum(verdicts) < 120


def test_known_hands_stay_known_when_two_cards_are_left():
    table = ["AsQd", "TsQs"], "KcAdKsAhAc"
    used = {*cards.read_cards("".join([*table[0], table[1], "2c2d"]))}
    dead = cards.names(set(cards.DECK) - used)
    assert calculate(*table, dead, trials=100).players[0].equity == 1
