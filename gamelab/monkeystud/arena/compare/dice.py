"""A bot's random numbers, dealt like cards, so that their luck can be taken out too.

A bot is seeded before each decision. A seed's *face* is how its stream begins, which is most of
what `random() < p` or a `choice` of moves will make of it. Faces are dealt first, each at its true
chance, and then a seed is found for the face. So the seeds stay as random as ever.
"""

import random

import numpy as np

from gamelab.arrays import Ints

CHANCES = np.array([3, 3, 3, 1, 1, 1]) / 12
FACES = len(CHANCES)


def face_of(seed: int) -> int:
    """The quarter in which the stream begins. A choice of three draws again after the fourth."""
    stream = random.Random(seed)
    quarter = stream.getrandbits(2)
    return quarter if quarter < 3 else 3 + stream.randrange(3)


class Dice:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._seeds = random.Random(seed)
        self._spare: list[list[int]] = [[] for _ in range(FACES)]

    def roll(self, *shape: int) -> Ints:
        return self._rng.choice(FACES, shape, p=CHANCES).astype(np.int8)

    def seed_for(self, face: int) -> int:
        while not self._spare[face]:
            seed = self._seeds.getrandbits(32)
            self._spare[face_of(seed)].append(seed)
        return self._spare[face].pop()
