"""The master itself: sound play, tilted to the shark's best reply as far as its guard allows.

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
from gamelab.monkeystud.master.guard import Guard
from gamelab.monkeystud.master.rival_model import RivalModel, Verdict
from gamelab.monkeystud.rules.hand_state import FOLD_INDEX, LAST_ROUND
from gamelab.monkeystud.shark.player import Shark
from gamelab.monkeystud.solver.player import Solver
from gamelab.monkeystud.solver.sound_play import SoundPlay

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
        self._shark, self._solver = Shark(rng, self._antes.later), Solver(rng)
        self._models: dict[str, RivalModel] = defaultdict(RivalModel)
        self._guards: dict[str, Guard] = defaultdict(Guard)

    def choose(self, spot: Spot) -> int:
        if len(spot.players) > 2:
            return self._shark.choose(spot)
        if (mix := self.mix(spot)) is None:
            return self._solver.choose(spot)
        return self._rng.choices(spot.turn.moves, mix.tolist())[0]

    def mix(self, spot: Spot) -> Floats | None:
        """How often to make each legal move in a hand dealt to two, or None after more raises than
        sound play allows for."""
        turn, rival, sound_play = spot.turn, spot.players[1 - spot.turn.seat], SoundPlay(spot)
        if sound_play.mix is None:
            return None
        verdict = self._models[rival].judge(spot, sound_play.steps, self._shark.habits[rival])
        sound, guard = sound_play.mix[:, spot.hole], self._guards[rival]
        allowance = guard.allowance(spot, verdict)
        wanted = self._tilted(spot, sound, verdict) if allowance else sound[turn.moves]
        return guard.limit(turn, sound[turn.moves], wanted, allowance)

    def learn(self, spot: Spot) -> None:
        """Study a hand that is over."""
        if len(spot.players) == 2:
            rival = spot.players[1 - spot.turn.seat]
            model, habits = self._models[rival], self._shark.habits[rival]
            verdict = model.judge(spot, SoundPlay(spot).steps, habits)
            model.learn(spot, verdict)
            habits.fade(verdict.kept)
            self._guards[rival].settle(spot, verdict)
        self._shark.learn(spot)
        self._antes.note(spot)

    def _tilted(self, spot: Spot, sound: Floats, verdict: Verdict) -> Floats:
        """The mix of the legal moves that it would play with no guard."""
        turn, flawed = spot.turn, 1 - verdict.sound
        boldness = BOLDNESS * flawed / max(1 - verdict.predictable, 1e-3) ** 2
        care = min(1, LEAST_CARE + 2 * verdict.predictable)
        scores = np.log(sound + UNSOUND * flawed + 1e-12)
        scores += boldness * self._shark.appraise(spot, care) / turn.pot
        if turn.round == LAST_ROUND:
            scores[FOLD_INDEX] += RESPECT_FOR_BETS * verdict.shifty
        return softmax(scores[turn.moves])
