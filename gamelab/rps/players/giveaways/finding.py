"""A claim about a player, and the arithmetic of the evidence for it."""

import math
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.rules import Move

Counts = NDArray[np.int_]


class Giveaway(NamedTuple):
    kind: Literal["tell", "habit", "pattern"]
    title: str
    """The claim in a few words, such as "Your smile gives away paper"."""
    detail: str
    """The counts behind it, in a sentence."""
    advice: str
    evidence: float = 0.0
    """The logarithm of its e-value, less that of the e-value needed. From 0 up, it is proved."""
    sign: str | None = None
    move: Move | None = None
    is_high: bool = False
    """Whether it is a high level of the sign that comes before the move."""

    @property
    def text(self) -> str:
        return f"{self.title}. {self.detail}"

    @property
    def is_proved(self) -> bool:
        return self.evidence >= 0


def log_mixture(counts: Counts, prior: tuple[float, ...]) -> Floats:
    """The log-likelihood of a sequence with these counts, averaged over a Dirichlet prior. The
    first axis runs over the outcomes."""
    total = counts.sum(0)
    size = 1 << int(total.max()).bit_length()
    ways = sum(_log_rising(each, size)[count] for count, each in zip(counts, prior, strict=True))
    likelihood: Floats = ways - _log_rising(sum(prior), size)[total]
    return likelihood


def log_best_fit(hits: Counts, misses: Counts) -> Floats:
    """The log-likelihood of hits and misses under the one rate that suits them best."""
    return _x_log_x(hits) + _x_log_x(misses) - _x_log_x(hits + misses)


def _x_log_x(counts: Counts) -> Floats:
    product: Floats = np.multiply(counts, np.log(np.maximum(counts, 1)))
    return product


@cache
def _log_rising(start: float, size: int) -> Floats:
    """The logarithm of start × (start + 1) × …, for every number of factors below `size`."""
    return np.array([math.lgamma(start + n) - math.lgamma(start) for n in range(size)])
