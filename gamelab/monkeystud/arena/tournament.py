"""Many games, spread over worker processes.

Each game draws its cards and its bots' random numbers from the seed and its own number alone,
and games are counted in order. So the number of workers does not change the result.
"""

from collections.abc import Generator, Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.standings import Standings
from gamelab.monkeystud.arena.worker import side_by_side
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.lineup import DEADLINE, GameResult, Lineup, Notes
from gamelab.monkeystud.hosting.seating import table_for
from gamelab.monkeystud.rules.recorded_hand import RecordedHand

MAX_JOBS = 64


class Report(NamedTuple):
    """All that a worker has to say about one game."""

    outcome: GameResult
    notes: Notes
    hands: list[RecordedHand]
    """Every hand of the game if they were asked for, and otherwise none."""
    last_hand: RecordedHand


class TournamentProgress(NamedTuple):
    standings: Standings
    report: Report | None
    """The game that was just counted, or None if the workers are still busy."""


def run(
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    jobs: int = 1,
    deadline: float | None = DEADLINE,
    with_hands: bool = False,
    quick: bool = False,
    fresh: bool = False,
) -> Generator[TournamentProgress, None, None]:
    """Yield after every game, and every 50 ms in between. Closing this ends every process.

    With no `deadline`, all is played in this process, for a debugger. `quick` games have the
    faster antes. With `fresh`, every bot starts anew for each game.
    """
    if len(entrants) < 2:
        raise BadInput(f"A tournament needs at least 2 entrants, not {len(entrants)}.")
    standings = Standings.before_play(entrants)
    while standings.games < games:
        left = range(standings.games, games)
        sitting_out = {row.entrant.id for row in standings.rows if row.sitting_out}
        play = partial(
            _play, entrants, games, seed, deadline, sitting_out, with_hands, quick, fresh
        )
        reports = play(left) if deadline is None else _in_workers(play, left, jobs)
        with closing(reports):
            for report in reports:
                if report is not None:
                    standings = standings.after(report.outcome, report.notes.faults)
                yield TournamentProgress(standings, report)


def _in_workers(
    play: "partial[Generator[Report, None, None]]", games: range, jobs: int
) -> Generator[Report | None, None, None]:
    """The games' reports in order. It may end early, for the workers to be started again."""
    shares = (games[job::jobs] for job in range(min(jobs, len(games))))
    with side_by_side(partial(play, share) for share in shares) as workers:
        for turn in range(len(games)):
            while (report := workers[turn % len(workers)].next_record()) is None:
                yield None
            yield report
            if len(workers) > 1 and any(fault.benched for fault in report.notes.faults):
                return  # The other workers still have that bot playing.


def _play(
    entrants: Sequence[Entrant],
    total: int,
    seed: int,
    deadline: float | None,
    sitting_out: set[str],
    with_hands: bool,
    quick: bool,
    fresh: bool,
    games: range,
) -> Generator[Report, None, None]:
    hands: list[RecordedHand] = []

    def keep(history: str) -> None:
        hands.append(lineup.last_hand)

    with Lineup(entrants, seed, deadline, sitting_out) as lineup:
        for number in games:
            hands = []
            if fresh and number != games[0]:
                lineup.forget()
            table = table_for(list(lineup.players), number, total, seed)
            outcome = lineup.play_game(number, keep if with_hands else None, quick, table)
            if number == games[-1]:
                lineup.close()  # So that what the bots print as they end is reported too.
            yield Report(outcome, lineup.take_notes(), hands, lineup.last_hand)
