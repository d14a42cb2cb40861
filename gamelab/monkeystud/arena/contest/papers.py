"""What a contest leaves behind: a page to publish, the marks, and a report for each student."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from gamelab import paths, sheets
from gamelab.errors import BadInput, StorageError
from gamelab.monkeystud.arena.contest.legs import OUT_OF_TIME
from gamelab.monkeystud.arena.contest.page import page
from gamelab.monkeystud.arena.contest.ranking import Place
from gamelab.monkeystud.arena.contest.results import Entry, Results, clock_in_words
from gamelab.terminal import plain
from gamelab.words import counted

PAGE, MARKS, REPORTS = "index.html", "marks.csv", "reports"


def new_folder(hand_ins: Path, parent: Path) -> Path:
    """A name in `parent` that no earlier contest has taken."""
    name = f"{hand_ins.resolve().name}-results"
    folders = (parent / (name if number == 1 else f"{name}-{number}") for number in count(1))
    return next(each for each in folders if not each.exists())


def check_room(out: Path) -> None:
    """Refuse before the games are played, since marks may have been added to by hand."""
    if out.is_file():
        raise BadInput(f"{out} is a file. Name a folder for the results.")
    for name in (PAGE, MARKS, REPORTS):
        if (out / name).exists():
            raise BadInput(f"{out} already holds {name}, which would be lost. Name another folder.")
    nearest = next(each for each in (out, *out.absolute().parents) if each.exists())
    if why := paths.why_unwritable(nearest):
        raise StorageError(f"Nothing can be saved in {nearest}: {why}.")


def save(results: Results) -> None:
    reports = {entry.name: _report(results, entry, place) for entry, place in results.standings}
    for name, reason in results.rejected:
        reports[name] = iter([f"{name} was not entered in {results.title}.", "", reason])
    with paths.atomic_folder(results.saved_in) as folder:
        (folder / PAGE).write_text(page(results), "utf-8", "backslashreplace")
        sheets.write_rows(folder / MARKS, _marks(results))
        (folder / REPORTS).mkdir()
        for number, name in enumerate(sorted(reports, key=str.casefold), 1):
            # The number keeps apart names that differ only in what a file's name cannot hold.
            stem = re.sub(r"[^\w-]+", "_", name)[:50]
            text = plain("\n".join(reports[name]))
            (folder / REPORTS / f"{number:02}-{stem}.txt").write_text(f"{text}\n", "utf-8")


def _marks(results: Results) -> Iterator[list[object]]:
    figures = ["rank", "best_rank", "worst_rank", "wins", "games", "percent_won", "percent_low"]
    figures += ["percent_high", "faults", "forfeits"]
    yield ["name", *figures, "not_entered_because"]
    for entry, place in results.standings:
        yield [
            *(entry.name, place.rank, place.best, place.worst, entry.wins, results.games_each),
            *(round(100 * share, 1) for share in place.share),
            *(len(entry.faults), entry.forfeits.total(), ""),
        ]
    for name, reason in results.rejected:
        yield [name, *("" for _ in figures), " ".join(reason.splitlines())]


def _report(results: Results, entry: Entry, place: Place) -> Iterator[str]:
    rules, share, total = results.rules, place.share, len(results.standings)
    yield f"{entry.name} in {results.title}\n"
    yield f"{'Tied at rank' if place.is_tied else 'Rank'} {place.rank} of {total}."
    if place.best < place.worst:
        yield f"Allowing for luck, it could be anywhere from {place.best} to {place.worst}."
    yield (
        f"It won {entry.wins:,} of {results.games_each:,} games: {share.value:.1%} "
        f"(95% interval {share.low:.1%} to {share.high:.1%})."
    )
    if entry.bot.files.renamed:
        yield f"{entry.bot.files.renamed} was run as bot.py."
    yield from entry.warnings
    for why, games in entry.forfeits.items():
        yield f"It forfeited {counted(games, 'game')} because it {why}."
    if OUT_OF_TIME in entry.forfeits:
        yield clock_in_words(rules)

    yield "\nLARGEST LEAK\n"
    yield from entry.leak or ["It did not get through enough hands for one to be looked for."]
    yield "\nFAULTS\n"
    for fault, times in entry.faults:
        yield f"{counted(times, 'time')}, the first like this:\n{fault.report(entry.name)}\n"
    if not entry.faults:
        yield "None.\n"
    yield f"GAMES WON, OF {rules.games:,} AGAINST EACH\n"
    for rival, _ in results.standings:
        if rival is not entry:
            yield f"{entry.wins_against[rival.name]:>6,}  {rival.name}"
