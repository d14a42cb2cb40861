"""The arithmetic that every part shares."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]


@cache
def payoffs(size: int) -> Floats:
    """The points that the row's move scores against the column's."""
    steps = (np.arange(size)[:, None] - np.arange(size)) % size
    return np.where(steps % 2, 1, -np.sign(steps)).astype(np.float32)


def softmax(scores: Floats) -> Floats:
    """Chances from their logarithms, along the last axis."""
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Floats = weights / weights.sum(-1, keepdims=True)
    return chances
