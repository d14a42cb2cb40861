"""Add a folder or a CSV to a player's samples, setting aside those that the network questions."""

from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

from gamelab.rps.teaching.doubts import Question, Readings, questions, to_question
from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import read_samples
from gamelab.vision.samples.store import SampleStore, Shelf, Stored
from gamelab.work import between


class Imported(NamedTuple):
    store: SampleStore
    added: list[Stored]
    """Every new sample, the questioned ones included."""
    questions: list[Question]
    report: str
    skipped: list[str]


def import_samples(
    path: Path, player: int, input: Input | None = None
) -> Generator[float, None, Imported]:
    loaded = yield from between(0, 0.4, read_samples(path, input))
    samples, store = loaded.samples, SampleStore(loaded.samples.input, player)
    model, _ = current_model(store.input, player)
    odds = yield from between(0.4, 0.6, model.read_all(samples.pictures))
    added = yield from between(0.6, 1, store.add(samples, to_question(samples, odds)))
    Readings(store, model).remember(list(added.values()), odds[list(added)])
    rows = [row for row, sample in added.items() if sample.shelf is Shelf.QUESTIONED]
    known = len(samples) - len(added)
    report = (
        f"Added {len(added):,} {store.input.plural}.",
        f"You already had {known:,}, which keep the labels that they have." if known else "",
        loaded.note,
    )
    asked = questions([added[row] for row in rows], odds[rows])
    return Imported(store, [*added.values()], asked, " ".join(filter(None, report)), loaded.skipped)
