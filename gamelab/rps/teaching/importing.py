"""Add a folder, a zip or a CSV to a player's samples, setting aside those that are questioned."""

from collections.abc import Generator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gamelab.rps.teaching.doubts import Question, Readings, questions, to_question
from gamelab.vision.cnn.model_files import current_model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import read_samples
from gamelab.vision.samples.gestures import OwnGestures
from gamelab.vision.samples.names import as_label
from gamelab.vision.samples.naming import AnyNames
from gamelab.vision.samples.store import SampleStore, Shelf, Stored
from gamelab.words import counted, joined
from gamelab.work import between


class Imported(NamedTuple):
    store: SampleStore
    added: list[Stored]
    """Every new sample, the questioned ones included."""
    questions: list[Question]
    report: str
    skipped: list[str]


def import_samples(
    path: Path,
    player: int,
    input: Input | None = None,
    answers: Mapping[str, str | None] | None = None,
    asks: bool = True,
) -> Generator[float, None, Imported]:
    """Raises `UnclearNames`, with nothing added, until every doubtful name has an answer."""
    own = [
        name for kind in ([input] if input else Input) for name in OwnGestures(kind, player).names()
    ]
    naming = AnyNames(own, answers or {}, asks)
    loaded = yield from between(0, 0.4, read_samples(path, input, naming))
    samples, store = loaded.samples, SampleStore(loaded.samples.input, player)
    had = store.gestures.names()
    samples = replace(samples, names=tuple(as_label(name, had) for name in samples.names))
    model, _ = current_model(store.input, player)
    odds = yield from between(0.4, 0.6, model.read_all(samples.pictures))
    added = yield from between(0.6, 1, store.add(samples, to_question(samples, odds, model)))
    Readings(store, model).remember(list(added.values()), odds[list(added)])
    rows = [row for row, sample in added.items() if sample.shelf is Shelf.QUESTIONED]
    known = len(samples) - len(added)
    new = [name for name in store.gestures.names() if name not in had]
    report = (
        f"Added {len(added):,} {store.input.plural}.",
        f"That makes {counted(len(new), 'new gesture')}: {joined(new)}." if new else "",
        f"You already had {known:,}, which keep the labels that they have." if known else "",
        loaded.note,
    )
    asked = questions([added[row] for row in rows], odds[rows], model)
    return Imported(store, [*added.values()], asked, " ".join(filter(None, report)), loaded.skipped)
