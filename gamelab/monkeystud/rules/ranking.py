"""The 32 cards, and what three of them are worth.

A card is 8 × its rank index + its suit index, and a hand's value is one integer that sorts.
Bots see both, so both are exactly the original game's.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, starmap

RANKS = "23456789"
SUITS = "cdhs"
HIDDEN = "xx"

DECK = tuple(8 * rank + suit for suit in range(len(SUITS)) for rank in range(len(RANKS)))
CARD_TEXT = {card: RANKS[card >> 3] + SUITS[card & 7] for card in DECK}
CARD_NUMBER = {text: card for card, text in CARD_TEXT.items()}

HIGH_CARD, PAIR, STRAIGHT, FLUSH, TRIPS, STRAIGHT_FLUSH = range(6)
CLASS_NAMES = ("High card", "Pair", "Straight", "Flush", "Trips", "Straight flush")


@cache
def value(first: int, second: int, third: int) -> int:
    """What three cards are worth. The larger value wins."""
    low, middle, top = sorted((first >> 3, second >> 3, third >> 3))
    ranks = top << 8 | middle << 4 | low
    suited = first & 7 == second & 7 == third & 7
    if low == top:
        return TRIPS << 28 | top << 24
    if low + 1 == middle == top - 1:
        return (STRAIGHT_FLUSH if suited else STRAIGHT) << 28 | top << 24
    if suited:
        return FLUSH << 28 | ranks
    if middle in (low, top):
        return PAIR << 28 | middle << 24 | ranks
    return HIGH_CARD << 28 | ranks


def best_value(cards: Sequence[int]) -> int:
    """The value of the best three of three or more cards."""
    return max(starmap(value, combinations(cards, 3)))


def best_three(cards: Sequence[int]) -> tuple[int, ...]:
    return max(combinations(cards, 3), key=lambda three: value(*three))


def hand_class(hand_value: int) -> int:
    """HIGH_CARD, PAIR and so on."""
    return hand_value >> 28


def value_so_far(cards: Sequence[int]) -> int:
    """What two to four cards already make. Two cards compare only with two others."""
    if len(cards) >= 3:
        return best_value(cards)
    low, top = sorted(card >> 3 for card in cards)
    return (PAIR if low == top else HIGH_CARD) << 28 | top << 8 | low << 4


def class_so_far(cards: Sequence[int]) -> int:
    return hand_class(value_so_far(cards)) if len(cards) >= 2 else HIGH_CARD


def name_hand(cards: Sequence[int], rivals: Iterable[Sequence[int]] = ()) -> str:
    """What a player would call two to four cards, such as "Pair of 7s".

    If one of the `rivals` has the same pair, the kicker is named too.
    """
    counted = cards if len(cards) < 3 else best_three(cards)
    ranks = sorted((RANKS[card >> 3] for card in counted), reverse=True)
    run, made = "-".join(ranks), class_so_far(cards)
    name = (
        f"High card {run}",
        f"Pair of {ranks[1]}s",
        f"Straight to the {ranks[0]}",
        f"Flush {run}",
        f"Trip {ranks[0]}s",
        f"Straight flush to the {ranks[0]}",
    )[made]
    if made == PAIR and len(cards) >= 3 and name in map(name_hand, rivals):
        return f"{name}, {ranks[2] if ranks[0] == ranks[1] else ranks[0]} kicker"
    return name
