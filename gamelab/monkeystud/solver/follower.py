"""Sound play at one turn, with what each move is worth against a sound rival."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.odds import CARDS, unseen
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import BET_INDEX, FIRST_ROUND
from gamelab.monkeystud.solver import second_round
from gamelab.monkeystud.solver.last_round import LastRound
from gamelab.monkeystud.solver.second_round import SOUND, Line, others
from gamelab.monkeystud.solver.sound_play import SoundPlay
from gamelab.monkeystud.solver.strategy import EarlyRounds, Ups

ITERATIONS = 40
"""For each last round behind a second-round worth. Values settle long before mixes do."""
KEPT = 32
"""How many readings are kept. Each takes a few kilobytes."""

Values = dict[int, Floats]
"""By node, the counterfactual value of each [player, hole card]."""


class Policy(NamedTuple):
    """One decision, as [move, hole card]."""

    mix: Floats
    worth: Floats
    """Antes gained over giving up the pot, with sound play afterwards. NaN for an illegal move."""

    @property
    def moves(self) -> list[int]:
        return [move for move, worth in enumerate(self.worth) if not np.isnan(worth).all()]


class Reading(NamedTuple):
    policy: Policy
    ranges: Floats
    """[seat, hole card]: the weights carried to this turn. Cards in sight are not taken out."""
    reply: Policy | None
    """The rival's policy if this seat bets, where there is one."""


class Follower:
    """Keeps its latest readings, since each serves every hole card."""

    def __init__(self) -> None:
        self._read: dict[str, Reading | None] = {}

    def read(self, spot: Spot) -> Generator[None, None, Reading | None]:
        """Work out the policy for this turn, if there is one, and the ranges that it rests on.

        It uses only what everyone has seen, never this seat's own hole card.
        """
        key, known = repr((spot.ante, spot.ups, spot.moves, spot.turn)), self._read
        if key in known:
            return known[key]
        reading = yield from _read(spot)
        # Replaced whole, as a cancelled job may still be running beside its successor.
        self._read = dict([*self._read.items(), (key, reading)][-KEPT:])
        return reading


def _read(spot: Spot) -> Generator[None, None, Reading | None]:
    sound, turn = SoundPlay(spot), spot.turn
    strategy, node, ups = sound.strategy, sound.node, sound.ups(turn)
    if strategy is None or sound.mix is None or list(strategy.tree.moves(node)) != turn.moves:
        return None
    ranges = sound.ranges[list(turn.live)]
    now = Line(ranges * unseen(spot.ups), ranges)
    values: Values = {}
    if isinstance(strategy, LastRound):
        values = dict(enumerate(strategy.values([node], now.reach[None])))
    elif turn.round > FIRST_ROUND:
        found = yield from second_round.values(strategy, ups, {node: now}, ITERATIONS)
        values = {each: both[SOUND] for each, both in found.items()}
    mine, reply = _policy(strategy, node, ups, now, values), None
    if turn.to_raise:
        after_a_bet = now.after(turn.position, mine.mix[BET_INDEX])
        reply = _policy(strategy, strategy.tree.moves(node)[BET_INDEX], ups, after_a_bet, values)
    return Reading(mine, sound.ranges, reply)


def _policy(
    strategy: EarlyRounds | LastRound, node: int, ups: Ups, line: Line, values: Values
) -> Policy:
    """With no `values`, the worths are those that were shipped for the first round."""
    tree, worth = strategy.tree, np.full((3, CARDS), np.nan)
    player, moves = tree.player[node], tree.moves(node)
    if isinstance(strategy, EarlyRounds) and not values:
        worth[list(moves)] = strategy.first_worth(node, ups, line.ranges)[list(moves)]
    else:
        rivals = np.maximum(others(line.reach[1 - player]), 1e-30)
        for move, after in moves.items():
            worth[move] = values[after][player] / rivals + tree.stake[node]
    if isinstance(strategy, LastRound):
        return Policy(strategy.mix(node), worth)
    return Policy(strategy.mix(node, ups, line.ranges), worth)
