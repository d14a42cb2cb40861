"""What a running calculation reports, and the threads that its chunks run on."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple, TypeVar

import numpy as np

from gamelab.arrays import Floats
from gamelab.holdem.ranges import combos
from gamelab.holdem.results import Result

CHUNK_SECONDS = 0.008
"""How long a chunk should take: short enough to cancel at once, long enough to make Python's share
small."""

WIN, TIE, SHARE, RANKS, COLUMNS = 0, 1, 2, 3, 12
"""The columns of a player's totals, in the order that `odds_from` takes."""

Chunk = TypeVar("Chunk")
Tally = TypeVar("Tally")


class HandEquities(NamedTuple):
    """How each combo of one player's range fares, as sums over the deals that it was in."""

    weight: Floats
    share: Floats
    squared_weight: Floats
    """The sum of squared weights, from which errors are worked out. All 0 when the sums are exact.
    """

    def by_cell(self) -> "HandEquities":
        return HandEquities(*map(combos.by_cell, self))

    def equities(self) -> Floats:
        """Each combo's equity, or NaN for one that was never dealt."""
        return np.clip(self.share / np.where(self.weight > 0, self.weight, np.nan), 0, 1)

    def errors(self) -> Floats:
        """An upper bound on each standard error: a share varies by a half at most."""
        return np.sqrt(self.squared_weight) / np.where(self.weight > 0, 2 * self.weight, np.nan)


class Update(NamedTuple):
    """The best answer so far."""

    result: Result
    done: float
    """The share that is done, from 0 to 1. Only the last update has 1."""
    hands: HandEquities | None = None
    effective_trials: float = float("inf")
    """How many independent trials a sample is worth."""


def in_order(
    work: Callable[[Chunk], Tally], chunks: Iterable[Chunk], threads: int
) -> Generator[Tally, None, None]:
    """Map on threads, a few chunks ahead. The order makes sums the same on any number."""
    if threads == 1:
        yield from map(work, chunks)
        return
    pool = ThreadPoolExecutor(threads, thread_name_prefix="holdem")
    running: deque[Future[Tally]] = deque()
    try:
        for chunk in chunks:
            running.append(pool.submit(work, chunk))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
