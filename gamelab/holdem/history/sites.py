"""Where each hand begins in a text, and which site and game it is from."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STARS, GG = "PokerStars", "GGPoker"

_HEADER = re.compile(
    r"(?P<stars>PokerStars(?: Zoom| Home Game)?(?: Hand| Game)?) #(?P<number>\d+) ?(?::|$)"
    r"|(?:GG|(?<!Coin))Poker Hand #(?P<code>[A-Z]{0,4}\d+) ?(?::|$)",
    re.IGNORECASE,
)
_OTHER_SITES = {
    "a PokerStars history that is not in English": r"PokerStars.{0,20}(?:Nr\.|n[º°.]|№|N\.º)"
    r"|(?:Main|Mano|Mão|Partie|Partida|Раздача).{0,24}PokerStars",
    "from Full Tilt": r"Full ?Tilt ?Poker Game #",
    "from 888poker": r"\*{5} (?:888|Cassava|Pacific).*Hand History",
    "from partypoker": r"\*{5} Hand History for Game",
    "from Ongame": r"\*{5} History for hand",
    "from Winamax": r"Winamax Poker - .*HandId",
    "from the Winning Poker Network": r"Game started at:|(?:Game )?Hand #\d+ - ",
    "from iPoker": r"GAME #\d+:? |<game gamecode=",
    "from Absolute Poker": r"Stage #\w+:",
}
_OTHER_HEADER = re.compile("|".join(f"({pattern})" for pattern in _OTHER_SITES.values()))
_ANY_HEADER = re.compile(r"(?P<site>[A-Z][\w.]{2,20}) (?:Hand|Game) #(?P<number>[\w-]+)")
_HINT = re.compile(r"#|\*{5}|PokerStars|^Game started|^<game")
_GAME = re.compile(
    r"(?P<holdem>Hold['’]?em|\bNLHE?\b)|(?:6\+|Six Plus|Split|Swap|Short ?Deck) Hold['’]?em"
    r"|Short ?Deck|(?:\d Card )?Omaha(?: Hi/Lo)?|\b(?:PLO|NLO)(?:-?\d)?|Courchevel|Fusion"
    r"|Razz|Badugi|(?:\d Card )?Stud\b|(?:Triple|Single|\d Card) Draw",
    re.IGNORECASE,
)
_ENOUGH = 20_000
"""How far into a text its first hand is looked for."""


class HandText(NamedTuple):
    line: int
    """Where it begins, counted from 1."""
    site: str
    """`STARS`, `GG`, or words for what it is instead."""
    id: str
    lines: list[str]


def is_history(text: str) -> bool:
    """Whether text holds a hand history, of any site that we can name."""
    return any(split_hands(text[:_ENOUGH]))


def split_hands(text: str) -> Iterator[HandText]:
    """Each hand's lines, trimmed. Files that were joined may leave a header in mid-line."""
    hand = None
    for number, line in enumerate(text.replace("\ufeff", "").replace("\xa0", " ").splitlines(), 1):
        line = line.strip()
        if not line or is_chat(line):
            continue
        if _HINT.search(line) and (header := _header(line)):
            start, site, hand_id = header
            if hand:
                hand.lines.append(line[:start])
                yield hand
            hand = HandText(number, site, hand_id, [line[start:]])
        elif hand:
            hand.lines.append(line)
    if hand:
        yield hand


def is_chat(line: str) -> bool:
    return ' said, "' in line


def other_game(header: str) -> str:
    """The game's name unless it is Hold'em. A tournament's title, which may name any, is first."""
    games = list(_GAME.finditer(header))
    return "an unknown game" if not games else "" if games[-1]["holdem"] else games[-1][0]


def _header(line: str) -> tuple[int, str, str] | None:
    if found := _HEADER.search(line):
        return found.start(), STARS if found["stars"] else GG, found["number"] or found["code"]
    if found := _OTHER_HEADER.match(line):
        return 0, list(_OTHER_SITES)[(found.lastindex or 1) - 1], ""
    if found := _ANY_HEADER.match(line):
        return 0, f"from {found['site']}", found["number"]
    return None
