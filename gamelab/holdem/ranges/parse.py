"""Read a seat's text: two cards, or a range as any of the usual tools writes it.

Nothing is skipped. Whatever is not understood raises `Misread`, with its place in the text.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from gamelab import cards
from gamelab.cards import CARD, DECK, FLAGS, RANK, Misread, Typed
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.top_percent import top_cells

MAX_LENGTH = 100_000
"""The most characters in a range: three times a weighted export of every combo."""
LEAST_WEIGHT = 1e-20

Combos = NDArray[np.intp]

_NUMBER = r"(?:\d{1,9}(?:\.\d{0,30})?|\.\d{1,30})(?:e[-+]?\d{1,3})?"
_HAND = rf"{RANK}{RANK}[so]?"
_GAPS = r"\s,;|\[\](){}'\"`"
_TOKEN = re.compile(
    rf"""
      \[\ *(?P<opens>{_NUMBER})%?\ *\] | \[\ */\ *(?P<closes>{_NUMBER})?%?\ *\]
    | [\s,;]+ | [{_GAPS}]
    | (?:
          (?:top\ ?)?(?:(?P<skip>{_NUMBER})\ ?%?\ ?-\ ?)?(?P<top>{_NUMBER})\ ?%
        | (?P<first>(?-x:{CARD}))(?P<space>\ )?(?P<second>(?-x:{CARD}))
          (?(space)(?=\ *(?:[,;:\n]|$)))
        | (?P<start>{_HAND})(?:\ ?(?P<plus>\+)|\ ?-\ ?(?P<end>{_HAND}))?
        | (?P<rank>{RANK})[x*](?P<suits>[so]?)
        | random(?:\ hand)? | any(?:\ (?:two|hand))? | all | xx | \*\*?
      )
      (?P<colon>\s*:\s*(?P<weight>{_NUMBER})(?P<percent>\ ?%)?)?
      (?=[{_GAPS}]|\.?$) (?P<entry>\.?)
    | (?P<junk>[^{_GAPS}]+)
    """,
    FLAGS | re.VERBOSE,
)
_HAND_PARTS = re.compile(f"({RANK})({RANK})([so]?)", FLAGS)
# "QQ:0,75" could be three quarters of QQ, or no QQ and the hand 75.
_DECIMAL_COMMA = re.compile(rf"(?<=[:\s])0,(?!([2-9])\1\b)\d+(?=[{_GAPS}]|$)")


class _Complaint(Exception):
    """What is wrong with the token that is being read."""


def read_range(text: str) -> Range:
    """The weight of each combo. Empty text is any hand; a combo named twice takes the last."""
    weights = np.zeros(combos.COUNT)
    try:
        listed = cards.find_cards(text)
    except Misread:
        return _read_entries(text).copy()
    if not text.strip():
        return weights + 1
    if len(listed) == 2:
        (first, _), (second, span) = listed
        if first is not None and first == second:
            raise Misread(f"{cards.name(first)} is used twice.", span)
        weights[_holding(first, second)] = 1
        return weights
    try:
        return _read_entries(text).copy()
    except Misread:
        if len(listed) < 2 or (len(listed) % 2 == 0 and re.search(r"\w{4}\W", text)):
            raise  # A list of combos, one of them wrong.
        span = listed[2][1][0], listed[-1][1][1]
        raise Misread(f"A hand is two cards, not {len(listed)}.", span) from None


@lru_cache(maxsize=16)  # A long export is not read again for each edit of another seat.
def _read_entries(text: str) -> Range:
    typed = Typed(text, MAX_LENGTH)
    weights = np.zeros(combos.COUNT)
    groups: list[tuple[re.Match[str], float]] = []
    for token in _TOKEN.finditer(typed.text):
        try:
            if token["junk"]:
                raise _Complaint(_diagnose(token["junk"]))
            if token["opens"]:
                groups.append((token, _weight(token["opens"], percent=True)))
            elif "/" in token[0]:
                _close(groups, token["closes"])
            elif token["entry"] is not None:
                if token["weight"] == "0" and _DECIMAL_COMMA.match(typed.text, token.end() - 1):
                    raise _Complaint("has a comma in its weight. Write it with a point, like 0.5.")
                weight = _weight(token["weight"] or "1", bool(token["percent"]))
                weights[_named(token)] = weight * (groups[-1][1] if groups else 1)
        except _Complaint as complaint:
            raise typed.misread(token, str(complaint)) from None
    if groups:
        opening = groups[-1][0]
        raise typed.misread(opening, f"is never closed. End its hands with [/{opening['opens']}].")
    if not weights.any():
        raise Misread("The range holds no hand.", (0, len(text)))
    return weights


def _diagnose(junk: str) -> str:
    if re.fullmatch(CARD, junk, FLAGS):
        return f"is one card. Add the other, or write {junk}?? if it is not known."
    if ":" in junk:
        return "is not a hand with a weight, like QQ:0.5 or QQ:50."
    return "is not a hand or a range. Try AhKd, AKs, 77+, A5s-A2s or 15%."


def _close(groups: list[tuple[re.Match[str], float]], number: str | None) -> None:
    if not groups:
        raise _Complaint("closes a weight that was never opened.")
    opening, _ = groups.pop()
    if number and float(number) != float(opening["opens"]):
        raise _Complaint(f"does not match {opening[0]}.")


def _weight(number: str, percent: bool) -> float:
    weight = float(number)
    if weight > 100:
        raise _Complaint("has a weight above 100%.")
    if 0 < weight < LEAST_WEIGHT:
        raise _Complaint(f"has a weight below the limit of {LEAST_WEIGHT}.")
    return weight / 100 if percent or weight > 1 else weight


def _named(token: re.Match[str]) -> Combos:
    if token["top"]:
        return _best(*sorted((float(token["skip"] or 0), float(token["top"]))))
    if token["first"]:
        first, second = cards.read_card(token["first"]), cards.read_card(token["second"])
        if first is not None and first == second:
            raise _Complaint(f"uses {cards.name(first)} twice.")
        return _holding(first, second)
    if token["start"]:
        end = token["end"] and token["end"].lower()
        return _run(token["start"].lower(), end, bool(token["plus"]))
    if token["rank"]:
        return _with_any_kicker(cards.read_rank(token["rank"]), token["suits"].lower())
    return np.arange(combos.COUNT)


def _best(skipped: float, top: float) -> Combos:
    if top > 100:
        raise _Complaint("is more than 100%.")
    return _best_between(len(top_cells(skipped)), len(top_cells(top)))


@cache
def _best_between(start: int, stop: int) -> Combos:
    return np.flatnonzero(np.isin(combos.CELL, top_cells(100)[start:stop]))


def _holding(first: int | None, second: int | None) -> Combos:
    known = [card for card in (first, second) if card is not None]
    if not known:
        return np.arange(combos.COUNT)
    others = known[1:] or [card for card in DECK if card != known[0]]
    return combos.COMBO[known[0], others].astype(np.intp)


@cache
def _with_any_kicker(rank: int, suits: str) -> Combos:
    others = (other for other in range(13) if other != rank or not suits)
    return _hands(((max(rank, other), min(rank, other)) for other in others), suits)


@cache
def _run(start: str, end: str | None, plus: bool) -> Combos:
    """A hand, a hand and those above it, or the hands from one to another."""
    high, low, suits = _hand(start)
    last_high, last_low = high, low
    if end:
        last_high, last_low, last_suits = _hand(end)
        if suits != last_suits:
            raise _Complaint("needs both ends suited, both offsuit, or neither marked.")
    elif plus and high - low <= 1:  # Pairs and connectors climb together.
        last_high, last_low = 12, 12 - (high - low)
    elif plus:
        last_low = high - 1
    lows = range(min(low, last_low), max(low, last_low) + 1)
    if high - low == last_high - last_low:
        return _hands(((each + high - low, each) for each in lows), suits)
    if high == last_high and high not in lows:
        return _hands(((high, each) for each in lows), suits)
    raise _Complaint("needs ends with the same top card or the same gap, like A5s-A2s or T9s-65s.")


def _hand(text: str) -> tuple[int, int, str]:
    first, second, suits = _HAND_PARTS.findall(text)[0]
    low, high = sorted((cards.read_rank(first), cards.read_rank(second)))
    if high == low and suits == "s":
        raise _Complaint("cannot be dealt: a pair is never suited.")
    return high, low, "" if high == low else suits


def _hands(ranks: Iterable[tuple[int, int]], suits: str) -> Combos:
    kinds = {"s": [True], "o": [False], "": [True, False]}[suits]
    cells = {combos.cell(high, low, suited) for high, low in ranks for suited in kinds}
    return np.concatenate([combos.CELL_COMBOS[cell] for cell in cells])
