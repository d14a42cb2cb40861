import json
import random
import time
from pathlib import Path

import numpy as np
import pytest

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.engine import known_hands
from gamelab.holdem.engine.exact import Count
from gamelab.holdem.engine.exact_vs_random import CountVsRandom
from gamelab.holdem.engine.two_ranges import Sweep
from gamelab.holdem.ranges import combos, top_percent
from tests.holdem.oracle import as_text, chances, enumerate_all, small_deck, small_ranges, spot_of

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())


def close(expected):
    return pytest.approx(expected, abs=1e-9, rel=0)


@pytest.mark.parametrize("case", REFERENCE["cases"], ids=lambda case: case["name"])
def test_reference_answers(case):
    result = calculate(case["players"], case["board"], case["dead"])
    assert result.method == "exact"
    for figure in ("win", "tie", "equity"):
        assert [getattr(odds, figure) for odds in result.players] == close(case[figure])
    for odds, ranks in zip(result.players, case.get("hand_ranks") or [], strict=False):
        assert odds.hand_ranks == close(ranks)
    if "weighted" not in case["name"]:
        assert result.trials == case["showdowns"]


def test_one_hand_among_five_players():
    case = REFERENCE["player_example"]
    hero, opponent, *_ = calculate(case["players"], case["board"], exact=True).players
    assert {"win": hero.win, "tie": hero.tie, "equity": hero.equity} == close(case["hero"])
    assert hero.hand_ranks == close(case["hero_hand_ranks"])
    assert opponent.hand_ranks == close(case["opponent_hand_ranks"])


@pytest.mark.parametrize("seed", range(40))
def test_weighted_ranges_equal_plain_enumeration(seed):
    rng = random.Random(seed)
    ranges, board, dead = small_ranges(rng, rng.choice([2, 2, 3, 4]), seed % 6)
    expected, showdowns, by_hand = enumerate_all(ranges, board, dead)

    spot = spot_of(map(as_text, ranges), cards.names(board), cards.names(dead))
    *_, update = Count(spot, focus=0).run(1)
    assert np.array([chances(odds) for odds in update.result.players]) == close(expected)
    assert update.result.trials == showdowns
    equities = update.hands.equities()
    assert {hand: equities[combos.COMBO[hand]] for hand in by_hand} == close(by_hand)
    assert np.isfinite(equities).sum() == len(by_hand)


