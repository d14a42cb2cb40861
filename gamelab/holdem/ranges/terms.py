"""The combos that one term of a range names, such as `AKs`, `77+`, `15%` or `*h*h`."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gamelab import cards
from gamelab.cards import CARD, FLAGS, RANK, SUITS
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.top_percent import top_cells

Combos = NDArray[np.intp]

NUMBER = r"(?:\d{1,9}(?:\.\d{0,30})?|\.\d{1,30})(?:e[-+]?\d{1,3})?"
GAPS = r"\s,;|\[\](){}'\"`"
_HAND = rf"{RANK}{RANK}[so]?"
_PATTERN = rf"(?:(?:{RANK}|[*x])[cdhs]|\*)"
TERM = re.compile(
    rf"""
    (?:
        (?P<said>top\ ?)?(?:(?P<skip>{NUMBER})\ ?%?\ ?-\ ?)?(?P<top>{NUMBER})\ ?%
      | (?P<first>(?-x:{CARD}))(?P<space>\ )?(?P<second>(?-x:{CARD}))
        (?(space)(?=\ *(?:[,;:@\n]|$)))
      | (?P<start>{_HAND})(?:\ ?(?P<plus>\+)|\ ?-\ ?(?P<end>{_HAND})|(?P<minus>-))?
      | (?P<rank>{RANK})[x*](?P<suits>[so]?)(?P<higher>\+)?
      | (?P<one>{RANK})x(?P<other>{RANK})(?P<variable>[xy])
      | (?P<any>random(?:\ hand)? | any(?:\ (?:two(?:\ cards)?|hand))? | all | \*\*?)
      | (?P<left>{_PATTERN})(?P<right>{_PATTERN}) | \*(?P<suit>[cdhs]) | (?P<pair>[cdhs]{{2}})
      | (?P<variables>x[xy]) | (?P<alone>{RANK}[cdhs]?)
    )
    (?=[{GAPS}:@!]|\.?$)
    """,
    FLAGS | re.VERBOSE,
)
_HAND_PARTS = re.compile(f"({RANK})({RANK})([so]?)", FLAGS)
_EVERY = np.arange(combos.COUNT)
_RANKS, _SUITS = combos.CARDS % 13, combos.CARDS // 13


class Complaint(Exception):
    """What is wrong with the text that is being read, to follow a quotation of it."""


def named(term: re.Match[str], narrows: bool = False) -> Combos:
    """The combos of a match of `TERM`.

    A term that `narrows` another follows ! or :, which only ProPokerTools writes. There `xx` is
    suited, and `A` or `Ah` is any hand that holds it.
    """
    if term["start"]:
        end = term["end"] and term["end"].lower()
        return _run(term["start"].lower(), end, term["plus"] or term["minus"])
    if term["first"]:
        first, second = cards.read_card(term["first"]), cards.read_card(term["second"])
        if first is not None and first == second:
            raise Complaint(f"uses {cards.name(first)} twice.")
        return holding(first, second)
    if term["top"]:
        return _best(*sorted((float(term["skip"] or 0), float(term["top"]))))
    if term["rank"]:
        rank, suits = cards.read_rank(term["rank"]), term["suits"].lower()
        return _with_any_kicker(rank, 12 if term["higher"] else rank, suits)
    if term["one"]:
        hand = term["one"] + term["other"]
        if term["variable"].lower() == "x" and not narrows:
            raise Complaint(f"could be suited, or any suits. Write {hand}s or {hand}.")
        return _run(hand.lower() + ("s" if term["variable"].lower() == "x" else "o"), None, None)
    if term["variables"]:
        suited = _SUITS[:, 0] == _SUITS[:, 1]
        if term["variables"].lower() == "xy":
            return np.flatnonzero(~suited)
        return np.flatnonzero(suited) if narrows else _EVERY
    if term["alone"] and not narrows:
        raise Complaint(diagnose(term[0]))
    if term["any"]:
        return _EVERY
    one = term["left"] or term["suit"] or term["alone"]
    left, right = tuple(term["pair"] or (one, term["right"]))
    if not len(matching := _matching(left, right or "*")):
        raise Complaint("cannot be dealt.")
    return matching


def diagnose(junk: str) -> str:
    """Why text is no term."""
    if re.fullmatch(CARD, junk, FLAGS):
        return f"is one card. Add the other, or write {junk}?? if it is not known."
    if ":" in junk or "@" in junk:
        return "is not a hand with a weight, like QQ:0.5 or QQ:50."
    return "is not a hand or a range. Try AhKd, AKs, 77+, A5s-A2s or 15%."


def holding(first: int | None, second: int | None) -> Combos:
    """The combos with these cards, of which either may be unknown."""
    known = [card for card in (first, second) if card is not None]
    if not known:
        return _EVERY
    others = known[1:] or [card for card in cards.DECK if card != known[0]]
    return combos.COMBO[known[0], others].astype(np.intp)


def _matching(left: str, right: str) -> Combos:
    first, second = _fits(left), _fits(right)
    return np.flatnonzero(first[:, 0] & second[:, 1] | first[:, 1] & second[:, 0])


def _fits(pattern: str) -> NDArray[np.bool_]:
    """Which cards of each combo have the rank and the suit, where the pattern gives them."""
    fits = np.ones(combos.CARDS.shape, bool)
    if (suit := pattern[-1].lower()) in SUITS:
        fits &= SUITS.index(suit) == _SUITS
    if rank := re.match(RANK, pattern, FLAGS):
        fits &= cards.read_rank(rank[0]) == _RANKS
    return fits


def _best(skipped: float, top: float) -> Combos:
    if top > 100:
        raise Complaint("is more than 100%.")
    return _best_between(len(top_cells(skipped)), len(top_cells(top)))


@cache
def _best_between(start: int, stop: int) -> Combos:
    return np.flatnonzero(np.isin(combos.CELL, top_cells(100)[start:stop]))


@cache
def _with_any_kicker(lowest: int, highest: int, suits: str) -> Combos:
    ranks = (
        (max(rank, other), min(rank, other))
        for rank in range(lowest, highest + 1)
        for other in range(13)
        if other != rank or not suits
    )
    return _hands(ranks, suits)


@cache
def _run(start: str, end: str | None, sign: str | None) -> Combos:
    """A hand, a hand and those above or below it, or the hands from one to another."""
    high, low, suits = _hand(start)
    last_high, last_low = high, low
    together = high - low <= 1  # Pairs and connectors climb together.
    if end:
        last_high, last_low, last_suits = _hand(end)
        if suits != last_suits:
            raise Complaint("needs both ends suited, both offsuit, or neither marked.")
    elif sign == "+":
        last_high, last_low = (12, 12 - (high - low)) if together else (high, high - 1)
    elif sign == "-":
        if high - low == 1 and low:
            top, kicker = cards.RANKS[high], cards.RANKS[low]
            hand = top + kicker + suits
            raise Complaint(f"could be {hand}-{top}2{suits} or {hand}-32{suits}. Write one.")
        last_high, last_low = (0 if high == low else high), 0
    lows = range(min(low, last_low), max(low, last_low) + 1)
    if high - low == last_high - last_low:
        return _hands(((each + high - low, each) for each in lows), suits)
    if high == last_high and high not in lows:
        return _hands(((high, each) for each in lows), suits)
    raise Complaint("needs ends with the same top card or the same gap, like A5s-A2s or T9s-65s.")


def _hand(text: str) -> tuple[int, int, str]:
    first, second, suits = _HAND_PARTS.findall(text)[0]
    low, high = sorted((cards.read_rank(first), cards.read_rank(second)))
    if high == low and suits == "s":
        raise Complaint("cannot be dealt: a pair is never suited.")
    return high, low, "" if high == low else suits


def _hands(ranks: Iterable[tuple[int, int]], suits: str) -> Combos:
    kinds = {"s": [True], "o": [False], "": [True, False]}[suits]
    cells = {combos.cell(high, low, suited) for high, low in ranks for suited in kinds}
    return np.concatenate([combos.CELL_COMBOS[cell] for cell in cells])
