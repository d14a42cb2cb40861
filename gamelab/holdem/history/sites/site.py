"""How a site is described: a pattern for each kind of line that it writes.

In a pattern, <name>, <amount>, <cards>, <seat>, <street>, <run> and <rest>
stand for the parts of a line
that vary. A line that fits no pattern is passed over. Should it matter after all, the hand does
not add up, and is refused.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from gamelab.holdem.history.notation import MONEY, hundredths


class Says(IntEnum):
    """What a line says. The kinds up to `RETURN` are a player's actions."""

    FOLD = auto()
    CHECK = auto()
    CALL = auto()
    ADD = auto()
    """A bet or a raise, by the chips that it adds."""
    RAISE_TO = auto()
    ANTE = auto()
    SMALL_BLIND = auto()
    BIG_BLIND = auto()
    POST = auto()
    """Blinds out of turn, of which one big blind is a bet and the rest is dead."""
    DEAD = auto()
    STRADDLE = auto()
    RETURN = auto()
    SEAT = auto()
    DEALT = auto()
    """The cards of the player whose history it is."""
    SHOW = auto()
    BOARD = auto()
    COLLECT = auto()
    PAID = auto()
    """All that a player put in."""
    CASH_OUT = auto()
    CASH_OUT_FEE = auto()
    DROP = auto()
    """The site adds chips to the pot."""
    TOTAL = auto()
    """All that went into the pot, and then any fees."""
    FEES = auto()
    """The fees, after a pot that has them taken out."""
    FINAL_BOARD = auto()
    OUTCOME = auto()
    """What became of a seat, in the summary."""
    CANCELLED = auto()
    NOTHING = auto()
    """It would otherwise be taken for another kind of line."""


class Entry(NamedTuple):
    """One line, understood. The parts that it lacks are blank."""

    says: Says
    name: str = ""
    amount: int = 0
    all_in: bool = False
    cards: str = ""
    seat: int = 0
    shown: int = 0
    """How many cards the street brings the board to."""
    run: int = 0
    """Which board it is, from 0, if the hand was run more than once."""
    rest: str = ""


Patterns = Mapping[Says, str]

_PARTS = {
    "name": ".+?",
    "amount": MONEY,
    "cards": r"[^\]]*",
    "seat": r"\d{1,9}",
    "street": "FLOP|TURN|RIVER",
    "run": "FIRST|SECOND|THIRD|[123]",
    "rest": ".*",
}
_STREETS = {"flop": 3, "turn": 4, "river": 5}
_RUNS = {"second": 1, "2": 1, "third": 2, "3": 2}
_ALL_IN = re.compile(r"all.?in|\bcaps?\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Site:
    name: str
    header: str
    """The start of a hand, with its number as the only group."""
    lines: Patterns
    deeds: Patterns
    """What can follow a player's name and `after_name`."""
    after_name: str = " "
    title_line: int = 0
    """The line that names the game."""
    tidy: Callable[[list[str]], list[str]] = list
    """It rewrites what no pattern could describe."""
    always_totals: bool = False
    """Whether every hand has its total, and a line for every fold."""
    pays_uncalled: bool = False
    """Whether an uncalled bet is counted among the winnings, and not given back."""
    seats_latecomers: bool = False
    """Whether a player who has just joined can be missing from the list of seats."""
    may_omit_blinds: bool = False
    """Whether a tournament's blinds can be posted without a line."""
    is_anonymous: bool = False
    """Whether the players are named for their positions, and listed in the order of play."""

    @cached_property
    def read_line(self) -> Callable[[str], Entry | None]:
        """A function from a line to what it says. Most lines come again, so it remembers them."""
        grammar = _Grammar(self.lines, self.after_name, self.deeds)
        return lru_cache(maxsize=50_000)(grammar.read)


class _Grammar:
    """All of a site's patterns as one expression, which is far quicker than trying each."""

    def __init__(self, lines: Patterns, after_name: str, deeds: Patterns) -> None:
        self._rules: dict[str | None, tuple[Says, list[tuple[str, str]]]] = {}
        whole = {says: self._rule(says, pattern) for says, pattern in lines.items()}
        named = "|".join(self._rule(says, pattern) for says, pattern in deeds.items())
        # An outcome is any line that begins with a seat, and a player may be called "Seat 9".
        last = [whole.pop(Says.OUTCOME)] if Says.OUTCOME in whole else []
        in_order = [*whole.values(), f"(?P<actor>.+?){after_name}(?:{named})", *last]
        self._match = re.compile("|".join(in_order), re.IGNORECASE).fullmatch

    def read(self, line: str) -> Entry | None:
        found = self._match(line)
        if not found:
            return None
        says, groups = self._rules[found.lastgroup]
        if says == Says.NOTHING:
            return None
        parts = {part: text for part, group in groups if (text := found[group])}
        money = parts.get("amount", "")
        return Entry(
            says,
            (found["actor"] or parts.get("name", "")).strip(),
            hundredths(money) if money else 0,
            says < Says.RETURN and bool(_ALL_IN.search(line, max(0, found.end("actor")))),
            parts.get("cards", ""),
            int(parts.get("seat", 0)),
            _STREETS.get(parts.get("street", "").lower(), 0),
            _RUNS.get(parts.get("run", "").lower(), 0),
            money if says == Says.SEAT else parts.get("rest", ""),
        )

    def _rule(self, says: Says, pattern: str) -> str:
        rule = f"rule{len(self._rules)}"
        groups: list[tuple[str, str]] = []

        def group(part: re.Match[str]) -> str:
            groups.append((part[1], name := f"{rule}_{len(groups)}"))
            return f"(?P<{name}>{_PARTS[part[1]]})"

        self._rules[rule] = says, groups
        return f"(?P<{rule}>{re.sub(r'<([a-z]+)>', group, pattern)})"
