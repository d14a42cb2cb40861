"""Split a range's text into entries: some hands, and the weight that the text gives them."""

import re
from typing import Literal, NamedTuple

import numpy as np

from gamelab.cards import FLAGS, RANK, Typed
from gamelab.holdem.ranges import terms
from gamelab.holdem.ranges.terms import GAPS, NUMBER, TERM, Combos, Complaint

LEAST_WEIGHT = 1e-20

_BETWEEN = re.compile(
    rf"\[ *(?P<opens>{NUMBER})%? *\]|\[ */ *(?P<closes>{NUMBER})?%? *\]|[\s,;]+|[{GAPS}]"
)
_WEIGHT = re.compile(
    rf"\s*(?P<mark>[:@])\s*(?P<number>{NUMBER})(?P<percent> ?%)?(?=[{GAPS}]|\.?$)", FLAGS
)
_BRACKETED = re.compile(rf"(?P<space> *)\( *(?P<number>{NUMBER}) *(?P<percent>%)? *\)", FLAGS)
_NARROWING = re.compile(r" *! *|:")
_LIST = re.compile(r"\((?P<terms>[^()]*)\)")
_WEIGHTED_LIST = re.compile(rf"{_LIST.pattern}(?= *[:@!])")
_PREFIX = re.compile(rf"(?P<number>{NUMBER})%? ?: ?")
_SURE_PREFIX = re.compile(
    rf"(?:^|[{GAPS}])(?:{NUMBER}%? ?: ?(?:[2-9]{{2}}[-+so]|[2-9]?[TJQKA]|[2-9][cdhs][2-9])"
    rf"|(?!{RANK}{RANK} ?:){NUMBER} ?: ?[2-9]{{2}})",
    FLAGS,
)
"""Shows that weights come before their hands. `99:75` alone does not: it is nines at 75%."""
_EITHER_WAY = re.compile(r"(\d)(?!\1)\d:(\d)\2")
_DECIMALS = re.compile(rf",\d+(?= ?%|[{GAPS}]|\.?$)(?! *:)")
_DECIMAL_SHARE = re.compile(r"(?<![\w.:@])\d+,\d+ ?%")
_JUNK = re.compile(rf"[^{GAPS}]*")


class RangeEntry(NamedTuple):
    combos: Combos
    weight: float
    span: tuple[int, int]
    """Where it stands in the tidied text."""
    kind: Literal["hands", "at", "removal", "share", "bracketed"] = "hands"
    """An "at" has a weight after @. A "share" is a bare percentage, and "bracketed" is a number in
    brackets after other hands: either may mean something other than the top hands."""
    number: str = ""
    """That share, or that number, as written."""


