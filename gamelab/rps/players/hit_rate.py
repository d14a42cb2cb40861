"""Does the computer win more often than luck would let it?

A player looks after every round, and an ordinary interval would sooner or later mislead them. This
one is Robbins's: it holds the true rate at all rounds at once, 98 times in 100.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from gamelab.rps.match.played import Played
from gamelab.rps.rules import Move, beats

CONFIDENCE = 0.98


class HitRate(NamedTuple):
    hits: int
    rounds: int
    luck: float

    @property
    def rate(self) -> float:
        return self.hits / self.rounds

    @property
    def low(self) -> float:
        return self._edge(0.0)

    @property
    def high(self) -> float:
        return self._edge(1.0)

    @property
    def is_reading(self) -> bool:
        """Whether the computer provably wins more often than luck would let it."""
        return self.rate > self.luck and not self._allows(self.luck)

    @property
    def verdict(self) -> str:
        if self._allows(self.luck):
            return "too close to call"
        return "it is reading you" if self.is_reading else "you are outfoxing it"

    def _allows(self, rate: float) -> bool:
        """Whether a rate explains the rounds nearly as well as all rates do on average."""
        hits, misses = self.hits, self.rounds - self.hits
        any_rate = math.lgamma(hits + 1) + math.lgamma(misses + 1) - math.lgamma(self.rounds + 2)
        this_rate = hits * math.log(rate) + misses * math.log1p(-rate)
        return this_rate - any_rate > math.log(1 - CONFIDENCE)

    def _edge(self, outside: float) -> float:
        inside = self.rate
        if inside != outside:
            for _ in range(20):
                middle = (inside + outside) / 2
                inside, outside = (middle, outside) if self._allows(middle) else (inside, middle)
        return inside


def luck_among(moves: Sequence[Move]) -> float:
    return len(moves) // 2 / len(moves)


def hit_rates(rounds: Sequence[Played], moves: Sequence[Move]) -> list[HitRate]:
    """The computer's hit rate as it stood after each round."""
    hits = accumulate(int(beats(each.computer, each.player)) for each in rounds)
    return [HitRate(so_far, number, luck_among(moves)) for number, so_far in enumerate(hits, 1)]
