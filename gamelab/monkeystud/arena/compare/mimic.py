"""A quick imitation of a bot: a few decision trees, grown on the moves that it was seen to make."""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.arena.compare.dice import CHANCES, STRATA
from gamelab.monkeystud.rules.history import MOVES

FIRST_TO_ACT, CHECKED_TO, FACING_BET, FACING_RAISE = range(4)


class Situation(NamedTuple):
    """What a mimic knows when it moves. Each field is a number from 0."""

    round: int
    band: int
    """Which band its equity against the up cards falls in."""
    made: int
    """The class of its hand. In the first round: nothing, one suit, or a pair."""
    stratum: int
    setting: int
    bets: int
    """How many bets the hand has had. The largest value stands for that many or more."""
    all_in: int


SIZES = Situation(round=3, band=40, made=6, stratum=STRATA, setting=4, bets=4, all_in=2)
ANY_STRATUM = STRATA
TREES, SAMPLE = 5, 0.6
"""Each tree sees this share of the moves. Their average is less sure where they differ."""
WORTH_A_SPLIT = 3.0
"""The gain in log-likelihood that a split needs. Less is easily found by chance."""


def imitate(seen: Ints) -> Floats:
    """The chance of each move in each situation, from rows of a situation and the move made.

    The axis of strata has one more entry, ANY_STRATUM, for dice that have not been rolled yet.
    """
    chances = np.zeros((*SIZES._replace(stratum=STRATA + 1), len(MOVES)), np.float32)
    rng, everywhere = np.random.default_rng(0), [(0, size) for size in SIZES]
    for _ in range(TREES):
        _grow(chances, everywhere, seen[rng.random(len(seen)) < SAMPLE], np.array([0.0, 1.0, 0.0]))
    chances[:, :, :, ANY_STRATUM] = np.einsum(
        "rbmf...,f->rbm...", chances[:, :, :, :STRATA], CHANCES
    )
    return chances


def _grow(chances: Floats, box: list[tuple[int, int]], seen: Ints, before: Floats) -> None:
    """Give a box of situations one answer, or else split it where that explains the most."""
    moves = np.bincount(seen[:, -1], minlength=len(MOVES))
    here = (moves + before / 2) / (len(seen) + 1 / 2)
    gain, axis, cut = _best_split(seen, moves) if moves.max() < len(seen) else (0.0, 0, 0)
    if gain < WORTH_A_SPLIT:
        chances[tuple(slice(*ends) for ends in box)] += (here / TREES).astype(np.float32)
        return
    (start, stop), below = box[axis], seen[:, axis] < cut
    for ends, rows in (((start, cut), below), ((cut, stop), ~below)):
        _grow(chances, [*box[:axis], ends, *box[axis + 1 :]], seen[rows], here)


def _best_split(seen: Ints, moves: Ints) -> tuple[float, int, int]:
    """The gain in log-likelihood, the axis, and the first value of the upper part."""
    shape = (len(SIZES), max(SIZES), len(MOVES))
    cells = (np.arange(shape[0]) * shape[1] + seen[:, :-1]) * shape[2] + seen[:, -1:]
    below = np.bincount(cells.ravel(), minlength=np.prod(shape)).reshape(shape).cumsum(axis=1)
    gains = _log_likelihood(below) + _log_likelihood(moves - below) - _log_likelihood(moves)
    axis, last = divmod(int(gains.argmax()), shape[1])
    return float(gains[axis, last]), axis, last + 1


def _log_likelihood(counts: Ints) -> Floats:
    shares = np.maximum(counts, 1) / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
    total: Floats = (counts * np.log(shares)).sum(axis=-1)
    return total
