"""Seven cards in two look-ups, derived from the five-card classes.

Suits aside, a board is one of 6,188 patterns of ranks and a hand one of 91 pairs of ranks, so one
table holds the value of each with each. A board can make a flush in one suit at most, and a second
table holds the value of the ranks in that suit. The higher of the two is the hand's value.

A value is the category times 4,096 plus the hand's place in it; the greater one wins.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Ints, Shorts
from gamelab.holdem.ranking.five_cards import classes, classify

CATEGORY_SHIFT = 12
ONE_SUIT = 0x1FFF
RANK_KEYS = 1 << 4 * np.arange(13)
"""A pattern's key has four bits for each rank, which count its cards."""


class Patterns(NamedTuple):
    """Every multiset of up to five ranks, numbered by size and then by key."""

    keys: Ints
    firsts: Ints
    """The number of the first pattern of each size, 0 to 6."""
    grown: Shorts
    """For a pattern of up to four ranks and one more rank, the pattern that they make."""


class Values(NamedTuple):
    plain: Shorts
    """By five-card pattern, counted from the first of them, and by pair of ranks."""
    flush: Shorts
    """By the ranks held in one suit; 0 for fewer than five."""


@cache
def patterns() -> Patterns:
    levels: list[Ints] = [np.zeros(1, np.int64)]
    steps = []
    for _ in range(5):
        keys, step = _grow(levels[-1])
        steps.append(step + sum(map(len, levels)))
        levels.append(keys)
    firsts = np.cumsum([0, *map(len, levels)])
    return Patterns(np.concatenate(levels), firsts, np.concatenate(steps).astype(np.uint16))


def pattern_keys(size: int) -> Ints:
    keys, firsts, _ = patterns()
    return keys[firsts[size] : firsts[size + 1]]


def rank_counts(keys: Ints) -> Ints:
    """How many cards of each rank each pattern has."""
    return keys[:, None] >> 4 * np.arange(13) & 15


@cache
def values() -> Values:
    return Values(_plain_values(), _flush_values())


def pattern_ranks() -> Ints:
    """The five ranks of each five-card pattern."""
    counts = rank_counts(pattern_keys(5))
    return np.repeat(np.tile(np.arange(13), len(counts)), counts.ravel()).reshape(-1, 5)


def unsuited_values() -> Shorts:
    """The value of each five-card pattern when it is no flush; 0 for five of one rank."""
    ranks = pattern_ranks()
    possible, values = ranks[:, 0] != ranks[:, 4], np.zeros(len(ranks), np.uint16)
    # Suits in rotation make no flush and no card twice.
    values[possible] = _five_card_values(ranks[possible] + 13 * (np.arange(5) % 4))
    return values


def _plain_values() -> Shorts:
    keys, best = pattern_keys(5), unsuited_values()

    steps = []
    for _ in (6, 7):  # A hand is as good as the best that it holds with one card fewer.
        keys, step = _grow(keys)
        smaller, best = best, np.zeros(len(keys), np.uint16)
        np.maximum.at(best, step.ravel(), smaller.repeat(13))
        steps.append(step)
    high, low = np.tril_indices(13)
    return np.ascontiguousarray(best[steps[1]][steps[0][:, high], low])


def _flush_values() -> Shorts:
    masks, bits = np.arange(ONE_SUIT + 1), 1 << np.arange(13)
    sizes = np.bitwise_count(masks)
    best = np.zeros(len(masks), np.uint16)
    best[sizes == 5] = _five_card_values((masks[sizes == 5, None] & bits).nonzero()[1])
    for size in (6, 7):
        best[sizes == size] = best[masks[sizes == size, None] & ~bits].max(axis=1)
    return best


def _five_card_values(cards: Ints) -> Shorts:
    categories = classes().categories
    worst = np.array([np.flatnonzero(categories == category)[-1] for category in range(9)])
    numbers = classify(cards.reshape(-1, 5))
    category = categories[numbers]
    return np.asarray((category << CATEGORY_SHIFT) + worst[category] - numbers + 1, np.uint16)


def _grow(keys: Ints) -> tuple[Ints, NDArray[np.intp]]:
    """The patterns with one more card, and which of them each pattern and rank makes."""
    larger, step = np.unique(keys[:, None] + RANK_KEYS, return_inverse=True)
    return larger, step.reshape(-1, 13)
