"""Export saved work as JSON, and import that or a library of Equilab's."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from gamelab import sheets
from gamelab.errors import BadInput
from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.ranges.built_in import BUILT_IN, FOLDER
from gamelab.holdem.ranges.parse import reading
from gamelab.holdem.records import MAX_NAME, Library, tidy_name
from gamelab.holdem.report import hand_text
from gamelab.holdem.saved.checks import checked
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.paths import atomic_write, check_output
from gamelab.words import counted

FORMAT = 2
"""Format 1 lacks the blinds, the prizes and some other fields, which all have defaults."""
MAX_MEGABYTES = 10
MAX_ITEMS = 10_000

Item = TypeVar("Item", str, Scenario)

_KEY = "gamelab_holdem"
_LIBRARY_LINE = re.compile(r"(?P<dots>\.*)(?P<name>[^{}]*)(?:\{(?P<range>[^{}]*)\})?")


@dataclass
class Work:
    """What a file holds, by name."""

    ranges: list[tuple[str, str]] = field(default_factory=list)
    scenarios: list[tuple[str, Scenario]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """A sentence for each part that was left out."""


@dataclass(frozen=True)
class ImportedWork:
    ranges: int
    scenarios: int
    unchanged: int
    """How many items were there already."""
    renamed: int
    """How many were renamed, because something else had their name."""
    problems: list[str]

    @property
    def words(self) -> str:
        words = f"Imported {count_words(self.ranges, self.scenarios)}."
        if self.unchanged:
            words += f" Already saved: {self.unchanged:,}."
        if self.renamed:
            words += f" Given a number, since the name was taken: {self.renamed:,}."
        return f"{words} Left out: {len(self.problems):,}." if self.problems else words


def count_words(ranges: int, scenarios: int) -> str:
    counts = {"range": ranges, "scenario": scenarios}
    parts = [counted(count, kind) for kind, count in counts.items() if count]
    return " and ".join(parts) or "nothing"


def summary(scenario: Scenario) -> str:
    """Such as "Ah Kh against QQ+ on 7h 2h 9c, pot 150"."""
    words = " against ".join(hand_text(seat.text, 24) for seat in scenario.seats)
    for before, text in ((" on", scenario.board), (", pot", scenario.pot)):
        words += f"{before} {hand_text(text, 24)}" if text.strip() else ""
    return words


def export_work(library: Library, path: Path) -> str:
    """Write everything that is saved, and say how much that was."""
    check_output(path)
    ranges = library.ranges()
    scenarios = {name: asdict(scenario) for name, scenario in library.scenarios().items()}
    with atomic_write(path) as file:
        whole = {_KEY: FORMAT, "ranges": ranges, "scenarios": scenarios}
        file.write(json.dumps(whole, indent=1, ensure_ascii=False).encode())
    return f"Exported {count_words(len(ranges), len(scenarios))} to {path.name}."


def read_work(path: Path) -> Work:
    """Read an exported file. It touches no database, so it can run on any thread."""
    text = sheets.read_text(path, MAX_MEGABYTES).lstrip("\ufeff")
    try:
        is_export = text.lstrip().startswith("{") or f'"{_KEY}"' in text
        return _read_export(text) if is_export else _read_equilab(text)
    except BadInput as error:
        raise BadInput(f"{path.name}: {error}") from None


def import_work(library: Library, work: Work) -> ImportedWork:
    """Add to what is saved, and replace none of it."""
    ranges, renamed = _fresh(work.ranges, BUILT_IN | library.ranges())
    scenarios, also_renamed = _fresh(work.scenarios, library.scenarios())
    library.update(ranges, scenarios)
    unchanged = len(work.ranges) + len(work.scenarios) - len(ranges) - len(scenarios)
    return ImportedWork(
        len(ranges), len(scenarios), unchanged, renamed + also_renamed, work.problems
    )


def _fresh(items: list[tuple[str, Item]], saved: Mapping[str, Item]) -> tuple[dict[str, Item], int]:
    """The items that are not saved yet, under free names, and how many needed a number."""
    taken = {name.casefold(): item for name, item in saved.items()}
    fresh, renamed = {}, 0
    namesakes: dict[str, list[Item]] = {}  # Those under a name and its numbered forms, so far.
    for wanted, item in items:
        others = namesakes.setdefault(wanted.casefold(), [])
        while item not in others:
            name = f"{wanted[: MAX_NAME - 8]} ({len(others) + 1})" if others else wanted
            if name.casefold() not in taken:
                fresh[name] = taken[name.casefold()] = item
                renamed += bool(others)
            others.append(taken[name.casefold()])
    return fresh, renamed


def _check_count(count: int) -> None:
    if count > MAX_ITEMS:
        raise BadInput(f"it holds {count:,} entries; the limit is {MAX_ITEMS:,}.")


def _read_export(text: str) -> Work:
    try:
        whole = json.loads(text)
        version, ranges, scenarios = whole[_KEY], dict(whole["ranges"]), dict(whole["scenarios"])
    except json.JSONDecodeError as error:
        raise BadInput(
            f"line {error.lineno} is not JSON. Was the file edited, or cut short?"
        ) from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise BadInput("this is not a file that Game Lab exported.") from None
    if isinstance(version, int) and version > FORMAT:
        raise BadInput("a newer Game Lab exported this. Update to import it.")
    if version not in range(1, FORMAT + 1):
        raise BadInput(f"“{_KEY}” should be the number {FORMAT}, or an earlier one.")
    _check_count(len(ranges) + len(scenarios))
    work = Work()
    for name, hands in ranges.items():
        if isinstance(hands, str) and str(name).strip():
            work.ranges.append((tidy_name(str(name)[:MAX_NAME]), hands))
        else:
            work.problems.append(f"“{name}”: a range needs a name and a text.")
    for name, fields in scenarios.items():
        try:
            work.scenarios.append((tidy_name(str(name)), checked(_scenario(fields))))
        except BadInput as error:
            work.problems.append(f"“{name}”: {error}")
    return work


def _scenario(fields: Any) -> Scenario:
    try:
        return Scenario(**{**fields, "seats": tuple(map(_seat, fields["seats"]))})
    except (KeyError, TypeError, AttributeError):
        raise BadInput("it does not have the fields of a scenario.") from None


def _seat(fields: Any) -> Seat:
    """Read one saved seat. Its text must be there, or it would turn into any hand."""
    filters = tuple(Filter(*each) for each in fields.get("filters", ()))
    return Seat(**{**fields, "text": fields["text"], "filters": filters})


def _read_equilab(text: str) -> Work:
    """Lines of `..NAME {RANGE}`. Each lies in the last line above it that has fewer dots."""
    _check_count(text.count("{"))
    work, parents = Work(), list[tuple[int, str]]()
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if not line or line.startswith((";", "#")):
            continue
        if line.startswith("[") and line.endswith("]"):
            parents.clear()
            continue
        found = _LIBRARY_LINE.fullmatch(line)
        if not found or not (found["dots"] or found["range"]):
            work.problems.append(f"Line {number} is not a folder or “.Name {{range}}”.")
            continue
        depth, name = len(found["dots"]), found["name"].strip() or "Unnamed"
        parents = [*(parent for parent in parents if parent[0] < depth), (depth, name)]
        if hands := (found["range"] or "").strip():
            try:
                reading(hands)
                path = FOLDER.join(each for _, each in parents)
                work.ranges.append((tidy_name(path[-MAX_NAME:]), hands))
            except BadInput as error:
                work.problems.append(f"Line {number}, “{name[:40]}”: {error}")
    if not work.ranges and "{" not in text:
        raise BadInput("this is neither an export of Game Lab’s nor a library of Equilab’s.")
    return work