class Entries:
    """Reads from left to right. Nothing is skipped: what is not understood raises `Misread`."""

    def __init__(self, typed: Typed) -> None:
        self._typed, self._text = typed, typed.text
        self._at = 0
        self._groups: list[tuple[re.Match[str], float]] = []
        self._has_prefixes = ":" in self._text and bool(_SURE_PREFIX.search(self._text))
        self._prefix = 1.0
        self.found: list[RangeEntry] = []

        if share := _DECIMAL_SHARE.search(self._text):
            whole, part = share[0].rstrip("% ").split(",")
            raise typed.misread(
                share.span(),
                f"could be the top {whole}.{part}%, or {whole} and the top {part}%. Write "
                "a point for the first, or a space after the comma for the second.",
            )
        end = len(self._text.rstrip().removesuffix("."))
        while self._at < end:
            start = self._at
            try:
                self._read_next()
            except Complaint as complaint:
                raise typed.misread((start, max(self._at, start + 1)), str(complaint)) from None
        if self._groups:
            opening = self._groups[-1][0]
            ending = f"is never closed. End its hands with [/{opening['opens']}]."
            raise typed.misread(opening.span(), ending)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def _read_next(self) -> None:
        if not _WEIGHTED_LIST.match(self._text, self._at) and (gap := self._take(_BETWEEN)):
            if gap["opens"]:
                self._groups.append((gap, _weight(gap["opens"], percent=True)))
            elif "/" in gap[0]:
                self._close_group(gap["closes"])
        elif self._has_prefixes and (prefix := self._take(_PREFIX)):
            self._prefix = _weight(prefix["number"], percent=True)
            if not TERM.match(self._text, self._at):
                raise Complaint("is a weight with no hand after it.")
        else:
            self._read_entry()

    def _read_entry(self) -> None:
        start = self._at
        if self._text[start] == "!":
            self._take(_NARROWING)
            self.found.append(RangeEntry(self._hands(start, True), 0, (start, self._at), "removal"))
            return
        term = TERM.match(self._text, start)
        held = self._hands(start, False)
        while not (given := self._take(_WEIGHT)) and (sign := self._take(_NARROWING)):
            narrow = np.intersect1d if sign[0] == ":" else np.setdiff1d
            held = narrow(held, self._hands(start, True))
            if not len(held):
                raise Complaint("leaves no hand.")
        if self._text.startswith("@", self._at):
            raise self._junk(start)
        span = start, self._at
        weight = self._prefix * (self._groups[-1][1] if self._groups else 1)
        if given:
            weight *= self._given(given, term)
            entry = RangeEntry(held, weight, span, "at" if given["mark"] == "@" else "hands")
        elif term and term.span() == span and term["top"] and not (term["said"] or term["skip"]):
            entry = RangeEntry(held, weight, span, "share", term["top"])
        else:
            entry = RangeEntry(held, weight, span)
        self.found.append(entry)
        if bracketed := self._take(_BRACKETED):
            number = bracketed["number"] + (bracketed["percent"] or "")
            self.found.append(RangeEntry(held, weight, (start, self._at), "bracketed", number))

    def _hands(self, start: int, narrows: bool) -> Combos:
        """One term, or a list of them in brackets."""
        if term := self._take(TERM):
            return terms.named(term, narrows)
        if not (listed := self._take(_LIST)):
            raise self._junk(start)
        held = []
        for text in listed["terms"].replace(",", " ").split() or [""]:
            if not (term := TERM.fullmatch(text)):
                raise Complaint(f"holds “{text}”, which {terms.diagnose(text)}")
            held.append(terms.named(term, narrows))
        return np.unique(np.concatenate(held))

    def _junk(self, start: int) -> Complaint:
        self._take(_JUNK)
        return Complaint(terms.diagnose(self._text[start : self._at]))

    def _given(self, given: re.Match[str], term: re.Match[str] | None) -> float:
        number, hands = given["number"], term[0] if term else ""
        is_whole = number.isdigit() and not given["percent"] and number != "100"
        decimals = _DECIMALS.match(self._text, self._at)
        if is_whole and decimals and (number != "1" or not TERM.fullmatch(decimals[0][1:])):
            self._at, part = decimals.end(), decimals[0][1:]
            raise Complaint(
                f"has a comma that could be a decimal point. Write {number}.{part} for one "
                f"weight, or put a space after the comma if {part} is a hand."
            )
        if self._text.startswith("{") and _EITHER_WAY.fullmatch(hands + given[0]):
            raise Complaint(
                f"could be {number} at {hands}%, or {hands} at {number}%. "
                f"Write {number}:{hands}% or {hands}:{number}%."
            )
        return _weight(number, bool(given["percent"]) or (given["mark"], number) == ("@", "1"))

    def _close_group(self, number: str | None) -> None:
        if not self._groups:
            raise Complaint("closes a weight that was never opened.")
        opening, _ = self._groups.pop()
        if number and float(number) != float(opening["opens"]):
            raise Complaint(f"does not match {opening[0]}.")


def _weight(number: str, percent: bool) -> float:
    weight = float(number)
    if weight > 100:
        raise Complaint("has a weight above 100%.")
    if 0 < weight < LEAST_WEIGHT:
        raise Complaint(f"has a weight below the limit of {LEAST_WEIGHT}.")
    return weight / 100 if percent or weight > 1 else weight
