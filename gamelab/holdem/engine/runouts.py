"""The ways to finish a board, in classes that are alike to every hand.

Ignoring flushes, only the ranks of a runout matter. For flushes in one suit, what matters is the
ranks that come in that suit and the ranks that come in any other.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Bytes, Ints, Shorts
from gamelab.cards import mask_of, rank_of
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.seven_cards import ONE_SUIT, RANK_KEYS

NO_SUIT = 4
"""Stands for a suit where flushes are ignored. No card is in it."""

_MASKS = np.arange(ONE_SUIT + 1, dtype=np.uint16)
HOLDINGS = _MASKS[np.bitwise_count(_MASKS) <= 2]
"""The 92 sets of ranks that a hand can hold in one suit, sorted."""


class Runouts(NamedTuple):
    """The classes for one board and one suit. Those with more cards of the suit come first."""

    suited: Shorts
    """The ranks that each class brings in the suit."""
    runs: NDArray[np.uint32]
    """Where each run of classes starts that bring the same ranks outside the suit."""
    run_patterns: NDArray[np.uint32]
    reach: Ints
    """How many classes matter to a hand with 0, 1 or 2 cards of the suit."""
    plain: Shorts
    """A hand's value in each class, by its pair of ranks."""
    flush: Shorts
    """The value of its flush in each class, by its holding in the suit."""


class Ways(NamedTuple):
    """Tables for counting the ways to draw a pattern: those of its parent, times those of its top
    rank."""

    parents: Shorts
    top_ranks: Bytes
    top_counts: Bytes
    choose: Shorts


def in_suit(cards: Sequence[int], suit: int) -> int:
    return mask_of(cards) >> 13 * suit & ONE_SUIT


def pattern_key(cards: Sequence[int]) -> int:
    return sum(1 << 4 * rank_of(card) for card in cards)


def runouts(board: Sequence[int], suit: int) -> Runouts | None:
    """The classes in which `suit` can make a flush, if any; for `NO_SUIT`, all of them."""
    shown, to_come = in_suit(board, suit), 5 - len(board)
    if suit == NO_SUIT:
        return _runouts(pattern_key(board), to_come, None)
    if shown.bit_count() + to_come < 3:
        return None
    return _runouts(pattern_key(board), to_come, shown)


@cache
def ways() -> Ways:
    keys = seven_cards.patterns().keys
    counts = seven_cards.rank_counts(keys)
    top_ranks = 12 - (counts[:, ::-1] > 0).argmax(axis=1)
    top_counts = counts[np.arange(len(keys)), top_ranks]
    order = keys.argsort()
    parents = order[keys.searchsorted(keys - top_counts * RANK_KEYS[top_ranks], sorter=order)]
    choose = np.array([[comb(left, drawn) for drawn in range(6)] for left in range(5)], np.uint16)
    return Ways(
        parents.astype(np.uint16), top_ranks.astype(np.uint8), top_counts.astype(np.uint8), choose
    )


def _runouts(board_key: int, to_come: int, shown: int | None) -> Runouts:
    # The tables before the flop are by far the largest, and serve every hand: keep them.
    return (_preflop if to_come == 5 else _recent)(board_key, to_come, shown)


def _build(board_key: int, to_come: int, shown: int | None) -> Runouts:
    free = _MASKS[_MASKS & (shown or 0) == 0]
    showing = (shown or 0).bit_count()
    counts = [0] if shown is None else range(to_come, max(0, 3 - showing) - 1, -1)
    suited, keys, run_patterns, run_lengths = [], [], [], []
    reach = np.zeros(3, np.int64)
    for count in counts:
        masks = free[np.bitwise_count(free) == count]
        others = seven_cards.pattern_keys(to_come - count)
        mask_keys = (masks[:, None] >> np.arange(13) & 1) @ RANK_KEYS
        suited.append(np.tile(masks, len(others)))
        keys.append((board_key + others[:, None] + mask_keys).ravel())
        run_patterns.append(seven_cards.patterns().firsts[to_come - count] + np.arange(len(others)))
        run_lengths += [len(masks)] * len(others)
        reach[0 if shown is None else 5 - showing - count :] += len(suited[-1])

    all_suited = np.concatenate(suited)
    # A runout with a fifth card of one rank has no ways, so any value will do for it.
    boards = seven_cards.pattern_keys(5).searchsorted(np.concatenate(keys))
    plain, flush = seven_cards.values()
    return Runouts(
        all_suited,
        np.cumsum([0, *run_lengths]).astype(np.uint32),
        np.concatenate(run_patterns).astype(np.uint32),
        reach,
        np.ascontiguousarray(plain[boards].T),
        flush[HOLDINGS[:, None] | all_suited | (shown or 0)],
    )


_preflop, _recent = cache(_build), lru_cache(maxsize=8)(_build)
