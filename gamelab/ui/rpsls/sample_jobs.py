"""The current player's samples, and the one job at a time that changes or copies them.

It belongs to the tab and not to a page, so that a job goes on wherever the user looks.
"""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, cast

from PySide6.QtCore import QObject, Signal

from gamelab.rps.teaching import edits
from gamelab.rps.teaching.doubts import question_burst
from gamelab.rps.teaching.edits import Edit, History
from gamelab.rps.teaching.importing import import_samples
from gamelab.rps.teaching.inventory import Inventory
from gamelab.ui.jobs import Work
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.panels import Level
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.pictures import Input, counted
from gamelab.vision.samples.files import write_samples
from gamelab.vision.samples.store import Burst, SampleStore, Shelf, Stored
from gamelab.vision.steps import Answer, between

SECONDS_BETWEEN_REPORTS = 0.03
UNFINISHED = "rpsls.unfinished"
"""The setting that names an import or export while it runs, in case the program ends first."""


class SampleNews(NamedTuple):
    message: str
    level: Level = "accent"
    skipped: Sequence[str] = ()
    edit: Edit | None = None
    """What an undo would take back."""
    input: Input | None = None
    """Of the samples that were imported."""


SampleJob = Generator[float, None, SampleNews]


class SamplesInUse(QObject):
    listed = Signal()
    """`inventory` is another."""
    changed = Signal()
    """That, or whether it is busy."""
    progressed = Signal(float)
    read_progressed = Signal(float)
    told = Signal(SampleNews)
    input_wanted = Signal(Input)

    def __init__(self, lab: Lab, reader: ReaderInUse) -> None:
        super().__init__()
        self._settings, self._reader = lab.settings, reader
        self._histories: dict[tuple[int, Input], History] = {}
        self.inventory = Inventory.empty(self.store)
        self.doing = ""
        """The job that can be cancelled, such as "Importing hands.csv"."""
        self.is_listed = False
        self._is_recording = self._is_shown = self._reads_all = False
        self._started_on = self.store
        self._stop = threading.Event()
        self._job, self._listing = lab.job(), lab.job()
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._end)
        self._job.failed.connect(lambda message: self._end(SampleNews(message, "bad")))
        self._listing.progressed.connect(self._take_listing)
        self._listing.failed.connect(self._fail_to_list)
        reader.samples_changed.connect(self._follow_store)
        reader.model_changed.connect(self.refresh)

    @property
    def history(self) -> History:
        return self._history(self._reader.player, self._reader.input)

    @property
    def store(self) -> SampleStore:
        return self.history.store

    @property
    def busy(self) -> bool:
        return self._job.running or self._is_recording or (self._is_shown and not self.is_listed)

    def tell_unfinished(self) -> None:
        if doing := self._settings.get(UNFINISHED, ""):
            self._settings.set(UNFINISHED, "")
            message = f"{doing} was cut short when Game Lab closed. You can start it again."
            self.told.emit(SampleNews(message, "warning"))

    def watch(self, is_shown: bool, reads_all: bool) -> None:
        """Listing and reading cost time, so they are done only for a page that shows them."""
        self._is_shown, self._reads_all = is_shown, reads_all
        self.refresh()
        self.changed.emit()

    def refresh(self) -> None:
        store, model, reads_all = self.store, self._reader.now.model, self._reads_all
        if self._is_shown and not (self._job.running or self._is_recording):
            self._listing.start(lambda: _list(store, model, reads_all))
        else:
            self._listing.cancel()

    def make(self, edit: Edit) -> None:
        history = self.history
        if edit.moves:
            self._call(lambda: SampleNews(history.make(edit), edit=_last(history)))

    def undo(self) -> None:
        history = self.history
        self._call(lambda: SampleNews(history.undo()))

    def redo(self) -> None:
        history = self.history
        self._call(lambda: SampleNews(history.redo(), edit=_last(history)))

    def erase(self, deleted: Sequence[Stored]) -> None:
        history = self.history
        self._call(lambda: SampleNews(history.erase(deleted)))

    def import_from(self, path: Path) -> None:
        work = self._importing(path, self._reader.player)
        self._transfer(f"Importing {path.name}", work, "Nothing was added.")

    def export_to(self, path: Path) -> None:
        self._transfer(f"Exporting to {path.name}", _export(self.store, path), "Nothing was saved.")

    def cancel(self) -> None:
        """The job says so once it has tidied up, or else that it had just finished."""
        self._stop.set()

    def begin_recording(self) -> None:
        self._is_recording = True
        self._listing.cancel()
        self.changed.emit()

    def end_recording(self, burst: Burst | None, model: Model, failure: str = "") -> None:
        self._is_recording = False
        if burst is None:
            self._end(SampleNews(failure, "bad"))
        else:
            work = self._judging(burst, model, failure)
            self._start(lambda: _paced(work))

    def _history(self, player: int, input: Input) -> History:
        if (player, input) not in self._histories:
            self._histories[player, input] = History(SampleStore(input, player))
        return self._histories[player, input]

    def _importing(self, path: Path, player: int) -> SampleJob:
        imported = yield from import_samples(path, player)
        input, edit = imported.store.input, edits.adding("importing", imported.added)
        self._history(player, input).note(edit)
        asked = _how_many_questioned(imported.added)
        level: Level = "warning" if asked or imported.skipped else "accent"
        return SampleNews(imported.report + asked, level, imported.skipped, edit, input)

    def _judging(self, burst: Burst, model: Model, failure: str) -> SampleJob:
        with self._reader.now.saving:  # Its last sample may still be on its way.
            burst.end()
        recorded = yield from question_burst(burst, model)
        edit = edits.adding("recording", recorded)
        self._history(burst.store.player, burst.store.input).note(edit)
        if failure:
            return SampleNews(f"{failure} The {counted(burst.count)} before it are safe.", "bad")
        asked = _how_many_questioned(recorded)
        message = edit.report + asked if recorded else "No hand was recorded."
        return SampleNews(message, "warning" if asked else "accent", edit=edit)

    def _call(self, change: Callable[[], SampleNews]) -> None:
        if not self.busy:
            self._start(lambda: [change()])

    def _transfer(self, doing: str, work: SampleJob, if_cancelled: str) -> None:
        if self._job.running or self._is_recording:
            self.told.emit(SampleNews(f"{doing} did not start: another job is running.", "warning"))
            return
        self.doing, self._stop = doing, threading.Event()
        self._settings.set(UNFINISHED, doing)
        stop, cancelled = (
            self._stop,
            SampleNews(f"{doing} was cancelled. {if_cancelled}", "warning"),
        )
        self._start(lambda: _paced(_unless(stop, work, cancelled)))

    def _start(self, work: Work) -> None:
        self._started_on = self.store
        self._listing.cancel()
        self._job.start(work)
        self.changed.emit()

    def _show_progress(self, record: object) -> None:
        if isinstance(record, float):
            self.progressed.emit(record)

    def _end(self, news: SampleNews) -> None:
        self.doing, self.is_listed = "", False
        self._settings.set(UNFINISHED, "")
        if news.input and self.store is self._started_on:
            self.input_wanted.emit(news.input)
        self.refresh()
        self.told.emit(news)
        self.changed.emit()

    def _follow_store(self) -> None:
        if self._reader.player != self._started_on.player:
            self.cancel()  # They may be about to be forgotten.
        self.inventory, self.is_listed = Inventory.empty(self.store), False
        self.listed.emit()
        self.changed.emit()

    def _take_listing(self, record: float | Inventory) -> None:
        if isinstance(record, Inventory):
            self.inventory, self.is_listed = record, True
            self.listed.emit()
            self.changed.emit()
        else:
            self.read_progressed.emit(record)

    def _fail_to_list(self, message: str) -> None:
        self._take_listing(Inventory.empty(self.store))
        self.told.emit(SampleNews(message, "bad"))


