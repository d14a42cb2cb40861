"""How one player bets, learnt from their moves even when their hole card stays hidden.

Every move is made of yes-or-no choices: to bet or check, to stay or fold, to raise or call. In each
round and setting, the chance of a yes follows one of a family of curves over the player's strength.
We keep the evidence for every curve. Settings lend each other evidence, so that a few hands unmask
a player who is always the same, and more hands show where one is not.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.abstraction import BANDS
from gamelab.monkeystud.rules.hand_state import BET_INDEX, FOLD_INDEX, Turn

BETS, STAYS, RAISES = range(3)
SETTINGS = 4
FULL_PRICE = 1 / 3
"""The price of calling a bet of the whole pot: the share of the new pot that the call is."""

FADE = 0.995
"""The share of the evidence that is kept after each hand, since players change."""

LENT = 0.5
"""The weight of evidence from another setting."""

APART = 0.1
"""The chance that a setting has nothing in common with the others."""

_USUAL = np.array([(0.6, 0.55, 0.7, 0.65), (0.4, 0.5, 0.6, 0.7), (0.72, 0.8, 0.86, 0.9)])
"""The strength from which a sensible player says yes, by [choice, setting]."""


class Choice(NamedTuple):
    """A yes or no that a player was seen to give."""

    where: tuple[int, int, int]
    """Round, choice and setting."""
    bands: Ints
    """The player's strength with each hole card."""
    yes: bool


def setting(raises: int, first_to_act: bool, owes: bool) -> int:
    """Which of four settings a choice is made in. Facing a bet, that is the number of raises.
    Otherwise it is whether there have been any, and whether someone has checked."""
    if owes:
        return min(raises, SETTINGS) - 1
    return (2 if raises else 0) + (0 if first_to_act else 1)


def tempting(price: float) -> int:
    """How many bands stronger a player acts when a call is cheaper than usual."""
    return max(0, round((FULL_PRICE - price) * BANDS))


def choices(turn: Turn, move: int, bands: Ints) -> list[Choice]:
    """What a move says of its player. One that was forced says nothing."""
    owes = turn.to_call > 0
    where = setting(turn.raises, turn.position == 0, owes)
    made = []
    if owes:
        tempted = np.minimum(bands + tempting(turn.price), BANDS - 1)
        made.append(Choice((turn.round, STAYS, where), tempted, move != FOLD_INDEX))
    if turn.to_raise and move != FOLD_INDEX:
        made.append(Choice((turn.round, RAISES if owes else BETS, where), bands, move == BET_INDEX))
    return made


class Habits:
    """One player's habits. They start as a stranger's: probably sensible, possibly anything."""

    def __init__(self) -> None:
        self._curves, self._prior = _family()
        self._evidence = np.zeros((3, *self._prior.shape), np.float32)
        self.chances = self._expect()
        """The chance of a yes, by [round, choice, setting, band of strength]."""

    def likelihood(self, choice: Choice) -> Floats:
        """The chance of this choice with each hole card."""
        yes: Floats = self.chances[choice.where][choice.bands]
        return yes if choice.yes else 1 - yes

    def learn(self, made: Sequence[Choice], holes: Floats) -> None:
        """Take in one hand's choices. `holes` is what the player may have held, given them all."""
        if not made:
            return
        self._evidence *= FADE
        for choice in made:
            before = np.bincount(choice.bands, holes / self.likelihood(choice), BANDS)
            yes = self._curves @ (before / before.sum())
            self._evidence[choice.where] += np.log(yes if choice.yes else 1 - yes)
        self.chances = self._expect()

    def fade(self, kept: float) -> None:
        """Keep only this share of the evidence so far."""
        self._evidence *= kept
        self.chances = self._expect()

    def _expect(self) -> Floats:
        elsewhere = self._evidence.sum(axis=(0, 2), keepdims=True) - self._evidence
        prior = (1 - APART) * _updated(self._prior, LENT * elsewhere) + APART * self._prior
        return _updated(prior, self._evidence) @ self._curves


@cache
def ordinary() -> Habits:
    """The habits of a player of whom nothing is known. They are shared, so must never learn."""
    return Habits()


def _updated(prior: Floats, evidence: Floats) -> Floats:
    weights: Floats = prior * np.exp(np.maximum(evidence - evidence.max(-1, keepdims=True), -50))
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


@cache
def _family() -> tuple[Floats, Floats]:
    """The chance of a yes by [curve, band], and a stranger's prior by [choice, setting, curve]."""
    strength = (np.arange(BANDS) + 0.5) / BANDS
    curves, priors = [], []

    def add(curve: Floats, prior: Floats | float) -> None:
        curves.append(curve)
        priors.append(np.broadcast_to(prior, _USUAL.shape))

    # Players who ignore their cards.
    for rate in (0.005, 0.1, 0.2, 0.33, 0.5, 0.67, 0.85, 0.995):
        add(np.full(BANDS, rate), 0.06 if rate in (0.005, 0.995) else 0.02)
    # Players with a threshold, who sometimes say yes below it, or no above it.
    thresholds = (0.2, 0.3, 0.38, 0.46, 0.53, 0.6, 0.68, 0.76, 0.84, 0.92)
    lows = {0.005: 0.2, 0.1: 0.12, 0.25: 0.06, 0.5: 0.02}
    highs = {0.995: 0.45, 0.7: 0.15, 0.35: 0.04}
    for threshold, low, high in product(thresholds, lows, highs):
        if high > low:
            near = np.exp(-(((threshold - _USUAL) / 0.14) ** 2) / 2) + 0.03
            rise = 1 / (1 + np.exp((threshold - strength) / 0.03))
            add(low + (high - low) * rise, near * lows[low] * highs[high])
    # Players who bluff with their very worst hands, and trappers who check their best.
    for threshold, strong in product((0.6, 0.8), (0.995, 0.3)):
        add(np.select([strength < 0.25, strength > threshold], [0.5, strong], 0.05), 0.01)

    prior = np.stack(priors, axis=-1)
    return np.array(curves), (prior / prior.sum(axis=-1, keepdims=True)).astype(np.float32)
