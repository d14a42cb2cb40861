"""The plain ranker, and the 7,462 classes of five-card hands that it sorts.

It is slow and obviously right. `data/eq_classes.csv` is written from it, and the fast tables are
built from that file and tested against the ranker.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import combinations, combinations_with_replacement
from pathlib import Path
from typing import NamedTuple

from gamelab.cards import rank_of, suit_of

ACE = 12
WORDS = (
    "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "jack", "queen", "king", "ace",
)  # fmt: skip
CODES = ("HC", "1P", "2P", "3K", "S", "F", "FH", "4K", "SF")


class Category(IntEnum):
    HIGH_CARD = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def words(self) -> str:
        return self.name.replace("_", " ").capitalize()


_SHAPES = {
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1): Category.THREE_OF_A_KIND,
    (2, 2): Category.TWO_PAIR,
    (2, 1): Category.ONE_PAIR,
    (1, 1): Category.HIGH_CARD,
}


class Strength(NamedTuple):
    """How strong a hand is. Of two, the greater wins."""

    category: Category
    ranks: tuple[int, ...]
    """Larger groups first, then high to low. The ace of a wheel comes last."""

    @property
    def words(self) -> str:
        first, _, third, fourth, *_ = (*self.ranks, *self.ranks)
        high = WORDS[first].capitalize()
        return (
            f"{high} high",
            f"Pair of {_plural(first)}",
            f"Two pair, {_plural(first)} and {_plural(third)}",
            f"Three {_plural(first)}",
            f"{high}-high straight",
            f"{high}-high flush",
            f"Full house, {_plural(first)} over {_plural(fourth)}",
            f"Four {_plural(first)}",
            "Royal flush" if first == ACE else f"{high}-high straight flush",
        )[self.category]


def strength(cards: Sequence[int]) -> Strength:
    """The strength of two to five cards."""
    suited = len(cards) == 5 and len({suit_of(card) for card in cards}) == 1
    return _strength([rank_of(card) for card in cards], suited)


def best_five(cards: Sequence[int]) -> tuple[int, ...]:
    """The strongest five cards, or all of fewer. Of equals, the earlier cards play."""
    return max(combinations(cards, min(5, len(cards))), key=strength)


def best_strength(cards: Sequence[int]) -> Strength:
    return strength(best_five(cards))


def all_classes() -> list[Strength]:
    """Every strength that five cards can have, best first."""
    unsuited = (five for five in combinations_with_replacement(range(13), 5) if len(set(five)) > 1)
    found = [_strength(ranks, suited=False) for ranks in unsuited]
    found += [_strength(ranks, suited=True) for ranks in combinations(range(13), 5)]
    return sorted(found, reverse=True)


def classes_file() -> Path:
    """The file as a wheel carries it, or else in the checkout."""
    packaged = Path(__file__).with_name("eq_classes.csv")
    return packaged if packaged.exists() else packaged.parents[3] / "data" / packaged.name


def _strength(ranks: Iterable[int], suited: bool) -> Strength:
    counts = Counter(ranks)
    order = tuple(sorted(counts.elements(), key=lambda rank: (counts[rank], rank), reverse=True))
    if order == (ACE, 3, 2, 1, 0):
        order = (3, 2, 1, 0, ACE)
    if len(counts) == 5 and order[0] - order[3] == 3 and (order[3] - 1) % 13 == order[4]:
        return Strength(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, order)
    if suited:
        return Strength(Category.FLUSH, order)
    largest, second, *_ = *sorted(counts.values(), reverse=True), 1
    return Strength(_SHAPES[largest, second], order)


def _plural(rank: int) -> str:
    return WORDS[rank] + ("es" if WORDS[rank] == "six" else "s")
