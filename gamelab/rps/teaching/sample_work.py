"""The long jobs on a player's samples. Each ends with a message for the player."""

from collections.abc import Callable, Generator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from gamelab.rps.teaching import edits
from gamelab.rps.teaching.doubts import question_burst
from gamelab.rps.teaching.edits import Edit, History
from gamelab.rps.teaching.importing import import_samples
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import write_samples
from gamelab.vision.samples.store import Burst, SampleStore, Shelf, Stored
from gamelab.words import counted
from gamelab.work import between


class SampleNews(NamedTuple):
    """What came of a job."""

    message: str
    level: Literal["accent", "warning", "bad"] = "accent"
    skipped: Sequence[str] = ()
    """A line for each file that was left out."""
    edit: Edit | None = None
    """What an undo would take back."""
    input: Input | None = None
    """After an import, the kind of picture that was imported."""


SampleWork = Generator[float, None, SampleNews]


def importing(
    path: Path,
    player: int,
    answers: Mapping[str, str | None],
    history_of: Callable[[Input], History],
) -> SampleWork:
    """Which history the import joins is known only once the files have been read."""
    imported = yield from import_samples(path, player, answers=answers)
    input, edit = imported.store.input, edits.adding("importing", imported.added)
    history_of(input).note(edit)
    questioned = _how_many_questioned(imported.added)
    level: Literal["accent", "warning"] = "warning" if questioned or imported.skipped else "accent"
    return SampleNews(imported.report + questioned, level, imported.skipped, edit, input)


def exporting(store: SampleStore, path: Path) -> SampleWork:
    loaded = yield from between(0, 0.2, store.load())
    yield from between(0.2, 1, write_samples(loaded.samples, path))
    message = f"Saved {counted(len(loaded.samples), 'sample')} to {path}."
    return SampleNews(message, "warning" if loaded.skipped else "accent", loaded.skipped)


def judging(burst: Burst, model: Model, history: History, failure: str) -> SampleWork:
    """Check a burst that has just been recorded. `failure` is why it ended early, if it did."""
    recorded = yield from question_burst(burst, model)
    history.note(edit := edits.adding("recording", recorded))
    if failure:
        saved = counted(burst.count, "sample")
        return SampleNews(f"{failure} The {saved} before it are safe.", "bad")
    questioned = _how_many_questioned(recorded)
    message = edit.report + questioned if recorded else "No hand was recorded."
    return SampleNews(message, "warning" if questioned else "accent", edit=edit)


def _how_many_questioned(added: Sequence[Stored]) -> str:
    count = sum(sample.shelf is Shelf.QUESTIONED for sample in added)
    return f" The network questions {count:,} of the new samples." if count else ""
