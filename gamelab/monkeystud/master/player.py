"""The master itself: sound play, tilted to the shark's best reply as far as a rival has earned.

Each move starts with the chance that sound play gives it, and that grows exponentially with what
the shark thinks it is worth. So a move that sound play makes now and then needs little excuse, and
one that it never makes needs a large gain or a rival who is well understood.
"""

import random
from collections import defaultdict

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.master.antes import Antes
from gamelab.monkeystud.master.rival_model import RivalModel
from gamelab.monkeystud.master.strategy import SoundPlay
from gamelab.monkeystud.rules.hand_state import FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.shark.player import Shark

BOLDNESS = 4
"""Against a shifty rival, what a move worth one pot more gains in the logarithm of its odds.
It falls to nothing against a sound one, and soars against a predictable one."""

UNSOUND = 0.002
"""The chance that a move starts with if sound play never makes it."""

RESPECT_FOR_BETS = 3
"""Added to the log-odds of folding in the last round. Sound play calls there only because a sound
rival bluffs just enough, and few others do."""

LEAST_CARE = 0.15
"""The part of the shark's caution that is kept against a rival who is not predictable. The edge
over such a rival is thin, so there is little to wait for."""


class Master:
    def __init__(self, rng: random.Random) -> None:
        self._rng, self._antes = rng, Antes()
        self._shark = Shark(rng, self._antes.later)
        self._models: dict[str, RivalModel] = defaultdict(RivalModel)

    def choose(self, spot: Spot) -> int:
        if len(spot.players) > 2:
            return self._shark.choose(spot)
        return self._rng.choices(spot.turn.moves, self.mix(spot).tolist())[0]

    def mix(self, spot: Spot) -> Floats:
        """How often to make each legal move, in a hand dealt to two."""
        turn, rival, sound = spot.turn, spot.players[1 - spot.turn.seat], SoundPlay(spot)
        sorts = self._models[rival].sorts(spot, sound.steps, self._shark.habits[rival])
        flawed = 1 - sorts.sound
        boldness = BOLDNESS * flawed / max(1 - sorts.predictable, 1e-3) ** 2
        care = min(1, LEAST_CARE + 2 * sorts.predictable)
        scores = np.log(sound.mix() + UNSOUND * flawed + 1e-12)
        scores += boldness * self._shark.appraise(spot, care) / turn.pot
        if turn.round == LAST_ROUND:
            scores[FOLD_INDEX] += RESPECT_FOR_BETS * sorts.shifty
        return softmax(scores[turn.moves])

    def learn(self, spot: Spot) -> None:
        """Study a hand that is over."""
        if len(spot.players) == 2:
            rival = spot.players[1 - spot.turn.seat]
            self._models[rival].learn(spot, SoundPlay(spot).steps, self._shark.habits[rival])
        self._shark.learn(spot)
        self._antes.note(spot)
