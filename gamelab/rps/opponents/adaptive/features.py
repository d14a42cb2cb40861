"""What the prior is told about each move, in terms that hold for three moves and for five."""

import numpy as np

from gamelab.arrays import Floats
from gamelab.rps.opponents.adaptive.context_counts import DEPTH, ContextCounts
from gamelab.rps.opponents.adaptive.payoffs import payoffs

FORM_RATES = np.array([0.2, 0.03])
"""How fast the player's recent score forgets: over about 5 rounds, and about 30."""


class Features:
    def __init__(self, size: int) -> None:
        self.contexts = ContextCounts(size)
        self._payoffs = payoffs(size)
        # Whether one move ties with, beats or loses to another, as three columns.
        self._relations = np.eye(3, dtype=np.float32)[self._payoffs.astype(int) % 3]
        self._names = np.eye(size, 3) - np.eye(size, 3).any(1, keepdims=True) / 3
        self._form = np.zeros(len(FORM_RATES))

    def add(self, player: int, computer: int) -> None:
        self.contexts.add(player, computer)
        self._form += FORM_RATES * (self._payoffs[player, computer] - self._form)

    def describe(self, leanings: Floats) -> Floats:
        """A row for each move, given the contexts' leanings."""
        size, rounds, recent = self.contexts.size, self.contexts.rounds, self.contexts.recent[:-1]
        to_recent = self._relations[:, recent] - np.float32(1 / 3)
        results = self._relations[recent[0::2], recent[1::2]]
        if rounds < DEPTH:
            to_recent[:, 2 * rounds :] = results[rounds:] = 0
        experience = [rounds == 0, 10 / (10 + rounds), 100 / (100 + rounds)]
        shared = np.concatenate([results.ravel(), experience, 2 * self._form])
        parts = (
            leanings,
            self._payoffs @ leanings / 2,  # How each move fares against each leaning.
            to_recent.reshape(size, -1),
            self._names,
            shared[None].repeat(size, 0),
        )
        return np.concatenate(parts, axis=1, dtype=np.float32)
