"""Exact odds for two players after the flop: each finished board is settled in one sweep."""

from collections.abc import Generator
from contextlib import closing
from math import comb

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.cards import mask_of
from gamelab.holdem.engine import sweep_kernels
from gamelab.holdem.engine.progress import (
    CHUNK_SECONDS,
    COLUMNS,
    RANKS,
    HandEquities,
    Update,
    in_order,
)
from gamelab.holdem.ranges import combos
from gamelab.holdem.results import Result, odds_from
from gamelab.holdem.spot import Spot

LEAST_WEIGHT = 1e-4
"""The least weight, beside the heaviest combo's, that a sweep's rounding does not disturb."""

# Seconds on one core of an ordinary machine.
_PER_BOARD = 1e-6
_PER_COMBO = 1.5e-8

_NO_TWINS = np.full(4, -1)


class Sweep:
    """An exact count of one spot. Ask how many `seconds` it would take, and then `run` it."""

    @classmethod
    def plan(cls, spot: Spot, focus: int | None) -> "Sweep | None":
        """Prepare a sweep, or return None for a spot that a sweep cannot answer."""
        if len(spot.seats) > 2 or len(spot.board) < 3:
            return None
        deals, held, least = sweep_kernels.survey(spot.weights, sweep_kernels.tables().cards)
        return cls(spot, focus, deals, held) if deals and least >= LEAST_WEIGHT else None

    def __init__(self, spot: Spot, focus: int | None, deals: int, held: int) -> None:
        self._spot, self._focus, self._deals = spot, focus, deals
        self._chunk = max(1, int(CHUNK_SECONDS / board_seconds(held)))
        boards = comb(52 - len(spot.board) - len(spot.dead), spot.to_come)
        self.seconds = boards * board_seconds(held)

    def run(self, threads: int) -> Generator[float | Update, None, None]:
        """Yield the fraction done, and last the answer."""
        spot, size = self._spot, self._chunk
        board, dead = mask_of(spot.board), mask_of(spot.dead)
        boards, _ = sweep_kernels.distinct_boards(board, board | dead, spot.to_come, _NO_TWINS)
        chunks = [boards[at : at + size] for at in range(0, len(boards), size)]
        with closing(in_order(self._settle, chunks, threads)) as tallies:
            totals, by_combo = next(tallies)
            for done, (more, more_by_combo) in enumerate(tallies, 2):
                totals += more
                by_combo += more_by_combo
                yield done / len(chunks)
        players = tuple(map(odds_from, (totals / totals[:, RANKS:].sum(1, keepdims=True)).tolist()))
        hands = None
        if self._focus is not None:
            weight, share = by_combo[self._focus] / sweep_kernels.FULL_WEIGHT
            hands = HandEquities(weight, share, 0 * weight)
        yield Update(Result("exact", self._deals * spot.runouts, players), 1.0, hands)

    def _settle(self, boards: Ints) -> tuple[Floats, Floats]:
        totals, by_combo = np.zeros((2, COLUMNS)), np.zeros((2, 2, combos.COUNT))
        sweep_kernels.settle(self._spot.weights, boards, sweep_kernels.tables(), totals, by_combo)
        return totals, by_combo


def board_seconds(held: int) -> float:
    """How long one board takes, with this many combos in either range."""
    return _PER_BOARD + _PER_COMBO * held
