"""History matching: find when the last few rounds last happened, and see what came next."""

import numpy as np

from gamelab.arrays import Floats

WINDOW = 1000
LONGEST = (3, 6, 20)
"""Limits on a match's length. Each gives a prediction of its own, and the shorter are more recent.
"""


class HistoryMatcher:
    def __init__(self, size: int) -> None:
        self._size = size
        # Newest first: the player's moves, the computer's, and both as one number.
        self._past = np.full((3, WINDOW), -1, np.int8)
        # For how many rounds each row has been repeating itself, at each distance.
        self._runs = np.zeros((3, WINDOW), np.int8)
        self._limits = np.array(LONGEST, np.int8)[:, None, None]
        # The last row answers to -1, a round that was never played.
        self._marks = np.vstack([np.eye(size) - 1 / size, np.zeros(size)]).astype(np.float32)

    def add(self, player: int, computer: int) -> None:
        latest = np.array([[player], [computer], [player * self._size + computer]], np.int8)
        self._runs = np.minimum(self._runs + 1, LONGEST[-1]) * (self._past == latest)
        self._past = np.concatenate([latest, self._past[:, :-1]], axis=1)

    def leanings(self) -> Floats:
        """For each move, whether either side threw it after each past match, or just lately."""
        distances = np.minimum(self._runs, self._limits).argmax(-1)
        thrown = self._past[:2, [*distances.flat, 0, 1]]
        return self._marks[thrown.ravel()].T
