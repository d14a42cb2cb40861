"""A tournament's table, and how far its order can be trusted."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Self

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import GameResult
from gamelab.stats import Interval, chance_of_at_least, rate_interval
from gamelab.words import joined


class Row(NamedTuple):
    entrant: Entrant
    games: int = 0
    wins: int = 0
    decisions: int = 0
    seconds: float = 0.0
    faults: int = 0
    sitting_out: bool = False

    @property
    def share_won(self) -> float:
        """What ranks it. Until a run ends, some may have played more games than others."""
        return self.wins / self.games if self.games else 0.0

    @property
    def win_rate(self) -> Interval:
        return rate_interval(self.wins, self.games)

    @property
    def seconds_per_decision(self) -> float:
        return self.seconds / self.decisions if self.decisions else 0.0

    @property
    def faults_in_words(self) -> str:
        return f"{self.faults:,}" + (", sat out" if self.sitting_out else "")


class Standings(NamedTuple):
    rows: list[Row]
    """A row for each entrant: the highest win rate first, but those who sat out last."""
    games: int = 0
    hands: int = 0

    @classmethod
    def before_play(cls, entrants: Sequence[Entrant]) -> Self:
        return cls([Row(entrant) for entrant in entrants])

    def after(self, outcome: GameResult, faults: Sequence[Fault]) -> "Standings":
        counts = Counter(fault.view.player_id for fault in faults)
        benched = {fault.view.player_id for fault in faults if fault.benched}
        rows = []
        for row in self.rows:
            player = row.entrant.id
            decisions, seconds = outcome.thinking.get(player, (0, 0.0))
            rows.append(
                Row(
                    row.entrant,
                    row.games + (player in outcome.table),
                    row.wins + (player == outcome.winner),
                    row.decisions + decisions,
                    row.seconds + seconds,
                    row.faults + counts[player],
                    row.sitting_out or player in benched,
                )
            )
        rows.sort(key=lambda row: (len(row.entrant.id), row.entrant.id))
        rows.sort(key=lambda row: (row.sitting_out, -row.share_won))
        return Standings(rows, self.games + 1, self.hands + outcome.hands)

    def rank(self, row: Row) -> int | None:
        """From 1, shared by those who are tied. None for a bot that sat out or has not played."""
        if row.sitting_out or not row.games:
            return None
        playing = (other for other in self.rows if not other.sitting_out)
        return 1 + sum(other.share_won > row.share_won for other in playing)

    @property
    def lead_is_clear(self) -> bool:
        """A two-sided sign test at 5%, on the games that the top two won.

        A lead over a bot that sat out says nothing of how well either plays.
        """
        first, second = self.rows[:2]
        if second.sitting_out or not (first.games and second.games):
            return False
        fair_share = first.games / (first.games + second.games)
        return chance_of_at_least(first.wins, first.wins + second.wins, fair_share) < 0.025

    def verdict(self, finished: bool) -> str:
        if not self.games:
            return "No game has finished."
        playing = [row for row in self.rows if not row.sitting_out]
        if not playing:
            return "Nobody wins: every bot sat out after its faults."
        first, *others = playing
        tied = [row.entrant.name for row in playing if row.share_won == first.share_won]
        lead = f"{first.entrant.name} {'wins' if finished else 'leads'}"
        if not others:
            verdict = f"{lead} by default."
        elif len(tied) > 1:
            verdict = f"{joined(tied)} are tied, so any lead is within noise."
        elif self.lead_is_clear:
            verdict = f"{lead}, clearly ahead of {others[0].entrant.name}."
        else:
            verdict = f"{lead}, but the lead over {others[0].entrant.name} is within noise."
        return f"{verdict} {self.who_sat_out}".strip()

    @property
    def who_sat_out(self) -> str:
        """A sentence that names the bots that sat out, or "" if none did."""
        names = [row.entrant.name for row in self.rows if row.sitting_out]
        return f"{joined(names)} sat out after repeated faults, and so cannot win." if names else ""


def duration(seconds: float) -> str:
    """A time per decision, in the unit that suits it."""
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.1f} ms" if seconds < 1 else f"{seconds:.1f} s"
