"""What a bot gets from `import monkeystud`: the original game's helpers, and three of our own.

The original's names behave as they did there, so nothing here checks its input. `read_state`,
`State` and `equity` are ours. `from monkeystud import *` leaves them out, lest they replace a bot's
own functions of the same names.
"""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from gamelab.monkeystud.helpers.plain_equity import equity as equity
from gamelab.monkeystud.helpers.state import State as State
from gamelab.monkeystud.helpers.state import read_state as read_state
from gamelab.monkeystud.rules import ranking
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.monkeystud.rules.hand import MAX_SEATS

__all__ = [
    "CHIPS_START", "FLUSH", "HIGH", "INVALID_CARD", "MAX_SEATS", "PAIR", "RANKS", "STR", "STRF",
    "SUITS", "TRIP", "best_hand_value", "card_str", "hand_str", "hand_value", "hand_value_class",
    "hand_value_str", "make_card", "new_deck", "rank_str", "rank_suit", "shuffle", "str_to_card",
    "str_to_hand", "suit_str",
]  # fmt: skip

CHIPS_START = STARTING_CHIPS
RANKS = len(ranking.RANKS)
SUITS = len(ranking.SUITS)
INVALID_CARD = 136
HIGH, PAIR, STR, FLUSH, TRIP, STRF = range(6)

_Item = TypeVar("_Item")
_SUIT_INDEX = {suit: index for index, suit in enumerate(ranking.SUITS)}


def make_card(r: int, s: int) -> int:
    """The card with rank index `r` (0 is the 2) and suit index `s` (0 is clubs)."""
    return 8 * r + s


def rank_suit(c: int) -> tuple[int, int]:
    """A card's rank index and suit index."""
    return divmod(c, 8)


def rank_str(r: int) -> str:
    return ranking.RANKS[r]


def suit_str(s: int) -> str:
    return ranking.SUITS[s]


def card_str(c: int) -> str:
    """A card as text such as "7h", or "xx" for an unseen one."""
    if c == INVALID_CARD:
        return ranking.HIDDEN
    rank, suit = rank_suit(c)
    return rank_str(rank) + suit_str(suit)


def str_to_card(s: str) -> int:
    if s == ranking.HIDDEN:
        return INVALID_CARD
    return make_card(ord(s[0]) - ord("2"), _SUIT_INDEX[s[1]])


def hand_str(h: Iterable[int]) -> str:
    """Cards as text such as "7h,2c"."""
    return ",".join(map(card_str, h))


def str_to_hand(s: str) -> list[int]:
    return [str_to_card(text.strip()) for text in s.split(",")]


def hand_value(h: Sequence[int]) -> int:
    """The value of the first three cards. The larger value wins."""
    return ranking.value(h[0], h[1], h[2])


def best_hand_value(h: Iterable[int]) -> int | None:
    """The value of the best three cards, or None with fewer than three."""
    cards = list(h)
    return ranking.best_value(cards) if len(cards) >= 3 else None


def hand_value_class(v: int) -> int:
    """HIGH, PAIR, STR, FLUSH, TRIP or STRF."""
    return ranking.hand_class(v)


def hand_value_str(v: int) -> str | None:
    """A value in words, such as "pair of 4's (9, 4, 4)"."""
    key, *ranks = (str((v >> shift & 15) + 2) for shift in (24, 8, 4, 0))
    listed = ", ".join(ranks)
    return {
        HIGH: f"high card ({listed})",
        PAIR: f"pair of {key}'s ({listed})",
        STR: f"straight to the {key}",
        FLUSH: f"flush ({listed})",
        TRIP: f"trip {key}'s",
        STRF: f"straight flush to the {key}",
    }.get(hand_value_class(v))


def new_deck() -> list[int]:
    """All 32 cards: clubs 2 to 9, then diamonds, hearts and spades."""
    return list(ranking.DECK)


def shuffle(d: list[_Item]) -> list[_Item]:
    """Shuffle a list in place with the global generator, and return it."""
    random.shuffle(d)
    return d
