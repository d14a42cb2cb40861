"""What sort of player a rival is: one whose habits tell all, a sound one, or something between.

Each of their moves is predicted before it is learnt from, by their habits so far and by sound play.
A sort of player is a blend of the two, and Bayes' rule weighs the sorts. It also weighs the chance
that the rival has just changed their style, which grows with every rise in the ante.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.shark.habits import Habits, ordinary
from gamelab.monkeystud.shark.reading import choices_at
from gamelab.monkeystud.solver.sound_play import SoundStep

SOUNDNESS = np.array([0.05, 0.5, 0.9])
"""For each sort, the part of their moves that sound play explains."""
PRIOR = np.array([0.5, 0.3, 0.2])
"""The chance that a stranger is of each sort."""
LEAST_CHANGE, MOST_CHANGE = 0.003, 0.2
"""Bounds on the chance that a rival changes their style between two hands."""
STEEP_RISE = 0.004
"""That chance is the cube of the rise in the ante, measured in this part of all the chips."""


class Verdict(NamedTuple):
    """The chance that a rival is of each sort, or has changed, and what their moves gave away."""

    predictable: float
    shifty: float
    sound: float
    changed: float
    typical: float
    """How many times likelier this hand's moves are from a predictable rival than from a sound or a
    changed one."""
    strayed: float
    """How far the rival strayed from sound play in this hand, as their habits foretold: the chance
    that they moved from one move to another, times the pot."""

    @property
    def kept(self) -> float:
        """The share of what was learnt earlier that still counts. It falls faster than the chance
        of no change, since half of a long record would still outweigh a new style."""
        return (1 - self.changed) ** 5

    @property
    def trust(self) -> float:
        """The part of the rival's moves that their habits explain."""
        return float((1 - SOUNDNESS) @ self[: len(SOUNDNESS)])


class RivalModel:
    """The evidence on one rival, from hands dealt to just the two of us."""

    def __init__(self) -> None:
        self._sorts = PRIOR
        self._ante: int | None = None

    def judge(self, spot: Spot, steps: list[SoundStep], habits: Habits) -> Verdict:
        """On all the evidence, this hand's too. `habits` must not have learnt from it yet."""
        rival = 1 - spot.turn.seat
        holes = odds.unseen(spot.ups, spot.hole)
        if rival in spot.holes:
            holes = np.eye(1, odds.CARDS, spot.holes[rival])[0]
        chances, strayed = np.tile(holes, (len(SOUNDNESS) + 1, 1)), np.zeros(odds.CARDS)
        for turn, move, mix in steps:
            if turn.seat == rival and move is not None and mix is not None:
                by_habit, by_stranger = np.ones((2, odds.CARDS))
                for choice in choices_at(spot, turn, move):
                    by_habit *= habits.likelihood(choice)
                    by_stranger *= ordinary().likelihood(choice)
                chances[:-1] *= by_habit + np.outer(SOUNDNESS, mix[move] - by_habit)
                chances[-1] *= (by_stranger + mix[move]) / 2
                strayed += (turn.pot + turn.to_call) * np.maximum(1 - mix[move] / by_habit, 0)
        likelihoods = chances.sum(axis=1)
        weights = self._prior(spot) * likelihoods
        predictable, shifty, sound, changed = (weights / weights.sum()).tolist()
        if_predictable, _, if_sound, if_changed = likelihoods
        typical = if_predictable / max(if_sound, if_changed)
        mean_stray = strayed @ chances[0] / if_predictable
        return Verdict(predictable, shifty, sound, changed, typical, mean_stray)

    def learn(self, spot: Spot, verdict: Verdict) -> None:
        """Take in the verdict on a hand that is over."""
        self._sorts = np.array(verdict[: len(PRIOR)]) + verdict.changed * PRIOR
        self._ante = spot.ante

    def _prior(self, spot: Spot) -> Floats:
        rise = max(spot.ante - (self._ante or spot.ante), 0) / (STEEP_RISE * sum(spot.stacks))
        change = min(max(rise**3, LEAST_CHANGE), MOST_CHANGE)
        return np.append((1 - change) * self._sorts, change)
