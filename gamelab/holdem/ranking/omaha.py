"""An Omaha hand is exactly two of its own cards and three of the board's.

So the seven-card design carries over. One table holds the best that each pair of ranks makes with
each pattern of the board, and another with the board's ranks in the suit that can flush. A hand's
value is the best over its six pairs, or its ten with five cards.
"""

from functools import cache
from itertools import combinations

import numpy as np

from gamelab.holdem.ranking import seven_cards
from gamelab.holdem.ranking.seven_cards import ONE_SUIT, Values


@cache
def values() -> Values:
    """As `seven_cards.values`, but `flush` is by the board's ranks and then by pair of ranks."""
    high, low = np.tril_indices(13)
    _, firsts, grown = seven_cards.patterns()
    ranks = seven_cards.pattern_ranks()
    triples = np.arange(firsts[3], firsts[4])[:, None]
    by_triple = seven_cards.unsuited_values()[grown[grown[triples, high], low] - firsts[5]]
    plain = np.zeros((len(ranks), len(high)), np.uint16)
    for a, b, c in combinations(ranks.T, 3):
        np.maximum(plain, by_triple[grown[grown[grown[0, a], b], c] - firsts[3]], out=plain)

    masks, bits = np.arange(ONE_SUIT + 1), 1 << np.arange(13)
    sizes, flush = np.bitwise_count(masks), np.zeros((len(masks), len(high)), np.uint16)
    flush[sizes == 3] = seven_cards.values().flush[masks[sizes == 3, None] | 1 << high | 1 << low]
    for size in (4, 5):
        flush[sizes == size] = flush[masks[sizes == size, None] & ~bits].max(axis=1)
    return Values(plain, flush)
