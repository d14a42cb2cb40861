"""Sound play: the shipped strategy in a hand dealt to two, and then the last round solved afresh.

A hand dealt to more has a sound strategy only in a last round that just two of them reach.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.odds import CARDS, unseen
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import FIRST_ROUND, LAST_ROUND, Turn
from gamelab.monkeystud.shark.habits import ordinary
from gamelab.monkeystud.shark.reading import choices_at
from gamelab.monkeystud.solver.last_round import MOST_RAISES, LastRound
from gamelab.monkeystud.solver.strategy import EarlyRounds, Ups
from gamelab.monkeystud.solver.tree import DEAL, DECISION

STRAY = 0.05
"""Added to the chance of each move in a range, so that no hole card is ever ruled out."""


class SoundStep(NamedTuple):
    """A decision of any player, as sound play sees it."""

    turn: Turn
    move: int | None
    """The move that was made, or None if it is still to be made."""
    mix: Floats | None
    """[move, hole card], or None where there is no sound strategy."""


class SoundPlay:
    """Follows one hand up to its latest turn, using only what every player has seen."""

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self.ranges: Floats = np.ones((len(spot.players), CARDS))
        """[seat, hole card], for sound players who have bet this way."""
        self.steps: list[SoundStep] = []
        self.strategy: EarlyRounds | LastRound | None = None
        self.node = 0
        """The latest turn's place in the tree of the `strategy`."""
        if len(spot.players) == 2 and min(spot.stacks) > spot.ante:
            self._adopt(EarlyRounds(min(spot.stacks) / spot.ante))
        round = FIRST_ROUND
        for turn, move in spot.moves if spot.over else [*spot.moves, (spot.turn, None)]:
            opens_the_last_round, round = turn.round == LAST_ROUND > round, turn.round
            if len(turn.moves) == 1:
                continue  # Someone is all in.
            if opens_the_last_round and len(turn.live) == 2:
                self._adopt(self._solve(turn))
            step = SoundStep(turn, move, self._mix_at(turn))
            self.steps.append(step)
            if move is not None:
                self._follow(step, move)

    @property
    def mix(self) -> Floats | None:
        """How often to make each [move, hole card] now, if there is a sound strategy here."""
        return self.steps[-1].mix if self.steps and self.steps[-1].move is None else None

    def ups(self, turn: Turn) -> Ups:
        showing = self._spot.showing(turn.round)
        return tuple(tuple(showing[seat]) for seat in turn.live)

    def _adopt(self, strategy: EarlyRounds | LastRound) -> None:
        self.strategy, self.node = strategy, int(strategy.tree.roots[0])

    def _solve(self, turn: Turn) -> LastRound:
        # What folded players left in the pot is played for as if each of the two had put in half.
        stakes = [(stake + turn.dead / 2) / self._spot.ante for stake in turn.stakes(MOST_RAISES)]
        ranges = self.ranges[list(turn.live)] * unseen(self._spot.ups)
        return _last_round(self.ups(turn), tuple(stakes), ranges.tobytes())

    def _mix_at(self, turn: Turn) -> Floats | None:
        if self.strategy is None or self.strategy.tree.kind[self.node] != DECISION:
            return None
        if isinstance(self.strategy, LastRound):
            return self.strategy.mix(self.node)
        return self.strategy.mix(self.node, self.ups(turn), self.ranges)

    def _follow(self, step: SoundStep, move: int) -> None:
        if self.strategy is None or step.mix is None:
            for choice in choices_at(self._spot, step.turn, move):
                self.ranges[step.turn.seat] *= ordinary().likelihood(choice)
            return
        self.ranges = narrowed(self.ranges, step.turn.seat, step.mix[move])
        tree = self.strategy.tree
        after = int(tree.after[self.node, move])
        self.node = after + 1 if tree.kind[after] == DEAL else after


def narrowed(ranges: Floats, player: int, chance: Floats, stray: float = STRAY) -> Floats:
    """The ranges after a move that a player makes with this `chance` for each hole card."""
    ranges = ranges.copy()
    ranges[player] *= chance + stray
    return ranges


@lru_cache(maxsize=16)  # A hand asks for the same solution at each of its turns.
def _last_round(ups: Ups, stakes: tuple[float, ...], ranges: bytes) -> LastRound:
    return LastRound(ups, (stakes,), np.frombuffer(ranges).reshape(1, 2, CARDS))
