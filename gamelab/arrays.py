"""Short names for the kinds of array that the games pass around, and the softmax."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Shorts = NDArray[np.uint16]
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]


def softmax(scores: Floats) -> Floats:
    """Turn scores, which are log-odds, into chances that add up to 1 along the last axis."""
    weights = np.exp(scores - scores.max(-1, keepdims=True))
    chances: Floats = weights / weights.sum(-1, keepdims=True)
    return chances
