"""The odds of the player's next move, from the moves so far.

The prior reads people well from the first round. Beside it, learners fit this one player as they
go, from a careful correction of the prior to a quick one that keeps up with second-guessing.
Each counts in proportion to how well it has predicted lately.
"""

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.rps.opponents.adaptive.features import Features
from gamelab.rps.opponents.adaptive.history_matching import HistoryMatcher
from gamelab.rps.opponents.adaptive.payoffs import payoffs
from gamelab.rps.opponents.adaptive.prior import Prior

# For each learner: its rate, its first weight on the prior, and its head start in log-odds.
LEARNERS = ((0.0, 1.0, 4.0), (0.01, 1.0, 1.0), (0.05, 0.0, 0.0), (0.2, 0.0, 0.0))
MEMORY = 0.98
"""The share of a learner's record that is kept after each round."""
CLUE_SCALE = 0.7
"""The size of the other clues beside the prior's score."""
ODDS_FLOOR = 0.02
"""Added to a learner's odds when it is judged, so that one surprise does not ruin it."""


class Habits:
    def __init__(self, size: int, prior: Prior) -> None:
        self._prior = prior
        self._features = Features(size)
        self._matcher = HistoryMatcher(size)
        self.contexts = self._features.contexts
        self._payoffs = payoffs(size)
        self._rates, on_prior, self._head_starts = np.array(LEARNERS, np.float32).T
        self._records = np.zeros_like(self._rates)
        self._clues = self._gather_clues()
        self._weights = np.zeros((len(LEARNERS), self._clues.shape[1]), np.float32)
        self._weights[:, 0] = on_prior
        self._squares = np.ones_like(self._weights)
        self.odds = self._predict()

    def add(self, player: int, computer: int) -> None:
        self._records = MEMORY * self._records + np.log(self._guesses[:, player] + ODDS_FLOOR)
        # One step of RMSProp on each learner's log-likelihood.
        gradients = self._clues[player] - self._guesses @ self._clues
        self._squares = 0.99 * self._squares + gradients**2 + 0.01
        self._weights += self._rates[:, None] * gradients / np.sqrt(self._squares)
        self._features.add(player, computer)
        self._matcher.add(player, computer)
        self._clues = self._gather_clues()
        self.odds = self._predict()

    def _gather_clues(self) -> Floats:
        """A row for each move: what points to it, then what it would beat."""
        leanings = self.contexts.leanings()
        scores = self._prior.scores(self._features.describe(leanings))
        clues = np.concatenate([scores[:, None], leanings, self._matcher.leanings()], axis=1)
        clues[:, 1:] *= CLUE_SCALE
        return np.concatenate([clues, self._payoffs @ clues], axis=1)

    def _predict(self) -> Floats:
        self._guesses = softmax(self._weights @ self._clues.T)
        return softmax(self._records + self._head_starts) @ self._guesses
