"""The sites that are read, a file for each, and where their hands begin in a text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gamelab.holdem.history.sites.ignition import IGNITION
from gamelab.holdem.history.sites.pacific import PACIFIC
from gamelab.holdem.history.sites.party import PARTY
from gamelab.holdem.history.sites.site import Site
from gamelab.holdem.history.sites.stars import GG, STARS
from gamelab.holdem.history.sites.winamax import WINAMAX
from gamelab.holdem.history.sites.winning import WINNING
from gamelab.sheets import as_written
from gamelab.words import joined

SITES = (STARS, GG, PARTY, PACIFIC, WINAMAX, WINNING, IGNITION)
NAMES = joined([site.name for site in SITES])

_HEADER = re.compile("|".join(site.header for site in SITES))
_OTHER_SITES = {
    "a PokerStars history that is not in English": r"PokerStars.{0,20}(?:Nr\.|n[º°.]|№|N\.º)"
    r"|(?:Main|Mano|Mão|Partie|Partida|Раздача).{0,24}PokerStars",
    "from Full Tilt": r"Full ?Tilt ?Poker Game #",
    "from CoinPoker": r"CoinPoker Hand #",
    "from Ongame": r"\*{5} History for hand",
    "in the Winning network's format from before 2019": r"Game started at:",
    "from iPoker": r"GAME #\d+:? (?!starts)|<game gamecode=",
    "from Absolute Poker": r"Stage #\w+:",
    "from another site": r"(?:[A-Z][\w.]{1,20} ){0,3}(?i:Hand|Game) ?#[\w-]{4,}\b(?! starts)",
}
_OTHER_HEADER = re.compile("|".join(f"({pattern})" for pattern in _OTHER_SITES.values()))
_POKER_WORDS = re.compile(
    r"(?is)(?=.*(?:hold ?['’]?em|omaha|\bstud\b|\bflop))(?=.*(?:blind|ante))(?=.*\bfold)"
)
_ENOUGH = 20_000
"""How far into a text its first hand is looked for."""
_PIECE = 1_000_000
"""How many characters are split into lines at once, since lines take far more memory."""


class HandText(NamedTuple):
    line: int
    """Where it begins, counted from 1."""
    site: Site | str
    """A site that is read, or words for what the hand is instead."""
    id: str
    lines: list[str]


def is_history(text: str) -> bool:
    """Whether text holds a hand history, of any site. A copied question posts no blind."""
    start = text[:_ENOUGH]
    return any(split_hands(start)) or (is_about_a_hand(start) and " posts " in start.lower())


def is_about_a_hand(text: str) -> bool:
    """Whether text has the words of a hand history, though perhaps no header that we know."""
    return bool(_POKER_WORDS.match(text[:_ENOUGH]))


def split_hands(text: str) -> Iterator[HandText]:
    """Each hand's lines, trimmed. Files that were joined may leave a header in mid-line."""
    hand = None
    lines: list[str] = []
    for number, line in enumerate(_lines(text), 1):
        if not line or ' said, "' in line:
            continue
        may_be_header = "#" in line or "*****" in line or "Stars" in line or "ame " in line
        if may_be_header and (header := _header(line)):
            start, site, hand_id = header
            if hand:
                lines.append(line[:start])
                yield hand
            lines = [line[start:]]
            hand = HandText(number, site, hand_id, lines)
        elif hand:
            lines.append(line)
    if hand:
        yield hand


def _lines(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield from map(str.strip, as_written(text[start:end]).splitlines())
        start = end


def _header(line: str) -> tuple[int, Site | str, str] | None:
    if line.startswith(("Table ", "Table:")):
        return None
    if found := _HEADER.search(line):
        group = found.lastindex or 1
        return found.start(), SITES[group - 1], found[group]
    if found := _OTHER_HEADER.match(line):
        return 0, list(_OTHER_SITES)[(found.lastindex or 1) - 1], ""
    return None
