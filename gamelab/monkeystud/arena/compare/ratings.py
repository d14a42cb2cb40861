"""Rates both hands of a deal in every round, by lookup, as a mimic needs them.

`luck` rates some hundreds of imagined deals for each real one, which `analysis.odds` would be too
slow for. Cards are the numbers 0 to 31, as [card, seat] in dealing order.
"""

from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis.odds import CARDS, GRADES, grades
from gamelab.monkeystud.arena.compare.mimic import (
    SIZES,
)
from gamelab.monkeystud.rules.ranking import DECK, hand_class, value

ROUNDS = SIZES.round
_TOP_BAND = SIZES.band - 1


class RatingTables(NamedTuple):
    grade: Ints
    pair: Ints
    triple: Ints
    """The row of any two or three cards in the tables below, whatever their order."""
    first_band: Ints
    """[own pair, rival's up card]"""
    second_band: Ints
    """[own triple, rival's pair]"""
    triple_class: Ints
    grade_class: Ints


def rate(cards: Ints) -> Ints:
    """For each [hand, round, seat], the `band` and `made` of a mimic's situation."""
    return _rate_all(rating_tables(), cards)


@cache
def rating_tables() -> RatingTables:
    """The early bands are a little rough: they let both players draw the same card."""
    pairs, triples = (np.array(list(combinations(range(CARDS), size))) for size in (2, 3))
    pair, triple = _numbered(pairs), _numbered(triples)
    # The chance of ending on each grade, from three known cards, from two, and from one.
    from_three = np.zeros((len(triples), GRADES), np.float32)
    for card in range(CARDS):
        rows = (triples != card).all(axis=1).nonzero()[0]
        from_three[rows, grades()[(*triples[rows].T, card)]] += 1 / (CARDS - 3)
    from_two = np.array([from_three[np.delete(triple[a, b], [a, b])].mean(0) for a, b in pairs])
    from_one = np.array([from_two[np.delete(pair[a], a)].mean(0) for a in range(CARDS)])
    values = np.array([value(*three) for three in combinations(DECK, 3)])
    classes = np.vectorize(hand_class)
    bands = _bands(from_two, from_one), _bands(from_three, from_two)
    return RatingTables(grades(), pair, triple, *bands, classes(values), classes(np.unique(values)))


def _numbered(sets: Ints) -> Ints:
    numbers = np.zeros((CARDS,) * sets.shape[1], np.int16)
    for columns in permutations(sets.T):
        numbers[columns] = np.arange(len(sets))
    return numbers


def _bands(mine: Floats, theirs: Floats) -> Ints:
    equity = mine @ (theirs.cumsum(axis=1) - theirs / 2).T
    bands: Ints = (equity * _TOP_BAND + 0.5).astype(np.uint8)
    return bands


@kernel
def _rate_all(tables: RatingTables, cards: Ints) -> Ints:
    ratings = np.empty((len(cards), ROUNDS, 2, 2), np.int64)
    for hand in range(len(cards)):
        rate_deal(tables, cards[hand], 0, ratings[hand])
    return ratings


@kernel
def rate_deal(tables: RatingTables, cards: Ints, since: int, ratings: Ints) -> int:
    """Fill in the ratings from round `since` on. Returns who wins a showdown: 1, 0 or -1."""
    lead = 0
    for seat in range(2):
        hole, one, two, three = cards[0, seat], cards[1, seat], cards[2, seat], cards[3, seat]
        up_one, up_two, up_three = cards[1, 1 - seat], cards[2, 1 - seat], cards[3, 1 - seat]
        if since == 0:
            ratings[0, seat, 0] = tables.first_band[tables.pair[hole, one], up_one]
            ratings[0, seat, 1] = 2 if hole % 8 == one % 8 else int(hole // 8 == one // 8)
        if since <= 1:
            own = tables.triple[hole, one, two]
            ratings[1, seat, 0] = tables.second_band[own, tables.pair[up_one, up_two]]
            ratings[1, seat, 1] = tables.triple_class[own]
        grade, rival = tables.grade[hole, one, two, three], tables.grade[up_one, up_two, up_three]
        balance = 0
        for card in range(CARDS):
            balance += _sign(grade, rival[card])
        for card in (hole, one, two, three, up_one, up_two, up_three):
            balance -= _sign(grade, rival[card])
        ratings[2, seat, 0] = int((1 + balance / (CARDS - 7)) / 2 * _TOP_BAND + 0.5)
        ratings[2, seat, 1] = tables.grade_class[grade]
        lead = -_sign(grade, rival[cards[0, 1 - seat]])  # It ends as the second seat's, negated.
    return lead


@inlined
def _sign(grade: int, other: int) -> int:
    return int(grade > other) - int(grade < other)
