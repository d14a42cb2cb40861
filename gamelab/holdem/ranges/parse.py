"""Read a seat's text: two cards, or a range as any of the usual tools writes it.

Nothing is skipped or guessed. Whatever is not understood, or has two likely meanings, raises
`Misread` with its place in the text.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamelab import cards
from gamelab.cards import Misread, Typed
from gamelab.holdem.ranges import combos, terms
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.entries import Entries, RangeEntry

MAX_LENGTH = 100_000
"""The most characters in a range: three times a weighted export of every combo."""

_PARTED = re.compile(r"[,;|\n\]'\"`]")


class RangeReading(NamedTuple):
    weights: Range
    """The weight of each combo. The array is shared between callers, so it is read-only."""
    certain: tuple[int, ...]
    """The cards that every combo holds."""
    notes: tuple[str, ...] = ()
    """A sentence for each part that was not taken as plain hands."""


def read_range(text: str) -> Range:
    """The weight of each combo. Empty text is any hand; a combo named twice takes the last."""
    return reading(text).weights.copy()


@lru_cache(maxsize=256)
def reading(text: str) -> RangeReading:
    weights, notes = _read(text)
    weights.flags.writeable = False
    return RangeReading(weights, combos.certain_cards(weights), tuple(notes))


def _read(text: str) -> tuple[Range, list[str]]:
    try:
        listed = cards.find_cards(text)
    except Misread:
        return _read_entries(text)
    if not text.strip():
        return np.ones(combos.COUNT), []
    if len(listed) == 2:
        (first, _), (second, span) = listed
        if first is not None and first == second:
            raise Misread(f"{cards.name(first)} is used twice.", span)
        weights = np.zeros(combos.COUNT)
        weights[terms.holding(first, second)] = 1
        return weights, []
    try:
        return _read_entries(text)
    except Misread:
        if len(listed) < 2 or (len(listed) % 2 == 0 and re.search(r"\w{4}\W", text)):
            raise  # A list of combos, one of them wrong.
        span = listed[2][1][0], listed[-1][1][1]
        raise Misread(f"A hand is two cards, not {len(listed)}.", span) from None


def _read_entries(text: str) -> tuple[Range, list[str]]:
    typed = Typed(text, MAX_LENGTH)
    entries, notes = Entries(typed).found, []
    if size := _stated_size(typed, entries):
        entries = [entry for entry in entries if entry is not size]
        notes.append(f"{size.number.rstrip('%')}% is taken as its size, not as more hands.")
    _refuse_loose_weights(typed, entries)
    entries = [_unbracketed(typed, entry) for entry in entries]
    weights = _weights(entries)
    if not weights.any():
        raise Misread("The range holds no hand.", (0, len(text)))
    if len(entries) > 1:
        notes += [
            f"{entry.number}% adds the top {entry.number}% of all hands."
            for entry in entries
            if entry.kind == "share"
        ]
    return weights, notes


def _weights(entries: list[RangeEntry]) -> Range:
    weights = np.full(combos.COUNT, float(bool(entries) and entries[0].kind == "removal"))
    largest = np.zeros(combos.COUNT)
    for entry in entries:
        if entry.kind == "at":  # In ProPokerTools the largest weight wins.
            largest[entry.combos] = np.maximum(largest[entry.combos], entry.weight)
            weights[entry.combos] = largest[entry.combos]
        else:
            weights[entry.combos] = entry.weight
    return weights


def _stated_size(typed: Typed, entries: list[RangeEntry]) -> RangeEntry | None:
    """The percentage at either end that only says how large the rest is, as in a push chart."""
    if len(entries) < 2:
        return None
    for entry, rest in ((entries[0], entries[1:]), (entries[-1], entries[:-1])):
        if entry.kind != "share" and not entry.number.endswith("%"):
            continue
        stated = float(entry.number.rstrip("%"))
        size = 100 * _weights(rest).sum() / combos.COUNT
        is_near = abs(size - stated) <= max(0.05 * stated, 0.05 if "." in entry.number else 0.5)
        listing = typed.text[rest[0].span[0] : rest[-1].span[1]]
        is_chart = len(rest) > 2 and "," not in listing and entry is entries[0]
        if entry.kind == "bracketed":
            if is_near and size < 100:
                return entry
        elif is_near and (is_chart or "." in entry.number):
            return entry
        elif (is_near and stated < 100) or (is_chart and "." in entry.number):
            raise typed.misread(
                entry.span,
                f"could be the size of the other hands, which are {size:.1f}%, or more hands. "
                f"Delete it, or write top {entry.number}%.",
            )
    return None


def _refuse_loose_weights(typed: Typed, entries: list[RangeEntry]) -> None:
    """Refuse a number beside a hand, as in `KK 50%`, which was probably meant as its weight."""
    text, has_commas = typed.text, "," in typed.text
    shares = sum(entry.kind == "share" for entry in entries)
    for before, after in pairwise(entries):
        if after.kind == "bracketed":
            continue
        hand, number = (after, before) if before.kind == "share" else (before, after)
        hands, digits = text[slice(*hand.span)], text[slice(*number.span)]
        is_beside = not _PARTED.search(text, before.span[1], after.span[0])
        if hand.kind == "share" or hand.kind == "removal":
            continue
        # In `AA, KK, 50%` the top half would hold both hands, and leave no reason to name them.
        swallows = (
            number is entries[-1]
            and number.number in ("25", "50", "75")
            and all(np.isin(entry.combos, number.combos).all() for entry in entries)
        )
        if number.kind == "share" and (is_beside or shares > 1 or swallows):
            other = f"the top {digits} of all hands. Write {hands}:{digits} or top {digits}"
        elif is_beside and digits.isdigit() and digits[0] != digits[1:2] and len(digits) == 2:
            if not (digits in ("25", "75") or has_commas):
                continue
            other = f"the hand {digits}. Write {hands}:{digits}, or put a comma before it"
        else:
            continue
        raise typed.misread(number.span, f"could be a weight for {hands[:24]}, or {other}.")


def _unbracketed(typed: Typed, entry: RangeEntry) -> RangeEntry:
    """`KK(50%)` and `KK(0.5)` are weights. `KK(6)` may as well count combos."""
    if entry.kind != "bracketed":
        return entry
    number = float(entry.number.rstrip("%"))
    weight = number / 100 if entry.number.endswith("%") else number
    hands = typed.text[slice(*entry.span)].rpartition("(")[0]
    is_plain = entry.number.endswith("%") or "." in entry.number
    could_be_size = hands.endswith(" ") and entry.number.endswith("%") and "." in entry.number
    if not is_plain or could_be_size or not 0.0001 <= weight <= 1:
        raise typed.misread(
            entry.span,
            f"could give a weight or a size. Write {hands.strip()[:24]}:{entry.number} for a "
            "weight, or else delete the brackets and what they hold.",
        )
    return RangeEntry(entry.combos, entry.weight * weight, entry.span)