def assert_same(ours, general):
    assert ours.result.trials == general.result.trials
    for odds, expected in zip(ours.result.players, general.result.players, strict=True):
        assert chances(odds) == close(chances(expected))
    np.testing.assert_allclose(ours.hands.equities(), general.hands.equities(), atol=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_a_sweep_equals_plain_enumeration(seed):
    ranges, board, dead = small_ranges(random.Random(seed), 2, 3 + seed % 3, most=12)
    expected, showdowns, by_hand = enumerate_all(ranges, board, dead)
    spot = spot_of(map(as_text, ranges), cards.names(board), cards.names(dead))
    *_, update = Sweep.plan(spot, focus=0).run(1)
    assert np.array([chances(odds) for odds in update.result.players]) == close(expected)
    assert update.result.trials == showdowns
    equities = update.hands.equities()
    assert {hand: equities[combos.COMBO[hand]] for hand in by_hand} == close(by_hand)


@pytest.mark.parametrize("board", ["AsKs2s", "7h7d2c9h", "5c4c3c2cKc", "AhAdAcAsKd"])
def test_a_sweep_of_wide_ranges_equals_the_general_count(board):
    spot = spot_of(["random,QQ+:0.3,Jh9h:0.001", "40%,76s:0.7"], board, "8d")
    assert_same(*(list(plan(spot, 1).run(2))[-1] for plan in (Sweep.plan, Count)))


def test_the_faintest_weights_count_when_the_others_clash():
    odds = calculate(["AA,KK:1e-18", "AA,QQ:3e-18"], "As7d2c3h9h").players[0]
    assert odds.equity == close(1 * 3 / 4)


def test_known_hands_equal_the_general_count():
    rng = random.Random(5)
    for number in range(150):
        players, shown = rng.choice([2, 2, 3, 4, 6, 10]), number % 6
        deck = small_deck(rng, 24)[0] if number % 2 and players < 10 else rng.sample(range(52), 30)
        hands = [cards.names(deck[2 * each : 2 * each + 2]) for each in range(players)]
        rest = deck[2 * players :]
        spot = spot_of(hands, cards.names(rest[:shown]), cards.names(rest[5 : 5 + number % 5]))
        assert_same(known_hands.count(spot, 1), list(Count(spot, 1).run(1))[-1])


def test_suits_that_are_alike_are_counted_once_to_the_same_answer():
    """A weight off by a hair makes every suit its own case."""
    for board in ("", "7h7d2c"):
        updates = [
            list(Count(spot_of(["JJ+,AQs", "T9s,88,AK" + uneven], board), focus=0).run(1))[-1]
            for uneven in ("", ",Ts9s:0.999999999997,Th9h:0.999999999998,Td9d:0.999999999999")
        ]
        alike, apart = (np.array(list(map(chances, each.result.players))) for each in updates)
        assert alike == close(apart)
        np.testing.assert_allclose(*(each.hands.equities() for each in updates), atol=1e-9)


@pytest.mark.parametrize("seed", range(18))
def test_random_hands_equal_the_general_count(seed):
    rng = random.Random(seed)
    randoms, known, shown = 2 + seed % 3, seed // 3 % 3, rng.choice([3, 4, 5])
    deck, dead = small_deck(rng, 6 + 2 * (randoms + known))
    players = [cards.names(deck[5 + 2 * each : 7 + 2 * each]) for each in range(known)]
    players += ["random"] * randoms
    rng.shuffle(players)
    spot = spot_of(players, cards.names(deck[:shown]), cards.names(dead))
    *_, ours = CountVsRandom(spot).run(2)
    *_, general = Count(spot, None).run(1)
    assert ours.result.trials == general.result.trials
    for odds, expected in zip(ours.result.players, general.result.players, strict=True):
        assert chances(odds) == close(chances(expected))


def test_ten_known_hands_split_the_pot_exactly():
    hands = "2c2d 3c3d 4c4d 5c5d 6c6d 7c7d 8c8d 9c9d 2h3h 4h5h"
    assert {odds.equity for odds in calculate(hands.split(), "AsKsQsJsTs").players} == {0.1}
    assert sum(odds.equity for odds in calculate(hands.split()).players) == close(1)


def test_a_line_up_of_millions_of_deals_is_counted_in_pieces():
    spot = spot_of(["AK", "QJ", "T9", "87", "65", "43"], "2c2d2h2s")
    *steps, update = Count(spot, None).run(1)
    assert len(steps) > 3
    assert update.result.trials == 16**6 * 36
    assert update.result.players[0].win + update.result.players[0].tie == close(1)


def test_clashes_between_heavy_hands_do_not_shrink_the_estimate():
    with pytest.raises(ValueError, match="would take about"):
        calculate(["15%:0.0001,AA"] * 5, exact=True)


def test_threads_do_not_change_an_exact_answer():
    players = ["TT+:0.3,AK", "10%,76s:0.7"]
    assert calculate(players, exact=True, threads=1) == calculate(players, exact=True, threads=3)


def test_what_cannot_happen_is_exactly_zero():
    ranks = calculate(["QQ:0.37,JJ:0.11", "AKs:0.13,76s"]).players[0].hand_ranks
    assert ranks["high_card"] == 0


def test_hours_of_counting_are_refused_with_the_estimate():
    started = time.process_time()
    with pytest.raises(ValueError, match=r"would take about [\d,.e+]+ (hours|days|years)"):
        calculate(["AhJs"] + ["random"] * 9, exact=True)
    assert time.process_time() - started < 5


def test_the_hand_order_is_the_engines():
    rows = [line.split(",") for line in top_percent.FILE.read_text().split()]
    assert len(dict(rows)) == 169
    assert rows == sorted(rows, key=lambda row: row[1], reverse=True)
    for name, equity in rows[::28]:
        assert calculate([name, "random"]).players[0].equity == close(float(equity))
