"""The 1,326 two-card combos, and the 169 hands of the grid that they fall into.

A range is an array with a weight from 0 to 1 for each combo.
"""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.cards import DECK, RANKS, mask_of, names, rank_of, suit_of

Range = NDArray[np.float64]

COUNT = 1326
CARDS = np.array(list(combinations(sorted(DECK, key=lambda c: (-rank_of(c), -suit_of(c))), 2)))
"""The two cards of each combo, the higher first."""
MASKS = (1 << CARDS).sum(axis=1)
COMBO = np.zeros((52, 52), np.uint16)
"""The combo of two different cards, in either order."""
COMBO[CARDS[:, 0], CARDS[:, 1]] = COMBO[CARDS[:, 1], CARDS[:, 0]] = np.arange(COUNT)

_HIGH, _LOW = (CARDS % 13).T
RANK_PAIR = (_HIGH * (_HIGH + 1) // 2 + _LOW).astype(np.uint8)
"""Which of the 91 pairs of ranks a combo holds, in the order of `np.tril_indices(13)`."""


def cell(high: int, low: int, suited: bool) -> int:
    """A hand's place in the grid, row by row: aces first, suited hands above the diagonal."""
    row, column = (high, low) if suited else (low, high)
    return (12 - row) * 13 + 12 - column


CELL = np.array([cell(a % 13, b % 13, a // 13 == b // 13) for a, b in CARDS.tolist()])
CELL_COMBOS = [np.flatnonzero(place == CELL) for place in range(169)]
CELL_SIZES = np.bincount(CELL)


def cell_name(place: int) -> str:
    row, column = divmod(place, 13)
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


def cards_of(combo: int) -> tuple[int, int]:
    return int(CARDS[combo, 0]), int(CARDS[combo, 1])


def combo_name(combo: int) -> str:
    return names(cards_of(combo))


def free_of(cards: Iterable[int]) -> NDArray[np.bool_]:
    """Which combos hold none of these cards."""
    free: NDArray[np.bool_] = MASKS & mask_of(cards) == 0
    return free


def certain_cards(weights: Range) -> tuple[int, ...]:
    """The cards that every combo of a range holds."""
    held = (weights > 0).nonzero()[0]
    if not len(held):
        return ()
    shared = int(np.bitwise_and.reduce(MASKS[held]))
    return tuple(card for card in cards_of(held[0]) if shared >> card & 1)


def by_cell(values: Floats) -> Floats:
    """Sum a value for each combo into one for each hand of the grid."""
    return np.bincount(CELL, values, 169).astype(np.float64)
