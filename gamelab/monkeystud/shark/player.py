"""The shark itself: a memory of its rivals, and a taste for risk that suits the game.

It plays to win the game, not chips. A player who wins in the long run should not stake everything
on a thin edge, so each chip won counts for a little less than the one before. How much less is its
*caution*. That fades as the antes rise, since they leave less time to wait for a better spot.
"""

import math
import random
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.heads_up import Utility, heads_up, new_hand
from gamelab.monkeystud.shark.multiway import multiway
from gamelab.monkeystud.shark.reading import choices_of, read_ranges, weigh

TRIALS = 300
"""Deals played out for a decision among three or more."""

LEAST_CAUTION, USUAL_CAUTION, MOST_CAUTION = 0.005, 0.05, 0.15
"""The part by which a chip's worth falls for each ante won."""

HANDS_AHEAD = 6
"""Caution is set for the ante of this many hands later, when a stack kept now will be used."""


def appraise(spot: Spot, habits: list[Habits], utility: Utility, trials: int, seed: int) -> Floats:
    """What each move is worth against players with these habits. NaN for an illegal one."""
    ranges, rivals, legal = read_ranges(spot, habits), spot.turn.rivals, spot.turn.moves
    if len(rivals) == 1:
        worth = heads_up(spot, ranges[rivals[0]], habits[rivals[0]], utility)
    else:
        worth = multiway(spot, ranges, habits, utility, trials, seed)
    return np.array([worth[move] if move in legal else np.nan for move in range(3)])


class Shark:
    """`later_ante` foresees the ante HANDS_AHEAD hands on. By default it rises by 1 a hand."""

    def __init__(
        self,
        rng: random.Random,
        later_ante: Callable[[Spot], int] = lambda spot: spot.ante + HANDS_AHEAD,
    ) -> None:
        self._rng = rng
        self._later_ante = later_ante
        self.habits: dict[str, Habits] = defaultdict(Habits)
        self._caution: dict[str, float] = defaultdict(lambda: USUAL_CAUTION)
        """The caution to use against each rival, once the game is down to the two of them."""

    def choose(self, spot: Spot) -> int:
        return max(spot.turn.moves, key=self.appraise(spot).item)

    def appraise(self, spot: Spot, care: float = 1) -> Floats:
        """What each move is worth: the sure gain, in chips, that it would take in exchange.

        `care` is the part of its caution to use.
        """
        habits, rival = [self.habits[player] for player in spot.players], _last_rival(spot)
        caution = USUAL_CAUTION if rival is None else self._caution[rival]
        at_risk = min(spot.stacks[spot.turn.seat], sorted(spot.stacks)[-2])
        utility = _Utility.of(care * caution / self._later_ante(spot), at_risk)
        return utility.chips(appraise(spot, habits, utility, TRIALS, self._rng.getrandbits(31)))

    def learn(self, spot: Spot) -> None:
        """Study a hand that is over."""
        left = odds.unseen(spot.ups, *spot.holes.values())
        for seat, player in enumerate(spot.players):
            if seat == spot.turn.seat:
                continue
            habits, made = self.habits[player], choices_of(spot, seat)
            if seat in spot.holes:
                habits.learn(made, np.eye(1, odds.CARDS, spot.holes[seat])[0])
            else:
                habits.learn(made, weigh(left, made, habits))
        if (rival := _last_rival(spot)) is not None:
            self._reconsider(rival, self._later_ante(spot), sum(spot.stacks))

    def _reconsider(self, rival: str, ante: int, chips: int) -> None:
        """Step towards the caution at which a new hand is worth nothing.

        That is the gambler's-ruin exponent: with it, worth is just the chance of winning the game.
        """
        caution, cap = self._caution[rival], max(3 * ante, chips // 2)
        edge = new_hand(ante, cap, self.habits[rival], _Utility.of(caution / ante, cap)) / ante
        caution *= math.exp(min(max(0.7 * edge, -0.4), 0.4))
        self._caution[rival] = min(max(caution, LEAST_CAUTION), MOST_CAUTION)


def _last_rival(spot: Spot) -> str | None:
    return spot.players[1 - spot.turn.seat] if len(spot.players) == 2 else None


@dataclass(frozen=True)
class _Utility:
    """An exponential utility of chips."""

    rate: float

    @classmethod
    def of(cls, caution_a_chip: float, at_risk: int) -> Self:
        # Beyond this limit, floats could not tell small wins apart beside the worst loss.
        return cls(min(caution_a_chip, 20 / at_risk))

    def __call__(self, chips: Floats) -> Floats:
        return np.asarray(-np.expm1(-self.rate * chips) / self.rate)

    def chips(self, worth: Floats) -> Floats:
        return np.asarray(-np.log(np.maximum(1 - self.rate * worth, 1e-300)) / self.rate)
