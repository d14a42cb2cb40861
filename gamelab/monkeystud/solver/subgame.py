"""Solve the rest of a hand from the second or last round, with no abstraction.

The method is discounted CFR with alternating updates and regrets floored at zero (α = 1.5, γ = 4).
"""

import math
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, grades
from gamelab.monkeystud.solver.cfr import Boards, Tables, sweep
from gamelab.monkeystud.solver.tree import Line, grow

TARGET = {2: 0.005, 3: 0.001}
"""Exploitability at which to stop, in antes a hand, by how many up cards each player has."""

WORK = 4e8
"""The most rows × holdings × iterations. Work is bounded, not time, so a seed repeats anywhere."""

MOST_ITERATIONS = 6000
"""Bounds the last round, whose iterations take microseconds."""

_BLOCK = 36
"""Boards that a kernel takes at a time."""


class Policy(NamedTuple):
    """One decision, as [move, hole card]."""

    mix: Floats
    worth: Floats
    """Antes gained over giving up the pot, with best play afterwards. NaN for an illegal move."""

    @property
    def moves(self) -> list[int]:
        return [move for move, worth in enumerate(self.worth) if not np.isnan(worth).all()]


class Subgame:
    """Two players with these `ups`, and `ranges` over the cards that nobody has seen.

    The first player acts first in each round; `player` acts now. `stakes` are half of the pot, in
    antes: now, and after each further bet. If `player` owes chips, the first bet has been made.
    """

    def __init__(
        self,
        ups: Sequence[Sequence[int]],
        unseen: Sequence[int],
        ranges: Floats,
        stakes: Sequence[float],
        player: int = 0,
        owes: bool = False,
    ) -> None:
        self.iterations = 0
        self._unseen = list(unseen)
        self._target = TARGET[len(ups[0])]
        self._tree = grow(stakes, player, owes, last_round=len(ups[0]) == 3)
        self._boards = _boards(ups, np.array(unseen))
        ranges = ranges[:, self._unseen]
        self._ranges = (ranges / ranges.sum(axis=1, keepdims=True)).astype(np.float32, order="C")
        blocks, holdings = self._boards.possible.shape
        now, later = (self._tree.now.rows, len(unseen)), (blocks, self._tree.later.rows, holdings)
        self._tables = Tables(*(np.zeros(shape, np.float32) for shape in (now, now, later, later)))

    def solve(self, work: float = WORK) -> Iterator[None]:
        """Iterate until the target is met or the work is spent. Stop at any yield to cancel."""
        most = min(work // self._tables.later_regret.size, MOST_ITERATIONS)
        check_at, pause_every = 30, 1 if self._boards.chance < 1 else 200
        while self.iterations < most:
            self.iterate()
            if self.iterations % pause_every == 0:
                yield
            if self.iterations == check_at:
                if self.exploitability() <= self._target:
                    return
                check_at += check_at // 3

    def iterate(self) -> None:
        grown = self.iterations**1.5
        self.iterations += 1
        for hero in (0, 1):
            self._sweep(hero, grown / (grown + 1), float(self.iterations**4))

    def best_response(self, player: int) -> float:
        """The most that a player can win from the other's average strategy, in antes a hand."""
        ranges = self._ranges.astype(np.float64)
        different_cards = 1 - ranges[0] @ ranges[1]
        return float(self._sweep(player)[0][player] @ ranges[player] / different_cards)

    def exploitability(self) -> float:
        """What a best response wins, in antes a hand, when it plays each seat in turn."""
        return (self.best_response(0) + self.best_response(1)) / 2

    def policies(self) -> dict[Line, Policy]:
        """The average strategy for each decision of this round."""
        sweeps = self._sweep(0), self._sweep(1)
        policies = {}
        for line, decision in self._tree.decisions.items():
            value, reach = sweeps[decision.player]
            rows = decision.row + np.array(decision.moves)
            rival = reach[decision.rival_row].astype(np.float64)
            worth = value[rows] / np.maximum(rival.sum() - rival, 1e-30) + decision.stake
            played = self._tables.average[rows].astype(np.float64)
            # A hand that the strategy never brings here still needs a move: its best one.
            played += 1e-12 * (worth == worth.max(axis=0))
            policy = Policy(np.zeros((3, CARDS)), np.full((3, CARDS), np.nan))
            cells = np.ix_(decision.moves, self._unseen)
            policy.mix[cells], policy.worth[cells] = played / played.sum(axis=0), worth
            policies[line] = policy
        return policies

    def _sweep(
        self, hero: int, discount: float = 1.0, weight: float = 0.0
    ) -> tuple[Floats, Floats]:
        now, later, _ = self._tree
        return sweep(now, later, self._boards, self._tables, self._ranges, hero, discount, weight)


def _boards(ups: Sequence[Sequence[int]], unseen: Ints) -> Boards:
    holes = len(unseen)
    final = np.array([grades()[tuple(cards)] for cards in ups], np.int64)
    if len(ups[0]) == 3:
        final, possible, chance = final[:, None, unseen], np.ones((1, holes)), 1.0
    else:
        dealt = np.array(list(permutations(unseen.tolist(), 2))).T
        final = np.array([final[player][dealt[player]][:, unseen] for player in (0, 1)])
        possible = (dealt[:, :, None] != unseen).all(axis=0)
        chance = 1 / ((holes - 2) * (holes - 3))

    count = len(possible)
    block = math.gcd(count, _BLOCK)
    board = np.arange(count)[:, None]
    # Lifting each board above the one before lets a single search serve them all.
    lifted = final + GRADES * board
    ranked = np.sort(lifted).reshape(2, -1)

    def totals(side: Literal["left", "right"]) -> Ints:
        found = np.array([ranked[1 - hero].searchsorted(lifted[hero], side) for hero in (0, 1)])
        return in_blocks((found - board * holes) * block + board % block, np.uint16)

    def in_blocks(figures: NDArray[Any], kind: type) -> NDArray[Any]:
        return np.ascontiguousarray(figures.reshape(-1, count // block, block * holes), kind)

    order = (final.argsort(kind="stable") + board % block * holes).reshape(2, -1, block, holes)
    return Boards(
        in_blocks(possible, np.float32)[0],
        in_blocks(order.swapaxes(2, 3), np.uint16),
        totals("left"),
        totals("right"),
        in_blocks(np.sign(final - final[::-1]), np.float32),
        chance,
    )
