"""The one shipped strategy: the first two rounds of a hand dealt to two. Chips are in antes."""

import math
from functools import cache, lru_cache
from importlib import resources

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.rules.hand_state import (
    BET_INDEX,
    CALL_INDEX,
    FIRST_ROUND,
    FOLD_INDEX,
    ladder,
)
from gamelab.monkeystud.solver.boards import RatedBoards, first_kinds, look_at, nearest
from gamelab.monkeystud.solver.tree import NOWHERE, BettingTree, grow

FILE = "strategy.npz"
DEPTHS = (1.5, 2.2, 3, 4.3, 6.2, 9, 13, 19, 27, 47, 81, 243)
"""The shorter stack that each part of the strategy was solved for."""
MOST_RAISES = 5
"""The most raises in a hand of the shipped strategy."""
CLOSE_CALL = 0.01
"""How near to its price the equity of a last call must be for the shipped mix to stand."""

Ups = tuple[tuple[int, ...], ...]
"""The up cards of the two players, in playing order."""


class EarlyRounds:
    """The strategy for one depth of stack: that of the nearest one which allows as many raises."""

    def __init__(self, depth: float) -> None:
        self.depth, self.tree = depth, whole_hand(depth)
        alike = [each for each in DEPTHS if len(_stakes(each)) == len(_stakes(depth))]
        self._solved_for = min(alike, key=lambda each: abs(math.log(each / depth)))

    def mix(self, node: int, ups: Ups, ranges: Floats) -> Floats:
        """How often to make each move at a decision, as [move, hole card]."""
        mix = self._look_up("mixes", node, ups)
        mix /= mix.sum(axis=0)
        if self.tree.after[node, BET_INDEX] == NOWHERE:
            # The price of the last call changes much between depths, so reckon with the real one.
            edge = self._last_call(node, ups, ranges) / (2 * self._called(node))
            mix[CALL_INDEX] = np.where(abs(edge) < CLOSE_CALL, mix[CALL_INDEX], edge > 0)
            mix[FOLD_INDEX] = 1 - mix[CALL_INDEX]
        return mix

    def first_worth(self, node: int, ups: Ups, ranges: Floats) -> Floats:
        """What each [move, hole card] gains over giving up the pot, in the first round."""
        worth = self._look_up("worths", node, ups)
        if self.tree.after[node, BET_INDEX] == NOWHERE:
            worth[CALL_INDEX] = self._last_call(node, ups, ranges)
        return worth

    def _look_up(self, name: str, node: int, ups: Ups) -> Floats:
        """From a shipped table of [decision, move, kind of board, bucket]."""
        table, (boards, kind) = shipped(f"{name} {self._solved_for}"), board(ups)
        buckets = boards.order[0, self.tree.player[node]].argsort()
        return np.array(table[self.tree.decision[node], :, kind][:, buckets], float)

    def _called(self, node: int) -> float:
        """The stake after a call."""
        return float(self.tree.stake[self.tree.after[node, CALL_INDEX]])

    def _last_call(self, node: int, ups: Ups, ranges: Floats) -> Floats:
        """What a call that ends the betting gains over a fold, with each hole card."""
        player, called = self.tree.player[node], self._called(node)
        theirs = ranges[1 - player] * odds.unseen(ups)
        equity = _all_shares(ups[player], ups[1 - player]) @ theirs / (theirs.sum() - theirs)
        worth: Floats = (2 * equity - 1) * called + self.tree.stake[node]
        return worth


def whole_hand(depth: float) -> BettingTree:
    return grow((_stakes(depth),), FIRST_ROUND)


@cache
def shipped(name: str) -> Floats:
    """A table of the file: the `typical` looks of each kind of second-round board, or for a depth
    its `mixes` or its first round's `worths`."""
    with (resources.files(__package__) / FILE).open("rb") as file, np.load(file) as saved:
        table: Floats = saved[name]
        return table


@lru_cache(maxsize=64)  # A hand asks about the same two boards at each of its turns.
def board(ups: Ups) -> tuple[RatedBoards, int]:
    """One board, and its kind."""
    if len(ups[0]) == 1:
        boards = look_at(np.array([ups]), None)
        return boards, first_kinds(boards).item()
    boards = look_at(np.array([ups]), board(tuple(cards[:1] for cards in ups))[0])
    return boards, nearest(boards.looks, shipped("typical")).item()


def _stakes(depth: float) -> tuple[float, ...]:
    return tuple(ladder(1.0, 0.0, float(depth), MOST_RAISES))


_all_shares = lru_cache(maxsize=16)(odds.all_shares)
