"""Hands in order of strength on the board as it lies, and who is ahead there."""

from functools import cache, lru_cache
from itertools import combinations

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.cards import mask_of, rank_of
from gamelab.holdem.ranges import combos, top_percent
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranking.classes import strength

_RANK_PAIRS = np.transpose(np.tril_indices(13)).tolist()


@lru_cache(maxsize=128)
def strengths(board: tuple[int, ...]) -> Ints:
    """A number for each combo, of which the greater is the better made hand.

    Before the flop the order is the one behind "top 15%".
    """
    if len(board) < 3:
        return np.asarray(-np.argsort(top_percent.top_cells(100))[combos.CELL])
    best: Ints = _plain(tuple(sorted(map(rank_of, board))))[combos.RANK_PAIR]
    for suit in range(4):
        held = (combos.MASKS | mask_of(board)) >> 13 * suit & 0x1FFF
        for combo in np.flatnonzero(np.bitwise_count(held) >= 5):
            ranks = tuple(rank for rank in range(13) if held[combo] >> rank & 1)
            best[combo] = max(best[combo], _number(ranks, suited=True))
    return best


def strongest(weights: Range, board: tuple[int, ...], percent: float) -> Range:
    """The best part of a range on this board. The hands at its edge share the weight left."""
    weights = weights * combos.free_of(board)
    _, places = np.unique(-strengths(board), return_inverse=True)
    equal = np.bincount(places, weights)
    room = percent / 100 * weights.sum() - (equal.cumsum() - equal)
    kept = (room / np.where(equal > 0, equal, 1)).clip(0, 1).round(6)
    return np.asarray(weights * kept[places])


def lead(own: Range, rivals: Floats, board: tuple[int, ...]) -> float:
    """A hand's or a range's share of the pot if it were shown down now, against a range in each
    row. The rivals' cards block its cards and the board's, but not each other's."""
    won, dealt = _shown_down(own, rivals, board)
    return round(won / dealt, 12)


def lead_after_next_card(
    own: Range, rivals: Floats, board: tuple[int, ...], deck: list[int]
) -> float:
    """`lead`, on average over the next card. Cards that the players often hold are rarer."""
    won, dealt = np.sum([_shown_down(own, rivals, (*board, card)) for card in deck], axis=0)
    return float(won / dealt)


def _shown_down(own: Range, rivals: Floats, board: tuple[int, ...]) -> tuple[float, float]:
    """The weight of the deals that the first range wins, ties shared, and that of all deals."""
    live, numbers = combos.free_of(board), strengths(board)
    held = np.flatnonzero(own * live)
    fits, mine = live & (combos.MASKS[held, None] & combos.MASKS == 0), numbers[held, None]
    behind, level = rivals @ (fits & (numbers < mine)).T, rivals @ (fits & (numbers == mine)).T
    # For each combo, the weight of being best together with 0, 1, 2… rivals.
    sharing = np.zeros((len(rivals) + 1, len(held)))
    sharing[0] = own[held]
    for beaten, tied in zip(behind, level, strict=True):
        sharing[1:] = sharing[1:] * beaten + sharing[:-1] * tied
        sharing[0] *= beaten
    won = sharing.sum(axis=1) @ (1 / np.arange(1, len(sharing) + 1))
    return float(won), float(own[held] @ (rivals @ fits.T).prod(axis=0))


@lru_cache(maxsize=32)
def _plain(shown: tuple[int, ...]) -> Ints:
    """The best hand without a flush, for each pair of ranks."""
    return np.array([_number(tuple(sorted([*shown, *pair])), False) for pair in _RANK_PAIRS])


@cache
def _number(ranks: tuple[int, ...], suited: bool) -> int:
    if len(ranks) > 5:
        return max(_number(fewer, suited) for fewer in combinations(ranks, len(ranks) - 1))
    if ranks[0] == ranks[-1]:  # Five of a rank: the board blocks that combo.
        return 0
    found = strength([rank if suited else rank + 13 * (at % 4) for at, rank in enumerate(ranks)])
    return int.from_bytes(bytes([found.category, *found.ranks]))
