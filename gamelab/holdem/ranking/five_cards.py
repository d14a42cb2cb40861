"""Cactus Kev's five-card evaluator, built from `eq_classes.csv`.

A card is coded as its rank's bit, its suit's bit and its rank's prime. Five different ranks are
looked up by their bits, and all other hands by the product of their primes.
"""

import csv
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Ints
from gamelab.cards import DECK, RANKS, rank_of, suit_of
from gamelab.holdem.ranking.classes import CODES, Category, classes_file
from gamelab.jit import kernel

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)


class Classes(NamedTuple):
    """Tables of class numbers, from 1 (a royal flush) to 7,462."""

    flushes: Ints
    unpaired: Ints
    products: Ints
    """The products of the ranks' primes, for hands with a pair, sorted. `paired` is in the same
    order."""
    paired: Ints
    categories: Ints
    """The category of each class, by class number."""


@cache
def classes() -> Classes:
    with classes_file().open(encoding="ascii", newline="") as file:
        rows = list(csv.reader(file))
    numbers = np.array([int(row[0]) for row in rows])
    ranks = np.array([RANKS.index(rank) for row in rows for rank in row[1:6]]).reshape(-1, 5)
    categories = np.array([CODES.index(row[6]) for row in rows])

    bits = np.bitwise_or.reduce(1 << ranks, axis=1)
    suited = (categories == Category.FLUSH) | (categories == Category.STRAIGHT_FLUSH)
    distinct = np.bitwise_count(bits) == 5
    flushes, unpaired = np.zeros((2, bits.max() + 1), np.int64)
    flushes[bits[suited]] = numbers[suited]
    unpaired[bits[distinct & ~suited]] = numbers[distinct & ~suited]
    products = np.array(PRIMES)[ranks[~distinct]].prod(axis=1)
    order = products.argsort()
    paired = numbers[~distinct][order]
    return Classes(flushes, unpaired, products[order], paired, np.append(0, categories))


def classify(hands: NDArray[np.integer]) -> Ints:
    """The class number of each row of five cards."""
    codes = [0x10000 << rank_of(c) | 0x1000 << suit_of(c) | PRIMES[rank_of(c)] for c in DECK]
    numbers = np.empty(len(hands), np.int64)
    _classify(np.ascontiguousarray(np.array(codes, np.int32)[hands]), classes(), numbers)
    return numbers


@kernel
def _classify(hands: NDArray[np.int32], tables: Classes, numbers: Ints) -> None:
    for row in range(len(hands)):
        bits, suits, product = 0, 0xF000, 1
        for place in range(5):
            code = hands[row, place]
            bits |= code >> 16
            suits &= code
            product *= code & 0xFF
        number = tables.flushes[bits] if suits else tables.unpaired[bits]
        if number == 0:
            low, high = 0, len(tables.products) - 1
            while low < high:
                middle = (low + high) // 2
                if tables.products[middle] < product:
                    low = middle + 1
                else:
                    high = middle
            number = tables.paired[low]
        numbers[row] = number
