"""The arena's kinds of run, as work that reports in one form."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gamelab.monkeystud.arena import hand_files, tournament, worker
from gamelab.monkeystud.arena.contest import running
from gamelab.monkeystud.arena.contest.legs import Rules
from gamelab.monkeystud.arena.heads_up import Progress, Setup
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.lineup import Notes
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.work import reporting

CONTEST_STEPS = 1000


class News(NamedTuple):
    done: int = 0
    """How many games or hands have been played."""
    result: Any = None
    """The figures so far, if there are new ones."""
    notes: Sequence[tuple[str, Notes]] = ()
    """The bots' faults and output, each with where it came from, such as "game 3"."""
    last_hands: Sequence[tuple[int, RecordedHand]] = ()
    """The last hand of each game that has ended, with the game's number."""

    @classmethod
    def merged(cls, batch: Sequence["News"]) -> "News":
        """Several as one, since bots play faster than a window draws."""
        return cls(
            batch[-1].done,
            next((news.result for news in reversed(batch) if news.result), None),
            [(where, notes) for news in batch for where, notes in news.notes if any(notes)],
            [hand for news in batch for hand in news.last_hands],
        )


Run = Generator[News | None, None, None]


def play_games(
    entrants: Sequence[Entrant], games: int, seed: int, jobs: int, file: Path | None
) -> Run:
    run = tournament.run(entrants, games, seed, jobs, with_hands=file is not None)
    # A run that is stopped keeps the hands that it has played.
    with hand_files.saving(file, entrants) as save, suppress(GeneratorExit), closing(run):
        for standings, report in run:
            if report is None:
                yield None
                continue
            number = report.outcome.number
            for hand in report.hands:
                save(hand, number)
            notes = [(f"game {number + 1:,}", report.notes)]
            yield News(standings.games, standings, notes, [(number, report.last_hand)])


def play_contest(folder: Path, out: Path, rules: Rules, jobs: int) -> Run:
    """Its result is a `Stage` until the end, and then the `Results`."""
    run = running.run(folder, out, rules, jobs)
    results = yield from reporting(
        lambda stage: News(round(CONTEST_STEPS * stage.done), stage), run
    )
    yield News(CONTEST_STEPS, results)


def play_hands(work: Callable[[Setup], Generator[Progress[Any], None, None]], setup: Setup) -> Run:
    with closing(worker.stream(partial(work, setup))) as run:
        for progress in run:
            if progress is None:
                yield None
            else:
                hands, notes, result = progress
                yield News(hands, result, [(f"hand {hands:,}", notes)])
