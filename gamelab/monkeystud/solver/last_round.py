"""The subgame solver: the last round between two players, on the real cards, by CFR+."""

from collections.abc import Sequence

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.odds import CARDS, grades, unseen
from gamelab.monkeystud.rules.hand_state import CALL_INDEX, LAST_ROUND
from gamelab.monkeystud.solver.cfr import TINY, Deals, Tables, evaluate, learn
from gamelab.monkeystud.solver.tree import grow

ITERATIONS = 150
"""Work is bounded, and no clock is read, so a seed repeats a game."""
MOST_RAISES = 8
"""No more are possible with 4,000 chips each and an ante of 1."""


class LastRound:
    """A board, solved once for each of some `ladders`: the stake, and what each bet makes it.

    `ranges` are [ladder, player, hole card], and need not leave out the cards in sight.
    """

    def __init__(
        self,
        ups: Sequence[Sequence[int]],
        ladders: tuple[tuple[float, ...], ...],
        ranges: Floats,
        iterations: int = ITERATIONS,
    ) -> None:
        self.tree = grow(ladders, LAST_ROUND)
        self._unseen = unseen(ups)
        self._deal = _deal(ups, self._unseen)
        ranges = ranges * self._unseen
        ranges /= ranges.sum(axis=-1, keepdims=True)
        decisions = self.tree.decisions()
        tables = Tables.empty(1, decisions, decisions, 0)
        weights = np.arange(1, iterations + 1, dtype=np.float32)
        learn(self.tree, tables, self._deal, ranges.astype(np.float32, order="C"), weights, 0.0)
        self._average = tables.average

    def mix(self, node: int) -> Floats:
        """How often to make each move at a decision, as [move, hole card]."""
        played = self._average[0, self.tree.decision[node]].astype(float)
        played[CALL_INDEX] = np.maximum(played[CALL_INDEX], TINY)
        mix: Floats = played / played.sum(axis=0)
        return mix

    def values(self, starts: Sequence[int], reach: Floats, best_response: bool = False) -> Floats:
        """Counterfactual values by [node, player, hole card], given the players' `reach` at each of
        some `starts`. With `best_response`, they are those of the best reply to this solution."""
        tree = self.tree._replace(roots=np.array(starts))
        reach = (reach * self._unseen).astype(np.float32, order="C")
        values: Floats = evaluate(tree, self._average, self._deal, reach, best_response)
        return values * self._unseen


def _deal(ups: Sequence[Sequence[int]], left: Floats) -> Deals:
    """One board, with a bucket for each hole card."""
    first, second = (grades()[tuple(cards)].astype(np.float32) for cards in ups)
    leads = np.sign(first - second[:, None])
    np.fill_diagonal(leads, 0)
    shape = 1, LAST_ROUND + 1, 2, CARDS
    same = np.full(shape, np.arange(CARDS), np.uint8)
    kinds, showdowns = np.zeros(shape[:2], np.int64), np.array([[leads, -leads.T]])
    return Deals(kinds, same, same, same, np.full(shape, left, np.float32), showdowns)
