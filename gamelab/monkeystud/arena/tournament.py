"""Many games, spread over worker processes.

Each game draws its cards and its bots' random numbers from the seed and its own number alone,
and games are counted in order. So the number of workers does not change the result.
"""

import queue
import threading
import time
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing, suppress
from typing import NamedTuple

from gamelab import crashes
from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.arena.standings import Standings
from gamelab.monkeystud.hosting.child_process import Child
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import DEADLINE, GameResult, Lineup
from gamelab.monkeystud.hosting.pipes import Pipes

MAX_JOBS = 64
BATCH_SECONDS = 0.04
"""Waking the parent for every quick game would cost it a twentieth of a core."""
LONG_RUN = 10
"""From this many games on, a slow bot deserves a warning."""


class Report(NamedTuple):
    """All that a worker has to say about one game."""

    outcome: GameResult
    faults: list[Fault]
    output: list[tuple[str, str]]
    histories: list[str]


class TournamentProgress(NamedTuple):
    standings: Standings
    report: Report | None
    """The game that was just counted, or None if the workers are still busy."""


class _Orders(NamedTuple):
    entrants: Sequence[Entrant]
    games: range
    seed: int
    deadline: float
    sitting_out: set[str]
    with_histories: bool


def slow_warning(entrants: Sequence[Entrant], games: int) -> str:
    """What to say before a run that will take long, if this one will."""
    slow = [entrant.name for entrant in entrants if entrant.is_slow]
    if not slow or games < LONG_RUN:
        return ""
    return f"{slow[0]} is slow: each of the {games:,} games can take ten seconds or more."


def run(
    entrants: Sequence[Entrant],
    games: int,
    seed: int,
    jobs: int = 1,
    deadline: float = DEADLINE,
    with_histories: bool = False,
) -> Generator[TournamentProgress, None, None]:
    """Yield after every game, and every 50 ms in between. Closing this ends every process."""
    if len(entrants) < 2:
        raise BadInput(f"A tournament needs at least 2 entrants, not {len(entrants)}.")
    standings = Standings.before_play(entrants)
    while standings.games < games:
        left = range(standings.games, games)
        sitting_out = {row.entrant.id for row in standings.rows if row.sitting_out}
        with ExitStack() as running:
            workers = []
            for job in range(min(jobs, len(left))):
                orders = _Orders(
                    entrants, left[job::jobs], seed, deadline, sitting_out, with_histories
                )
                workers.append(running.enter_context(closing(_Worker(orders))))
            for turn in range(len(left)):
                while (report := workers[turn % len(workers)].next_report()) is None:
                    yield TournamentProgress(standings, None)
                standings = standings.after(report.outcome, report.faults)
                yield TournamentProgress(standings, report)
                if len(workers) > 1 and any(fault.benched for fault in report.faults):
                    break  # The other workers still have that bot playing: start them again.


class _Worker:
    def __init__(self, orders: _Orders) -> None:
        self._child = Child(__name__)
        self._reports: deque[Report] = deque()
        # Room for some seconds' lead, so that a core that is quicker for a while need not wait.
        self._batches: queue.Queue[list[Report] | GameLabError] = queue.Queue(maxsize=100)
        self._reader = threading.Thread(target=self._read, args=[orders], daemon=True)
        self._reader.start()

    def next_report(self) -> Report | None:
        if not self._reports:
            try:
                batch = self._batches.get(timeout=0.05)
            except queue.Empty:
                return None
            if isinstance(batch, GameLabError):
                raise batch
            self._reports.extend(batch)
        return self._reports.popleft()

    def close(self) -> None:
        self._child.kill()
        while self._reader.is_alive():
            with suppress(queue.Empty):
                self._batches.get(timeout=0.005)  # The reader may be waiting for room.
        self._child.close()

    def _read(self, orders: _Orders) -> None:
        try:
            self._child.pipes.send(orders)
            while batch := self._child.pipes.receive():
                self._batches.put(batch)
        except EOFError:
            self._batches.put(GameLabError("A process that was playing games was ended."))


def main() -> None:
    """A worker's life."""
    parent = Pipes.to_parent()
    with suppress(EOFError):
        orders = parent.receive()
        try:
            _play(orders, parent)
        except EOFError:
            raise
        except Exception as error:
            kind = BadInput if isinstance(error, BadInput) else GameLabError
            parent.send(kind(crashes.explain(error)))


def _play(orders: _Orders, parent: Pipes) -> None:
    batch, due = [], 0.0
    with Lineup(orders.entrants, orders.seed, orders.deadline, orders.sitting_out) as lineup:
        for number in orders.games:
            histories: list[str] = []
            outcome = lineup.play_game(number, histories.append if orders.with_histories else None)
            if is_last := number == orders.games[-1]:
                lineup.close()  # The bots finish up before the parent hears that it may end us.
            report = Report(outcome, lineup.take_faults(), lineup.take_output(), histories)
            batch.append(report)
            if is_last or report.faults or time.monotonic() >= due:
                parent.send(batch)
                batch, due = [], time.monotonic() + BATCH_SECONDS
    parent.send([])
