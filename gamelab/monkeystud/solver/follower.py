"""Follow a hand between two players, carrying their ranges from each solved part to the next."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import BET_INDEX, FIRST_ROUND, Turn
from gamelab.monkeystud.shark.habits import Habits
from gamelab.monkeystud.shark.reading import choices_at
from gamelab.monkeystud.solver.first_round import first_policy
from gamelab.monkeystud.solver.subgame import WORK, Policy, Subgame
from gamelab.monkeystud.solver.tree import Line

MOST_RAISES = 8
"""The most raises in one subgame. No more are possible with 4,000 chips each and an ante of 1."""

STRAY = 0.03
"""How much of each move is put down to ordinary play, so that no hole card is ever ruled out."""

UNLIKELIEST = 1e-4
"""The least weight of a hole card beside the likeliest. Less would be lost in 32-bit sums."""

SURPRISE = 0.02
"""After a move rarer than this, the solution has barely explored what follows: solve afresh."""

AFRESH = 0.35
"""The part of the usual work that solving afresh gets, since one decision may need both."""

KEPT = 32
"""How many solutions are kept. Each takes a few kilobytes."""

Policies = dict[Line, Policy]


class Reading(NamedTuple):
    policy: Policy
    ranges: Floats
    """[seat, hole card]: the weights carried to this turn. Cards in sight are not taken out."""
    reply: Policy | None
    """The rival's policy if this seat bets, where there is one."""


class Follower:
    """Keeps its latest solutions, so that a hand's later turns cost only what is new."""

    def __init__(self) -> None:
        self._stranger = Habits()
        self._solved: dict[object, Policies] = {}

    def read(self, spot: Spot) -> Generator[None, None, Reading | None]:
        """Work out the policy for this turn, if there is one, and the ranges that it rests on.

        It uses only what everyone has seen, never this seat's own hole card.
        """
        if len(spot.turn.live) > 2 or len(spot.turn.moves) == 1:
            return None
        ranges = np.ones((len(spot.players), odds.CARDS))
        policies: Policies = {}
        line: Line = ()
        round, work, policy = FIRST_ROUND, WORK, None
        for turn, move in [*spot.moves, (spot.turn, None)]:
            if turn.round > round:
                round, work, policies = turn.round, WORK, {}
            if len(turn.live) > 2 or len(turn.moves) == 1:
                policy = None
            elif round == FIRST_ROUND:
                policy = first_policy(spot, turn)
            else:
                if line not in policies or policies[line].moves != turn.moves:
                    policies = yield from self._solve(spot, turn, ranges, work)
                    line, work = (), AFRESH * WORK
                policy = policies[line]
            if move is None:
                break

            chance = self._ordinary_chance(spot, turn, move)
            if policy is not None:
                holes = ranges[turn.seat] * odds.unseen(spot.showing(round))
                if policy.mix[move] @ holes < SURPRISE * holes.sum():
                    policies = {}
                line, chance = (*line, move), (1 - STRAY) * policy.mix[move] + STRAY * chance
            holes = ranges[turn.seat] * chance
            ranges[turn.seat] = np.maximum(holes / holes.max(), UNLIKELIEST)
        if policy is None:
            return None
        if round == FIRST_ROUND and spot.turn.to_raise:
            return Reading(policy, ranges, first_policy(spot, spot.turn.after_bet()))
        return Reading(policy, ranges, policies.get((*line, BET_INDEX)))

    def _ordinary_chance(self, spot: Spot, turn: Turn, move: int) -> Floats:
        chance = np.ones(odds.CARDS)
        for choice in choices_at(spot, turn, move):
            chance *= self._stranger.likelihood(choice)
        return chance

    def _solve(
        self, spot: Spot, turn: Turn, ranges: Floats, work: float
    ) -> Generator[None, None, Policies]:
        showing, both = spot.showing(turn.round), ranges[list(turn.live)]
        key = (turn, spot.ante, str(showing), both.tobytes())
        policies = self._solved.get(key)
        if policies is None:
            subgame = subgame_at(spot, turn, both)
            yield from subgame.solve(work)
            policies = subgame.policies()
            # Replaced whole, as a cancelled job may still be running beside its successor.
            self._solved = dict([*self._solved.items(), (key, policies)][-KEPT:])
        return policies


def subgame_at(spot: Spot, turn: Turn, ranges: Floats) -> Subgame:
    """The rest of the hand from a turn at which two players are left, with these ranges."""
    showing = spot.showing(turn.round)
    # What folded players left in the pot is played for as if each of the two had put in half.
    stakes = [(stake + turn.dead / 2) / spot.ante for stake in turn.stakes(MOST_RAISES)]
    ups, unseen = [showing[seat] for seat in turn.live], odds.unseen(showing).nonzero()[0].tolist()
    return Subgame(ups, unseen, ranges, stakes, turn.position, turn.to_call > 0)
