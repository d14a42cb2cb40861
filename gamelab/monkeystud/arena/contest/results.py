"""What is known of each hand-in, and of the contest as a whole."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamelab.monkeystud.arena.contest.legs import SPARE_SECONDS, Contestant, Faults, Rules
from gamelab.monkeystud.arena.contest.ranking import Place
from gamelab.words import counted, joined

NOT_SANDBOXED = (
    "Bots are not sandboxed. Each runs as you, with your files and your network, so enter only "
    "hand-ins that you trust."
)


class Rejected(NamedTuple):
    name: str
    reason: str


@dataclass
class Entry:
    """A hand-in that was entered, and how it has done so far."""

    bot: Contestant
    wins_by_deal: list[int]
    warnings: list[str]
    is_too_slow: bool = False
    """Whether it ran out of time in its trial, and so forfeits every game unplayed."""
    wins_against: Counter[str] = field(default_factory=Counter)
    forfeits: Counter[str] = field(default_factory=Counter)
    """How many games it forfeited, by reason."""
    faults: Faults = field(default_factory=Faults)
    leak: list[str] = field(default_factory=list)
    """The lines of its report on its largest leak."""

    @property
    def name(self) -> str:
        return self.bot.name

    @property
    def wins(self) -> int:
        return sum(self.wins_by_deal)

    @property
    def trouble_in_words(self) -> str:
        counts = [(len(self.faults), "fault"), (self.forfeits.total(), "forfeit")]
        return ", ".join(counted(count, noun) for count, noun in counts if count)


class Results(NamedTuple):
    title: str
    rules: Rules
    standings: list[tuple[Entry, Place]]
    rejected: list[Rejected]
    saved_in: Path

    @property
    def games_each(self) -> int:
        return self.rules.games * (len(self.standings) - 1)

    @property
    def verdict(self) -> str:
        first = [entry.name for entry, place in self.standings if place.rank == 1]
        if len(first) == 1:
            return f"{first[0]} wins."
        who = joined(first) if len(first) <= 4 else f"{len(first)} bots"
        return f"{who} tie for first: these games cannot tell them apart."

    @property
    def summary(self) -> str:
        played = f"{len(self.standings)} bots, {self.rules.games:,} games a pair"
        return f"{played}. Seed {self.rules.seed}."

    @property
    def command(self) -> str:
        """The command that plays the contest again."""
        rules, usual = self.rules, Rules(self.rules.seed)
        timeout = f" --timeout {rules.deadline:g}" if rules.deadline != usual.deadline else ""
        clock = f" --clock {rules.clock:g}" if rules.clock != usual.clock else ""
        return (
            f"monkeystud --seed {rules.seed}{timeout} contest FOLDER --games {rules.games}{clock}"
        )


def clock_in_words(rules: Rules) -> str:
    return (
        f"A bot has {rules.clock:g} s a game on average, and {SPARE_SECONDS:g} s to load. If it "
        f"runs out of time or keeps failing, it forfeits the rest of that leg of "
        f"{counted(rules.deals, 'game')}."
    )
