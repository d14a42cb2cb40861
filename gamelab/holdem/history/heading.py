"""What the first lines of a hand say: the game, the stakes, the time and the tournament.

The sites word these alike enough for one set of patterns.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from gamelab.holdem.games import HOLDEM, OMAHA, OMAHA5, Game
from gamelab.holdem.history.notation import MONEY, hundredths
from gamelab.holdem.history.refusals import Reason, Unread

_GAME = re.compile(
    r"(?P<holdem>Hold ?['’]?em|\bNLHE?\b)"
    r"|(?P<omaha>(?:\b(?P<before>\d)[ -]?Cards? ?)?(?:Omaha|\b[PN]LO)"
    r"(?:[ -]?(?P<after>[4-8])\b(?![./,]))?)"
    r"|Courchevel|Fusion|Razz|Badugi|(?:\d ?(?:Card )?)?Stud\b|(?:Triple|Single|\d Card) Draw",
    re.IGNORECASE,
)
_ODD_HOLDEM = re.compile(
    r"(?:6\+|Six Plus|Split|Swap|Double|Irish) Hold['’]?em|Short ?Deck", re.IGNORECASE
)
_HI_LO = re.compile(r"Hi(?:gh)?[ /-]?Lo|\bH/?L\b|8 or better", re.IGNORECASE)
_FIXED_LIMIT = re.compile(r"(?<!no.)(?<!pot.)\blimit|\bFL\b", re.IGNORECASE)
_POT_LIMIT = re.compile(r"pot.limit|\bPL", re.IGNORECASE)
_BLINDS = re.compile(rf"(?:^|[(,] ?| - )(?:{MONEY}/)??({MONEY})/({MONEY})(?![/\d]|[.,]\d)")
_THOUSANDS = re.compile(r"(\d+(?:\.\d)?)K")
_BOUNTY = re.compile(r"bounty|knock.?out|\bP?KO\b|\d ?\+ ?\D?[\d.,]+\D? ?\+", re.IGNORECASE)
_BUTTON = re.compile(r"Seat #?(\d{1,9}) is the button")
_TOURNAMENT = re.compile(r"(?:Tournament ?#|Trny: ?)([\w-]+)|\((\d+)\)#\d")
_PLAY_MONEY = re.compile(r"\( ?(?:Play Money|Practice Play)", re.IGNORECASE)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?"
_TIMES = [
    re.compile(pattern, re.IGNORECASE | re.ASCII)
    for pattern in (
        rf"(?P<year>\d{{4}})[/-](?P<month>\d\d?)[/-](?P<day>\d\d?)[ T-]+{_CLOCK}",
        rf"(?P<day>\d\d) (?P<month>\d\d) (?P<year>\d{{4}}) {_CLOCK}",
        rf"(?P<month>{'|'.join(_MONTHS)})[a-z]* (?P<day>\d\d?),? {_CLOCK} \S* ?(?P<year>\d{{4}})",
    )
]


class Heading(NamedTuple):
    game: Game
    is_no_limit: bool
    is_fixed_limit: bool
    blinds: tuple[int, int]
    """As stated, or zeros. A fixed-limit game may state its bets instead."""
    time: str
    tournament: str
    """Its number, or blank in a cash game."""
    has_bounties: bool
    is_play_money: bool
    button: int | None
    """The number of its seat."""


def read_heading(title: str, lines: str, hand_id: str) -> Heading:
    """`title` is the line that names the game, and `lines` follow it, up to the first seat."""
    found = next(filter(None, (pattern.search(title) for pattern in _TIMES)), None)
    terms = title[: found.start()] if found else title
    game, is_no_limit, is_fixed_limit, blinds = _terms(terms.replace(f"#{hand_id}", "", 1))
    button, tournament = _BUTTON.search(lines), _TOURNAMENT.search(f"{title}\n{lines}")
    number = tournament[1] or tournament[2] if tournament else ""
    return Heading(
        game,
        is_no_limit,
        is_fixed_limit,
        blinds,
        time=_time(found) if found else "",
        tournament=number or ("?" if "Tourn" in title else ""),
        has_bounties=bool(number and _BOUNTY.search(title + lines)),
        is_play_money=bool(_PLAY_MONEY.search(lines)),
        button=int(button[1]) if button else None,
    )


@lru_cache(maxsize=256)  # They are the same for hand after hand.
def _terms(title: str) -> tuple[Game, bool, bool, tuple[int, int]]:
    """The first four fields of a `Heading`."""
    in_full = _THOUSANDS.sub(lambda found: f"{1000 * float(found[1]):.0f}", title)
    stated, is_fixed = _BLINDS.findall(in_full), bool(_FIXED_LIMIT.search(title))
    blinds = (hundredths(stated[-1][0]), hundredths(stated[-1][1])) if stated else (0, 0)
    return _game(title), not is_fixed and not _POT_LIMIT.search(title), is_fixed, blinds


def _game(title: str) -> Game:
    """A tournament's name may mention any game, so the last that is named counts."""
    *_, last = None, *_GAME.finditer(title)
    if last is None:
        other = "an unknown game"
    elif last["holdem"]:
        if not (odd := _ODD_HOLDEM.search(title)):
            return HOLDEM
        other = odd[0]
    elif last["omaha"]:
        size = last["before"] or last["after"] or "4"
        if last["after"] == "8" or _HI_LO.search(title, last.end()):
            other = "Omaha Hi/Lo"
        elif size in "45":
            return OMAHA5 if size == "5" else OMAHA
        else:
            other = f"{size} Card Omaha"
    else:
        other = last[0]
    raise Unread(Reason.OTHER_GAME, f"is {other}, not Texas Hold'em or Omaha high.")


def _time(found: re.Match[str]) -> str:
    year, month, day, hour, minute = found.group("year", "month", "day", "hour", "minute")
    if month.isalpha():
        month = str(_MONTHS.index(month.lower()) + 1)
    return f"{year}-{month:0>2}-{day:0>2} {hour:0>2}:{minute:0>2}:{found['second'] or 0:0>2}"
