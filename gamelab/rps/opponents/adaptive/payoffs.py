"""What beats what, as a matrix."""

from functools import cache

import numpy as np

from gamelab.arrays import Floats


@cache
def payoffs(size: int) -> Floats:
    """The points that the row's move scores against the column's."""
    steps = (np.arange(size)[:, None] - np.arange(size)) % size
    return np.where(steps % 2, 1, -np.sign(steps)).astype(np.float32)
