"""An Omaha hand is exactly two of its own cards and three of the board's.

So the seven-card design carries over. One table holds the best that each pair of ranks makes with
each pattern of the board, and another with the board's ranks in the suit that can flush. A hand's
value is the best over its six pairs, or its ten with five cards.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from gamelab import cards
from gamelab.arrays import Ints, Shorts
from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.classes import strength
from gamelab.holdem.ranking.seven_cards import ONE_SUIT, Values


class Hands(NamedTuple):
    """Many hands, by all that their value on any board depends on. Each is a mask of ranks."""

    ranks: Ints
    pairs: Ints
    by_suit: Ints

    @classmethod
    def of(cls, masks: Ints) -> Self:
        a, b, c, d = by_suit = masks >> 13 * np.arange(4)[:, None] & ONE_SUIT
        return cls(a | b | c | d, a & b | c & d | (a | b) & (c | d), by_suit)

    def values(self, board: Sequence[int]) -> Shorts:
        """Each hand's value on a board of three to five cards."""
        _, firsts, grown = seven_cards.patterns()
        a, b, c = np.array(list(combinations(map(cards.rank_of, board), 3))).T
        by_pair = _by_triple()[grown[grown[grown[0, a], b], c] - firsts[3]].max(axis=0)
        high, low = np.tril_indices(13)
        made = np.maximum(
            _best_within(by_pair, high != low)[self.ranks],
            _best_within(by_pair, high == low)[self.pairs],
        )
        for suit, held in enumerate(self.by_suit):
            shown = cards.mask_of(board) >> 13 * suit & ONE_SUIT
            if shown.bit_count() >= 3:
                made = np.maximum(made, _best_within(values().flush[shown], high != low)[held])
        return np.asarray(made)


def best_five(hand: Sequence[int], board: Sequence[int]) -> tuple[int, ...]:
    """The two cards of a hand and the three of a board that are strongest together."""
    choices = product(combinations(hand, 2), combinations(board, min(3, len(board))))
    return max((own + shared for own, shared in choices), key=strength)


@cache
def values() -> Values:
    """As `seven_cards.values`, but `flush` is by the board's ranks and then by pair of ranks."""
    high, low = np.tril_indices(13)
    _, firsts, grown = seven_cards.patterns()
    ranks = seven_cards.pattern_ranks()
    plain = np.zeros((len(ranks), len(high)), np.uint16)
    for a, b, c in combinations(ranks.T, 3):
        np.maximum(plain, _by_triple()[grown[grown[grown[0, a], b], c] - firsts[3]], out=plain)

    masks, bits = np.arange(ONE_SUIT + 1), 1 << np.arange(13)
    sizes, flush = np.bitwise_count(masks), np.zeros((len(masks), len(high)), np.uint16)
    flush[sizes == 3] = seven_cards.values().flush[masks[sizes == 3, None] | 1 << high | 1 << low]
    for size in (4, 5):
        flush[sizes == size] = flush[masks[sizes == size, None] & ~bits].max(axis=1)
    return Values(plain, flush)


@cache
def _by_triple() -> Shorts:
    """The value of three ranks of the board with each pair of ranks, if they are no flush."""
    (high, low), (_, firsts, grown) = np.tril_indices(13), seven_cards.patterns()
    triples = np.arange(firsts[3], firsts[4])[:, None]
    return np.asarray(seven_cards.unsuited_values()[grown[grown[triples, high], low] - firsts[5]])


def _best_within(by_pair: Shorts, counted: NDArray[np.bool_]) -> Shorts:
    """For each mask of ranks, the best value of the `counted` pairs of ranks that it holds."""
    high, low = np.tril_indices(13)
    best = np.zeros(ONE_SUIT + 1, np.uint16)
    best[(1 << high | 1 << low)[counted]] = by_pair[counted]
    for rank in range(13):
        halves = best.reshape(-1, 2, 1 << rank)
        np.maximum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return best
