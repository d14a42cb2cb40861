"""An abstraction of the game between two players, for looking further ahead than exact cards allow.

In place of cards, each player has a strength, which drifts from round to round as it does over
many real deals. The shark plans with it.
"""

from functools import cache
from importlib import resources
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.odds import strengths, unseen

FILE = "abstraction.npz"
BANDS = 16
"""Strengths from 0 to 1 fall into this many equal bands."""


class Abstraction(NamedTuple):
    """A state is a pair of bands: `BANDS` × one player's + the other's."""

    start: Floats
    """The chance of each state in the first round."""
    drift: Floats
    """[round, state, state in the next round]: the chance of each step."""
    shares: Floats
    """[round, state]: the first player's equity."""


@cache
def abstraction() -> Abstraction:
    with (resources.files(__package__) / FILE).open("rb") as file, np.load(file) as saved:
        start, drift, last = (saved[name].astype(float) for name in ("start", "drift", "shares"))
    drift /= drift.sum(axis=2, keepdims=True)
    shares = np.array([drift[0] @ (drift[1] @ last), drift[1] @ last, last])
    return Abstraction(start / start.sum(), drift, shares)


def band(strength: Floats, bands: int = BANDS) -> Ints:
    # Even boards sit right on an edge. The nudge keeps rounding from picking their side.
    found: Ints = np.minimum(strength * bands + 1e-9, bands - 1).astype(np.int64)
    return found


def look_at(ups: list[list[int]]) -> tuple[Floats, float]:
    """Two players' strengths by hole card, and the first one's as it looks to an onlooker."""
    left = unseen(ups)
    both = strengths(ups, left)
    return both, float(both[0] @ left / left.sum())
