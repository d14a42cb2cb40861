"""How a site is described: a pattern for each kind of line that it writes.

In a pattern, words such as <name>, <amount> and <cards> stand for the parts of a line that vary.
A line that fits no pattern is passed over. Should it matter after all, the hand does not add up,
and is refused.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from gamelab.holdem.history.notation import MONEY, hundredths


class Says(IntEnum):
    """What a line says."""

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


TURNS = frozenset({Says.FOLD, Says.CHECK, Says.CALL, Says.ADD, Says.RAISE_TO})
ACTIONS = TURNS | {
    Says.ANTE, Says.SMALL_BLIND, Says.BIG_BLIND, Says.POST, Says.DEAD, Says.STRADDLE, Says.RETURN,
}  # fmt: skip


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
    """The <rest> of the line, or else its amount as it was written."""


Patterns = Mapping[Says, str]

_PARTS = {
    "name": ".+?",
    "amount": MONEY,
    "cards": r"[^\]]*",
    "seat": r"\d{1,9}",
    "street": "(?a:FLOP|TURN|RIVER)",
    "ordinal": "FIRST|SECOND|THIRD",
    "run": "[123]",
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
        self._rules: dict[str | None, tuple[Says, list[str]]] = {}
        """By the name of a pattern's group: what it says, and the group for each of the parts."""
        # Patterns that may begin with anything come last. A player can be called "Seat 9".
        vague = [says for says, each in lines.items() if says == Says.OUTCOME or each[0] == "<"]
        first = [self._rule(says, each) for says, each in lines.items() if says not in vague]
        named = "|".join(self._rule(says, each) for says, each in deeds.items())
        last = [self._rule(says, lines[says]) for says in reversed(vague)]
        either = "|".join([*first, f"(?P<actor>.+?){after_name}(?:{named})", *last])
        self._match = re.compile(f"(?P<blank>)(?:{either})", re.IGNORECASE).fullmatch

    def read(self, line: str) -> Entry | None:
        found = self._match(line)
        if not found:
            return None
        says, groups = self._rules[found.lastgroup]
        actor, name, money, cards, seat, street, ordinal, run, rest = found.group("actor", *groups)
        return Entry(
            says,
            (actor or name).strip(),
            hundredths(money) if money else 0,
            bool(actor and money and _ALL_IN.search(line, len(actor))),
            cards or "",
            int(seat or 0),
            _STREETS[street.lower()] if street else 0,
            _RUNS.get((ordinal or run or "").lower(), 0),
            rest or money or "",
        )

    def _rule(self, says: Says, pattern: str) -> str:
        rule = f"rule{len(self._rules)}"
        groups = [f"{rule}_{part}" if f"<{part}>" in pattern else "blank" for part in _PARTS]
        self._rules[rule] = says, groups
        for group, (part, its_pattern) in zip(groups, _PARTS.items(), strict=True):
            pattern = pattern.replace(f"<{part}>", f"(?P<{group}>{its_pattern})")
        return f"(?P<{rule}>{pattern})"