def _last(history: History) -> Edit | None:
    return history.done[-1] if history.done else None


def _how_many_questioned(added: Sequence[Stored]) -> str:
    count = sum(sample.shelf is Shelf.QUESTIONED for sample in added)
    return f" The network questions {count:,} of the new samples." if count else ""


def _list(store: SampleStore, model: Model, reads_all: bool) -> Iterator[float | Inventory]:
    """First what is known at once, then with the rest read."""
    inventory = yield from Inventory.take(store, model)
    yield inventory
    if reads_all and inventory.unread:
        yield from _paced(Inventory.take(store, model, read_all=True))


def _export(store: SampleStore, path: Path) -> SampleJob:
    loaded = yield from between(0, 0.2, store.load())
    yield from between(0.2, 1, write_samples(loaded.samples, path))
    message = f"Saved {counted(len(loaded.samples))} to {path}."
    return SampleNews(message, "warning" if loaded.skipped else "accent", loaded.skipped)


def _unless(stop: threading.Event, work: SampleJob, cancelled: SampleNews) -> SampleJob:
    with closing(work):
        try:
            while not stop.is_set():
                yield next(work)
        except StopIteration as end:
            return cast(SampleNews, end.value)
    return cancelled


def _paced(work: Generator[float, None, Answer]) -> Iterator[float | Answer]:
    """Its progress, no more often than can be shown, and last its answer."""
    due = 0.0
    with closing(work):
        try:
            while True:
                done = next(work)
                if time.monotonic() > due:
                    due = time.monotonic() + SECONDS_BETWEEN_REPORTS
                    yield done
        except StopIteration as end:
            yield end.value
