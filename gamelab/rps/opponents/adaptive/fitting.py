"""Fit the prior to recorded games."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.adam import Adam
from gamelab.arrays import Floats, softmax
from gamelab.rps.match.played import Played
from gamelab.rps.opponents.adaptive.features import Features
from gamelab.rps.opponents.adaptive.prior import Prior
from gamelab.rps.rules import THREE

HIDDEN = 32
EPOCHS = 6
BATCH = 256
RATE = 0.003
SHRINK = 0.5


class Examples(NamedTuple):
    """For each round of one game, the situation before it and what the player threw."""

    rows: Floats
    thrown: NDArray[np.intp]


def examples(game: Sequence[Played]) -> Examples:
    features = Features(len(THREE))
    rows = []
    for played in game:
        rows.append(features.describe(features.contexts.leanings()))
        features.add(THREE.index(played.player), THREE.index(played.computer))
    return Examples(np.array(rows), np.array([THREE.index(played.player) for played in game]))


def fit(games: Sequence[Examples], seed: int) -> Iterator[Prior]:
    """Adam with weight decay and a falling rate. Yields the prior after each of `EPOCHS`."""
    rng = np.random.default_rng(seed)
    rows, thrown = (np.concatenate(column) for column in zip(*games, strict=True))
    prior = untrained(rows.shape[-1], rng)
    adam = Adam(prior, SHRINK, memory=0.99)
    batches = math.ceil(len(thrown) / BATCH)
    for epoch in range(EPOCHS):
        shuffled = np.array_split(rng.permutation(len(thrown)), batches)
        for step, batch in enumerate(shuffled, epoch * batches + 1):
            rate = RATE * (1 - step / (EPOCHS * batches))
            adam.step(gradient(prior, rows[batch], thrown[batch]), rate)
        yield prior


def untrained(inputs: int, rng: np.random.Generator) -> Prior:
    return Prior(
        inner=rng.normal(0, inputs**-0.5, (inputs, HIDDEN)).astype(np.float32),
        bias=np.zeros(HIDDEN, np.float32),
        outer=rng.normal(0, 0.05, HIDDEN).astype(np.float32),
        direct=np.zeros(inputs, np.float32),
    )


def gradient(prior: Prior, rows: Floats, thrown: NDArray[np.intp]) -> Prior:
    """The gradient of the mean cross-entropy along every weight."""
    rows = rows.reshape(-1, rows.shape[-1])
    errors = softmax(prior.scores(rows).reshape(len(thrown), -1))
    errors[np.arange(len(thrown)), thrown] -= 1
    errors = errors.ravel() / len(thrown)
    hidden = prior.hidden(rows)
    blame = errors[:, None] * prior.outer * (hidden > 0)
    return Prior(rows.T @ blame, blame.sum(0), errors @ hidden, errors @ rows)
