import numpy as np
import pytest

from gamelab.rps.match.played import Played
from gamelab.rps.players.hit_rate import HitRate, hit_rates
from gamelab.rps.rules import FIVE, THREE, Move


def ever_told(true_rate, luck, rounds=200):
    """The exact chance of being told "it is reading you" after some round or other."""
    untold = np.ones(1)
    for played in range(1, rounds + 1):
        untold = np.convolve(untold, [1 - true_rate, true_rate])
        untold *= [
            HitRate(x, played, luck).verdict != "it is reading you" for x in range(played + 1)
        ]
    return 1 - untold.sum()


@pytest.mark.parametrize("luck", [1 / 3, 2 / 5])
def test_a_random_player_who_looks_after_every_round_is_seldom_misled(luck):
    assert ever_told(luck, luck) < 0.02


def test_a_player_who_is_being_read_is_told():
    assert ever_told(0.5, 1 / 3) > 0.9
    assert HitRate(2, 2, 1 / 3).verdict == "too close to call"
    assert HitRate(2, 40, 1 / 3).verdict == "you are outfoxing it"


def test_the_verdict_agrees_with_the_interval_beside_it():
    for hits in range(61):
        rate = HitRate(hits, 60, 1 / 3)
        assert (rate.low < 1 / 3 < rate.high) == (rate.verdict == "too close to call")


def test_luck_depends_on_the_game():
    rounds = [Played(Move.ROCK, Move.PAPER), Played(Move.ROCK, Move.ROCK)]
    assert hit_rates(rounds, THREE) == [(1, 1, 1 / 3), (1, 2, 1 / 3)]
    assert hit_rates(rounds, FIVE)[-1].luck == 0.4
