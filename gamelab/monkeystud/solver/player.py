"""A player who keeps to sound play, and learns nothing."""

import random

from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.shark.player import Shark
from gamelab.monkeystud.solver.sound_play import SoundPlay


class Solver:
    """Where there is no sound strategy, it plays as the shark does among strangers."""

    def __init__(self, rng: random.Random) -> None:
        self._rng, self._shark = rng, Shark(rng)

    def choose(self, spot: Spot) -> int:
        moves = spot.turn.moves
        if len(spot.turn.live) > 2 or (mix := SoundPlay(spot).mix) is None:
            return self._shark.choose(spot)
        return self._rng.choices(moves, mix[moves, spot.hole].tolist())[0]

    def learn(self, spot: Spot) -> None:
        """A hand that is over changes nothing."""
