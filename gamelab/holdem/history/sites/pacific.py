"""888poker and the other rooms of its Pacific network, whose format grew from partypoker's."""

import re

from gamelab.holdem.history.sites.party import AMOUNT, PARTY
from gamelab.holdem.history.sites.site import Says, Site

_CARDS = re.compile(r"\[ (?:\w{2,3}, )*[\dA-Z]\w?[a-z] \]")
_TWO_BLINDS = re.compile(r"(.+) posts dead blind ?\[(.+)\+(.+)\]")
_SPANISH = re.compile(r"[pt][ ,]")
_SPANISH_SUITS = str.maketrans("ptc", "sch")  # Picas, tréboles and corazones.
_NORTHERN_RANKS = str.maketrans("BDE", "JQA")  # Bube, Dame and ess. A knekt is Kn.


def _tidy(lines: list[str]) -> list[str]:
    """Put the cards into English, and give a dead blind and a live one a line each."""
    text = _TWO_BLINDS.sub(r"\1 posts dead [\2]\n\1 posts dead blind [\3]", "\n".join(lines))
    suits = _SPANISH_SUITS if _SPANISH.search("".join(_CARDS.findall(text))) else {}

    def in_english(cards: re.Match[str]) -> str:
        return cards[0].replace("Kn", "J").translate(_NORTHERN_RANKS | suits)

    return _CARDS.sub(in_english, text).split("\n")


PACIFIC = Site(
    "888poker",
    header=r"(?i:\*{5} [^*]{1,40} Hand History for Game )(\d+)",
    title_line=1,
    lines=PARTY.lines,
    deeds={
        **PARTY.deeds,
        Says.DEAD: f"posts dead{AMOUNT}",
        Says.COLLECT: f"collected{AMOUNT}",
    },
    tidy=_tidy,
)
