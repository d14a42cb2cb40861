"""What sort of player a rival is: one whose habits tell all, a sound one, or something between.

Each of their moves is predicted twice before it is learnt from: by their habits so far, and by
sound play. A sort of player is a blend of the two, and Bayes' rule weighs the sorts.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.master.strategy import SoundStep
from gamelab.monkeystud.shark.habits import FADE, Habits
from gamelab.monkeystud.shark.reading import choices_at

SOUNDNESS = np.array([0.05, 0.5, 0.9])
"""For each sort, the part of their moves that sound play explains."""

PRIOR = np.array([0.5, 0.3, 0.2])
"""The chance that a stranger is of each sort."""


class Sorts(NamedTuple):
    """The chance that a rival is of each."""

    predictable: float
    shifty: float
    sound: float


class RivalModel:
    """The evidence on one rival, from hands dealt to just the two of us."""

    def __init__(self) -> None:
        self._evidence = np.zeros(len(SOUNDNESS))

    def sorts(self, spot: Spot, steps: list[SoundStep], habits: Habits) -> Sorts:
        """On all the evidence, that of this unfinished hand too."""
        evidence = self._evidence + _evidence(spot, steps, habits)
        return Sorts(*softmax(np.log(PRIOR) + evidence).tolist())

    def learn(self, spot: Spot, steps: list[SoundStep], habits: Habits) -> None:
        """Take in a hand that is over, before `habits` has."""
        self._evidence = FADE * self._evidence + _evidence(spot, steps, habits)


def _evidence(spot: Spot, steps: list[SoundStep], habits: Habits) -> Floats:
    """The logarithm of the chance of the rival's moves in one hand, for each sort."""
    rival = 1 - spot.turn.seat
    holes = odds.unseen(spot.ups, spot.hole)
    if rival in spot.holes:
        holes = np.eye(odds.CARDS)[spot.holes[rival]]
    chances = np.tile(holes, (len(SOUNDNESS), 1))
    for turn, move, mix in steps:
        if turn.seat == rival and move is not None and mix is not None:
            made = choices_at(spot, turn, move)
            by_habit = np.prod([habits.likelihood(choice) for choice in made], axis=0)
            chances *= by_habit + np.outer(SOUNDNESS, mix[move] - by_habit)
    evidence: Floats = np.log(chances.sum(axis=1))
    return evidence
