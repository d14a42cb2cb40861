"""What is known of an Omaha hand: its cards, some of them, or a pattern such as AA**."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gamelab import cards
from gamelab.arrays import Ints
from gamelab.cards import Misread, Typed

SUITINGS = {"ds": 2, "ss": 1, "r": 0}
"""Double-suited, single-suited and rainbow, by how many suits a hand has two or more cards of."""

_PIECE = re.compile(
    rf"(?P<suiting>(?:ds|ss|r)\s*$)|(?P<wild>[*x?])|(?P<card>(?!{cards.RANK}[ds]s\s*$){cards.CARD})"
    rf"|(?P<rank>{cards.RANK})|[{cards.GAPS}]+|\.$|(?P<junk>[^{cards.GAPS}]+)",
    cards.FLAGS,
)
_ANY_HAND = ("", "random", "any")
_ONE_RANK = sum(1 << 13 * suit for suit in range(4))


class Pattern(NamedTuple):
    """The hands that hold these cards, and more cards of these ranks. The rest is anything."""

    cards: tuple[int, ...] = ()
    ranks: tuple[int, ...] = ()
    suiting: str = ""

    @property
    def is_open(self) -> bool:
        """Whether any cards at all can fill it."""
        return not self.ranks and not self.suiting

    def hands(self, size: int, gone: int) -> Ints:
        """The mask of each hand that matches, and takes none of its other cards from `gone`."""
        rest = _matching(self, size)
        return np.asarray(rest[rest & gone == 0] | cards.mask_of(self.cards))


@lru_cache(maxsize=256)
def read_pattern(text: str, size: int) -> Pattern:
    """Read a hand of `size` cards. An unknown card is *, x or ??, and blank text is any hand."""
    typed = Typed(text, cards.MAX_LENGTH)
    if typed.text.strip().lower() in _ANY_HAND:
        return Pattern()
    known: list[int] = []
    ranks, wild, suiting = [], "", ""
    for piece in _PIECE.finditer(typed.text):
        if piece["junk"]:
            complaint = f"is not part of an Omaha hand, like {_examples(size)}."
            raise typed.misread(piece.span(), complaint)
        if piece["card"] and (card := cards.read_card(piece["card"])) is not None:
            if card in known:
                raise Misread(f"{cards.name(card)} is used twice.", typed.span(piece.span()))
            known.append(card)
        if piece["rank"]:
            ranks.append(cards.read_rank(piece["rank"]))
        wild += piece["wild"] or ""
        suiting += (piece["suiting"] or "").strip().lower()

    whole, named = (0, len(text)), len(known) + len(ranks)
    count = named + len(wild.replace("??", "?"))
    # AAxx has two unknown cards, and so has AhKh xx xx.
    if size not in (count, named + len(wild), named + len(wild.lower().replace("xx", "x"))):
        raise Misread(
            f"a hand has {size} cards, not {count}. Write it like {_examples(size)}.", whole
        )
    pattern = Pattern(tuple(known), tuple(ranks), suiting)
    if not pattern.is_open and not len(_matching(pattern, size)):
        raise Misread(f"no hand matches “{text.strip()}”.", whole)
    return pattern


def plain_text(text: str, size: int) -> str:
    """A hand in letters and digits alone, which no shell changes."""
    held, ranks, suiting = read_pattern(text, size)
    named = cards.names(held) + "".join(cards.RANKS[rank] for rank in ranks)
    return named + "x" * (size - len(held) - len(ranks)) + suiting if named or suiting else "random"


def describe(text: str, size: int) -> str:
    """What a pattern was taken to mean. Plain cards and a blank need no telling."""
    pattern = read_pattern(text, size)
    if pattern.is_open:
        return ""
    count = len(_matching(pattern, size))
    held = " ".join([*map(cards.name, pattern.cards), *(cards.RANKS[at] for at in pattern.ranks)])
    suits = {"ds": "double-suited ", "ss": "single-suited ", "r": "rainbow ", "": ""}[
        pattern.suiting
    ]
    hands = f"every {suits}hand with {held}" if held else f"every {suits}hand"
    return f"{count:,} {'hand' if count == 1 else 'hands'}: {hands}"


@lru_cache(maxsize=16)
def _matching(pattern: Pattern, size: int) -> Ints:
    """The masks of the cards that can join the pattern's known ones."""
    own, rest = cards.mask_of(pattern.cards), _every_set(size - len(pattern.cards))
    rest = rest[rest & own == 0]
    for rank, least in Counter(pattern.ranks).items():
        rest = rest[np.bitwise_count(rest & _ONE_RANK << rank) >= least]
    if pattern.suiting:
        lengths = [np.bitwise_count((rest | own) & 0x1FFF << 13 * suit) for suit in range(4)]
        rest = rest[(np.array(lengths) >= 2).sum(axis=0) == SUITINGS[pattern.suiting]]
    return np.asarray(rest)


@cache
def _every_set(size: int) -> Ints:
    """The mask of every set of so many cards, in rising order."""
    if not size:
        return np.zeros(1, np.int64)
    smaller = _every_set(size - 1)
    return np.concatenate(
        [smaller[: smaller.searchsorted(1 << top)] | 1 << top for top in cards.DECK]
    )


def _examples(size: int) -> str:
    return f"{'AhAsKhKsQd'[: 2 * size]}, AhKh{'*' * (size - 2)} or AA{'*' * (size - 2)}"
