"""Deals a bot's random numbers like cards, so that their luck can be taken out too.

A bot is seeded before each decision. The first draw from a seed mostly settles what `random() < p`
or a `choice` of moves will give, so seeds are sorted into six strata by that draw. A stratum is
picked first, at its true chance, and then a seed is found in it. So the seeds stay as random as
ever.
"""

import random

import numpy as np

from gamelab.arrays import Ints

CHANCES = np.array([3, 3, 3, 1, 1, 1]) / 12
STRATA = len(CHANCES)


def stratum_of(seed: int) -> int:
    """The stratum of a seed: the quarter in which its first draw falls. A choice among three draws
    again in the fourth quarter, so that one is split in three."""
    stream = random.Random(seed)
    quarter = stream.getrandbits(2)
    return quarter if quarter < 3 else 3 + stream.randrange(3)


class Dice:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._seeds = random.Random(seed)
        self._spare: list[list[int]] = [[] for _ in range(STRATA)]

    def roll(self, *shape: int) -> Ints:
        return self._rng.choice(STRATA, shape, p=CHANCES).astype(np.int8)

    def seed_for(self, stratum: int) -> int:
        while not self._spare[stratum]:
            seed = self._seeds.getrandbits(32)
            self._spare[stratum_of(seed)].append(seed)
        return self._spare[stratum].pop()
