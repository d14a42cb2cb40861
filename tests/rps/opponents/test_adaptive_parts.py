from random import Random

import numpy as np
import pytest

from gamelab.arrays import softmax
from gamelab.rps import Opponent
from gamelab.rps.opponents.adaptive import fitting, history_matching, level
from gamelab.rps.opponents.adaptive.context_counts import CONTEXTS, DEPTH, ContextCounts, Fact
from gamelab.rps.opponents.adaptive.prior import Prior
from gamelab.rps.players.csv_games import read_games, replay


@pytest.mark.parametrize("size", [3, 5])
def test_tallies_match_plain_counting(size):
    luck = Random(1)
    game = [(luck.randrange(size), luck.randrange(size)) for _ in range(400)]
    contexts = ContextCounts(size)
    for throws in game:
        contexts.add(*throws)

    def value(fact, now):
        recent = [move for throws in reversed(game[max(0, now - DEPTH) : now]) for move in throws]
        plus, minus = (0 if place < 0 else recent[place] for place in fact.value)
        steps = (plus - minus) % size
        return steps and 2 - steps % 2 if fact in (Fact.RESULT, Fact.RESULT_2) else steps

    for context in CONTEXTS:
        counts = [0] * size
        for then, throws in enumerate(game):
            try:
                given = [value(fact, then) for fact in context.given]
                origin = value(context.origin, then)
            except IndexError:  # Too early in the game.
                continue
            if given == [value(fact, len(game)) for fact in context.given]:
                step = throws[context.of_computer] - origin
                counts[(step + value(context.origin, len(game))) % size] += 1
        assert contexts.exact(context) == counts, context


def test_an_echo_finds_what_followed_the_same_run():
    luck, heard = Random(2), history_matching.HistoryMatcher(3)
    game = [(luck.randrange(3), luck.randrange(3)) for _ in range(200)]
    for throws in game + game[50:80]:
        heard.add(*throws)
    player, computer = heard.leanings().argmax(0).reshape(2, -1)
    assert (player[8], computer[8]) == game[80]  # The longest match of both sides' moves.


def test_the_gradient_matches_finite_differences():
    luck = np.random.default_rng(0)
    prior = Prior(*(luck.normal(size=x.shape) for x in fitting.untrained(4, luck)))
    rows, thrown = luck.normal(size=(6, 3, 4)), luck.integers(3, size=6)

    def loss():
        return -np.log(softmax(prior.scores(rows))[np.arange(6), thrown]).mean()

    for weights, slopes in zip(prior, fitting.gradient(prior, rows, thrown), strict=True):
        for place in np.ndindex(weights.shape):
            before = loss()
            weights[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(slopes[place], abs=1e-4)
            weights[place] -= 1e-7


def test_a_prior_fitted_on_some_people_reads_others(shared, monkeypatch):
    games = [game[:100] for game in read_games(shared / "rps/brockbank_adaptive_bots.csv")]
    *_, prior = fitting.fit([fitting.examples(game) for game in games[40:]], seed=0)
    monkeypatch.setattr(level, "shipped_prior", lambda: prior)

    def score(level):
        return sum(sum(replay(game[:50], Opponent(level, seed=0))) for game in games[:40]) / 20

    assert score("adaptive") > score("classic") + 5
