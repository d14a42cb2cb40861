"""The shark itself: a memory of its rivals, and a taste for risk that suits the game."""

import random
from collections import defaultdict

import numpy as np

from gamelab.monkeystud import odds
from gamelab.monkeystud.odds import Floats
from gamelab.monkeystud.shark.crowd import crowd
from gamelab.monkeystud.shark.duel import Prize, duel
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.reading import choices_of, read_ranges, weigh
from gamelab.monkeystud.spot import Spot

TRIALS = 300
CAUTION = 100.0
LATER = 10


def appraise(spot: Spot, habits: list[Habits], prize: Prize, trials: int, seed: int) -> Floats:
    """What each move is worth against players with these habits. NaN for an illegal one."""
    ranges, rivals = read_ranges(spot, habits), spot.turn.rivals
    if len(rivals) == 1:
        worth = duel(spot, ranges[rivals[0]], habits[rivals[0]], prize)
    else:
        worth = crowd(spot, ranges, habits, prize, trials, seed)
    return np.array([worth[move] if move in spot.turn.moves else np.nan for move in range(3)])


class Shark:
    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._habits: dict[str, Habits] = defaultdict(Habits)

    def choose(self, spot: Spot) -> int:
        habits = [self._habits[player] for player in spot.players]
        seed = self._rng.getrandbits(31)
        return int(np.nanargmax(appraise(spot, habits, self._prize(spot), TRIALS, seed)))

    def learn(self, spot: Spot) -> None:
        """Study a hand that is over."""
        left = odds.unseen(spot.ups, *spot.holes.values())
        for seat, player in enumerate(spot.players):
            if seat == spot.turn.seat:
                continue
            habits, made = self._habits[player], choices_of(spot, seat)
            if seat in spot.holes:
                habits.learn(made, (np.arange(odds.CARDS) == spot.holes[seat]).astype(float))
            else:
                habits.learn(made, weigh(left, made, habits))

    def _prize(self, spot: Spot) -> Prize:
        caution = CAUTION / (spot.ante + LATER) / 2000
        return lambda chips: -np.expm1(-caution * chips) / caution
