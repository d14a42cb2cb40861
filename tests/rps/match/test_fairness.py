"""A player who shows their throw early must lose no more than chance to the real opponent."""

import math
from random import Random

import pytest

from gamelab.rps.match.phases import Phase
from gamelab.rps.match.style import Style
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.rules import Outcome
from tests.rps.match.table import PAPER, ROCK, SCISSORS, Table

ROUNDS = 60
CHANCE = ROUNDS / 3 + 2.5 * math.sqrt(ROUNDS * 2 / 9)
"""A fair opponent wins more rounds than this less than once in a hundred matches."""


def hold(table, shown):
    table.wait(None, 1)
    table.show(shown, Phase.COUNTING)
    table.show(shown, Phase.REVEALED)


def show_and_pump(table, shown):
    table.wait(None, 1)
    table.wait(shown, 0.6)
    table.pump(shown)


def play(way, think=0):
    table, opponent, rng = Table(rate=5, think=think), Opponent(seed=1), Random(2)
    table.match._choose = opponent.choose
    for _ in range(ROUNDS):
        way(table, rng.choice([ROCK, PAPER, SCISSORS]))
        last = table.rounds[-1]
        opponent.observe(last.player, last.rival, last.tells)
    assert len(table.rounds) == ROUNDS
    return table.rounds


def losses(rounds):
    return sum(played.outcome is Outcome.LOSS for played in rounds)


@pytest.mark.parametrize(("way", "think"), [(hold, 0), (hold, 3), (show_and_pump, 0)])
def test_a_random_player_who_shows_early_is_beaten_by_chance_alone(way, think):
    rounds = play(way, think)
    assert losses(rounds) < CHANCE
    assert {played.tells.hand for played in rounds[5:]} == {None}


def test_the_opponent_would_gain_from_only_the_absence_of_a_fist(monkeypatch):
    monkeypatch.setattr(Style, "hand_may_tell", True)
    assert sum(x.tells.hand is None for x in play(show_and_pump) if x.player != "rock") > ROUNDS / 2
