"""The 52 cards, and the many ways that people write them.

A card is an int, `13 * suit + rank`. A set of cards is a mask with those bits, so each suit is a
run of 13 bits.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from gamelab.errors import BadInput

RANKS = "23456789TJQKA"
SUITS = "cdhs"
DECK = range(52)
MAX_LENGTH = 1_000
"""The most characters in a list of cards."""

_SYMBOLS = "♣♦♥♠"
_LOOK_ALIKES = dict(zip("♧♢♡♤❤🔶‐‑‒–—−‘’“”、", "♣♦♥♠♥♦------''\"\",", strict=True))
_PICTURES = {
    chr(0x1F0A1 + 16 * line + place): rank + suit
    for line, suit in enumerate("shdc")
    for place, rank in enumerate("A23456789TJ QK")
    if rank != " "  # Unicode has a knight between jack and queen.
}

RANK = "(?:10|[2-9TJQKA])"
CARD = rf"(?:{RANK}(?:[cdhs]| ?[{_SYMBOLS}])|[{_SYMBOLS}] ?{RANK}|\?\?|xx)"
"""A pattern for one card in tidied text. It also matches an unknown card, written ?? or xx."""
FLAGS = re.IGNORECASE | re.ASCII

GAPS = r"\s,;|/\-\[\](){}'\"`"
_PIECE = re.compile(rf"(?P<card>{CARD})|[{GAPS}]+|\.$|(?P<junk>[^{GAPS}]+)", FLAGS)


class Misread(BadInput):
    """Typed text is wrong. `span` is the start and end of the wrong part, for marking it."""

    def __init__(self, message: str, span: tuple[int, int] = (0, 0)) -> None:
        super().__init__(message)
        self.span = span


class Typed:
    """Text with the oddities of pasting tidied away. It remembers where each character was typed,
    so that an error can point there."""

    def __init__(self, original: str, limit: int) -> None:
        if len(original) > limit:
            raise Misread(f"That is {len(original):,} characters; the limit is {limit:,}.")
        self._original = self.text = original
        self._origins: Sequence[int] = range(len(original))
        if not original.isascii():
            pieces = [_tidy(character) for character in original]
            self.text = "".join(pieces)
            self._origins = [place for place, piece in enumerate(pieces) for _ in piece]

    def span(self, tidied: tuple[int, int]) -> tuple[int, int]:
        """Where a part of the tidied text was typed."""
        return self._origins[tidied[0]], self._origins[tidied[1] - 1] + 1

    def misread(self, tidied: tuple[int, int], complaint: str) -> Misread:
        """An error that quotes a part of the text as it was typed."""
        start, end = self.span(tidied)
        quoted = self._original[start:end]
        if len(quoted) > 24:
            quoted = quoted[:23] + "…"
        return Misread(f"“{quoted}” {complaint}", (start, end))


def rank_of(card: int) -> int:
    return card % 13


def suit_of(card: int) -> int:
    return card // 13


def name(card: int) -> str:
    return RANKS[card % 13] + SUITS[card // 13]


def names(cards: Iterable[int], between: str = "") -> str:
    return between.join(map(name, cards))


def mask_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


def read_rank(text: str) -> int:
    """The rank in text that matches `RANK`."""
    return RANKS.index(text.upper().replace("10", "T"))


def read_card(text: str) -> int | None:
    """The card in text that matches `CARD`, or None if it is not known."""
    if text.lower() in ("??", "xx"):
        return None
    suit, rank = (text[0], text[1:]) if text[0] in _SYMBOLS else (text[-1], text[:-1])
    return (SUITS + _SYMBOLS).index(suit.lower()) % 4 * 13 + read_rank(rank.strip())


def find_cards(text: str) -> list[tuple[int | None, tuple[int, int]]]:
    """Each card in a list, known or not, with its place in the text."""
    typed = Typed(text, MAX_LENGTH)
    found = []
    for piece in _PIECE.finditer(typed.text):
        if piece["junk"]:
            complaint = "is not a card. Write a rank and a suit, like Ah or 10c."
            raise typed.misread(piece.span(), complaint)
        if piece["card"]:
            found.append((read_card(piece["card"]), typed.span(piece.span())))
    return found


def read_cards(text: str) -> tuple[int, ...]:
    """The known cards in a list, none of them twice."""
    cards: list[int] = []
    for card, span in find_cards(text):
        if card in cards:
            raise Misread(f"{name(card)} is used twice.", span)
        if card is not None:
            cards.append(card)
    return tuple(cards)


def _tidy(character: str) -> str:
    if character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf":
        return ""  # Emoji selectors, byte-order marks and the like cannot be seen.
    if character.isspace() and not character.isascii():
        return " "
    if "！" <= character <= "～":
        return unicodedata.normalize("NFKC", character)
    return _LOOK_ALIKES.get(character) or _PICTURES.get(character, character)
