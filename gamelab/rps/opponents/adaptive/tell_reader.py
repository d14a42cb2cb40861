"""Tells as evidence, whose meaning and weight are learned for each player.

A sign is read by looking back at the rounds when it looked as it does now: a move that came up
more often there than the habits expected is made likelier. So it may mean anything for this
player. Each reading then competes with ignoring the tells, on how well it would have predicted the
recent rounds, and earns nothing by repeating what the habits already know.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.rps.match.tells import SIGNS, Tells
from gamelab.rps.opponents.signs import Split, best_split
from gamelab.rps.rules import THREE

WINDOW = 400
"""How many rounds with tells are kept."""
LIKENESS = 0.4
"""How near two looks must be to count as alike, in this player's standard deviations."""
SMOOTHING = 1.0
"""Imagined throws of each move, so that one sighting proves little."""
MEMORY = 0.99
"""The share of a reading's record that is kept after each round."""
HANDICAPS = (3.0, 4.0)
"""The log-odds that a reading starts behind ignoring the tells: beside the habits, and alone."""

# The readings: each sign, the classic level's fixed leaning, and the signs together. Each comes
# twice, as a correction to the habits and in place of them. The last of all ignores the tells.
_FIXED, _TOGETHER = len(SIGNS), len(SIGNS) + 1
_KINDS = len(SIGNS) + 2
_READINGS = 2 * _KINDS + 1


class Sighting(NamedTuple):
    """Which side of its split a sign is on now, and how often each move was thrown on each side."""

    split: Split
    is_high: bool
    alike: list[int]
    unlike: list[int]


class TellReader:
    def __init__(self, size: int) -> None:
        self._size = size
        self._rounds = 0
        self._looks = np.zeros((len(SIGNS), WINDOW), np.float32)
        self._seen = np.zeros_like(self._looks)
        self._thrown = np.zeros((WINDOW, size), np.float32)
        self._expected = np.zeros_like(self._thrown)
        self._records = np.zeros(_READINGS)
        self._handicaps = np.repeat([*HANDICAPS, 0], [_KINDS, _KINDS, 1])
        self._uses_habits = np.repeat([1, 0, 1], [_KINDS, _KINDS, 1])[:, None]

    def weigh(self, tells: Tells, habits: Floats) -> tuple[Floats, Floats | None]:
        """The odds, moved by the tells as far as they have earned it; and the tells' own view."""
        if tells == Tells():
            return habits, None
        lifts = self._lifts(tells)
        return self._blend(self._readings(lifts, habits)), self._blend(softmax(lifts))

    def learn(self, tells: Tells, habits: Floats, player: int) -> Floats:
        """Take in a round. Returns the odds that `weigh` gave before it."""
        if tells == Tells():
            return habits
        readings = self._readings(self._lifts(tells), habits)
        odds = self._blend(readings)
        self._records = MEMORY * self._records + np.log(readings[:, player] / habits[player])
        slot = self._rounds % WINDOW
        self._looks[:, slot], self._seen[:, slot] = _look(tells)
        self._thrown[slot] = np.arange(self._size) == player
        self._expected[slot] = habits
        self._rounds += 1
        return odds

    def sightings(self, tells: Tells) -> list[Sighting]:
        """The evidence behind each sign that is in view and has a record near the best."""
        look, seen = _look(tells)
        records = np.where(seen, self._sign_records().max(0), -np.inf)
        found = []
        for place in np.flatnonzero(seen * (records >= min(records.max() / 2, records.max() - 1))):
            kept = self._seen[place] > 0
            levels, thrown = self._looks[place, kept], self._thrown[kept]
            if split := best_split(SIGNS[place], levels, thrown):
                is_high = bool(look[place] > split.cut)
                same = (levels > split.cut) == is_high
                alike, unlike = (thrown[side].sum(0).astype(int).tolist() for side in (same, ~same))
                found.append(Sighting(split, is_high, alike, unlike))
        return found

    def _blend(self, readings: Floats) -> Floats:
        return softmax(self._records - self._handicaps) @ readings

    def _readings(self, lifts: Floats, habits: Floats) -> Floats:
        return softmax(lifts + self._uses_habits * np.log(habits))

    def _lifts(self, tells: Tells) -> Floats:
        """For each reading, the logarithm of how much likelier it makes each move."""
        likeness = self._likeness(tells)
        expected = np.empty((2, len(SIGNS), self._size))
        expected[0] = likeness @ self._expected
        expected[1] = likeness.sum(1, keepdims=True) / self._size
        lifts = np.zeros((2, _KINDS, self._size))
        lifts[:, :_FIXED] = np.log((likeness @ self._thrown + SMOOTHING) / (expected + SMOOTHING))
        if tells.weights is not None:
            softened = 0.25 + 0.75 * len(THREE) * np.array(tells.weights)
            lifts[:, _FIXED, : len(THREE)] = np.log(softened)
        # From 0 to 1: a sign joins the others once its own record is good.
        earned = (1 + np.tanh((self._sign_records() - 1) / 2)) / 2
        lifts[:, _TOGETHER] = (earned[..., None] * lifts[:, :_FIXED]).sum(1)
        return np.vstack([*lifts, np.zeros(self._size)])

    def _sign_records(self) -> Floats:
        return self._records[:-1].reshape(2, _KINDS)[:, :_FIXED]

    def _likeness(self, tells: Tells) -> Floats:
        """For each sign, from 0 to 1, how much each kept round looked like this one."""
        look, seen = _look(tells)
        rounds = self._seen.sum(1) + 1e-6
        variance = (self._looks**2).sum(1) / rounds - (self._looks.sum(1) / rounds) ** 2
        reach = 2 * LIKENESS**2 * np.maximum(variance, 1e-5)
        distances = (self._looks - look[:, None]) ** 2 / reach[:, None]
        likeness: Floats = np.exp(-np.minimum(distances, 30)) * self._seen * seen[:, None]
        return likeness


def _look(tells: Tells) -> tuple[Floats, Floats]:
    """Each sign's value, and 1 where it was seen."""
    values = tells[: len(SIGNS)]
    return (
        np.array([value or 0 for value in values], np.float32),
        np.array([value is not None for value in values], np.float32),
    )
