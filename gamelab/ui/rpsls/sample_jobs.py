"""Runs the one job at a time that changes or copies the current player's samples.

It belongs to the tab and not to a page, so that a job goes on wherever the user looks.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gamelab.errors import GameLabError
from gamelab.rps.teaching import sample_work
from gamelab.rps.teaching.edits import Edit, History
from gamelab.rps.teaching.inventory import Inventory
from gamelab.rps.teaching.sample_work import SampleNews, SampleWork
from gamelab.ui.jobs import Work
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_listing import SampleListing
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.pictures import Input
from gamelab.vision.samples.gestures import Gesture
from gamelab.vision.samples.naming import UnclearNames
from gamelab.vision.samples.store import Burst, SampleStore, Stored
from gamelab.work import in_one_step

UNFINISHED = "rpsls.unfinished"
"""The setting that names an import or export while it runs, in case the program ends first."""


class SampleJobs(QObject):
    changed = Signal()
    """The samples have been listed again, or a job has started or ended."""
    progressed = Signal(float)
    told = Signal(SampleNews)
    input_wanted = Signal(Input)
    """Samples of this kind have been imported, and the user will want to see them."""
    names_unclear = Signal(object, object)
    """Carries what was to be imported, and the doubts about its names. Nothing has been added."""

    def __init__(self, lab: Lab, reader: ReaderInUse) -> None:
        super().__init__()
        self._settings, self._reader = lab.settings, reader
        self._history = cache(lambda player, input: History(SampleStore(input, player)))
        self.listing = SampleListing(lab.job(), self.store)
        self.doing = ""
        """The import or export that is running, such as "Importing hands.csv"."""
        self._if_cancelled, self._imported = "", Path()
        self._is_recording = self._is_shown = self._reads_all = False
        self._started_on = self.store
        self._job = lab.job()
        self._job.progressed.connect(self.progressed.emit)
        self._job.finished.connect(self._end)
        self._job.failed.connect(self._fail)
        self._job.stopped.connect(lambda: self._end(SampleNews(self._if_cancelled, "warning")))
        self.listing.changed.connect(self.changed)
        self.listing.failed.connect(lambda message: self.told.emit(SampleNews(message, "bad")))
        reader.samples_changed.connect(self._follow_store)
        reader.model_changed.connect(self.refresh)

    @property
    def history(self) -> History:
        return self._history(self._reader.player, self._reader.input)

    @property
    def store(self) -> SampleStore:
        return self.history.store

    @property
    def inventory(self) -> Inventory:
        return self.listing.inventory

    @property
    def busy(self) -> bool:
        return self._is_changing or (self._is_shown and not self.listing.is_current)

    @property
    def _is_changing(self) -> bool:
        return self._job.running or self._is_recording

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
        if self._is_shown and not self._is_changing:
            self.listing.start(self.store, self._reader.now.model, self._reads_all)
        else:
            self.listing.cancel()

    def make(self, edit: Edit) -> None:
        if edit.moves:
            self._edit(lambda history: SampleNews(history.make(edit), edit=history.last))

    def undo(self) -> None:
        self._edit(lambda history: SampleNews(history.undo()))

    def redo(self) -> None:
        self._edit(lambda history: SampleNews(history.redo(), edit=history.last))

    def erase(self, deleted: Sequence[Stored]) -> None:
        self._edit(lambda history: SampleNews(history.erase(deleted)))

    def save_gesture(self, gesture: Gesture | None, name: str, move: str) -> str:
        """Add a gesture, or change one, and return its name. Raises if that cannot be done."""
        if self._is_changing:
            raise GameLabError("The samples are being changed. Try again when that has ended.")
        if gesture is None:
            name = self.store.gestures.add(name)
        elif name != gesture.name:
            name = self.history.rename(gesture.name, name)
            self._reader.reload()
        self.store.gestures.stand_for(name, move)
        self._end(SampleNews(""))
        return name

    def remove_gesture(self, name: str) -> None:
        known = name in self._reader.now.model.labels
        note = " The model in use knows it until you train a new one." if known else ""

        def remove(history: History) -> SampleNews:
            before, message = history.last, history.remove(name) + note
            return SampleNews(message, edit=None if history.last is before else history.last)

        self._edit(remove)

    def import_from(self, path: Path, answers: Mapping[str, str | None] | None = None) -> None:
        player = self._reader.player
        if not self._is_changing:
            self._imported = path
        work = sample_work.importing(path, player, answers or {}, partial(self._history, player))
        self._transfer(f"Importing {path.name}", work, "Nothing was added.")

    def export_to(self, path: Path) -> None:
        work = sample_work.exporting(self.store, path)
        self._transfer(f"Exporting to {path.name}", work, "Nothing was saved.")

    def cancel(self) -> None:
        """Stop an import or export. Other jobs are short, and run to their end."""
        if self.doing:
            self._job.stop()

    def begin_recording(self) -> None:
        self._is_recording = True
        self.listing.cancel()
        self.changed.emit()

    def end_recording(self, burst: Burst | None, model: Model, failure: str = "") -> None:
        self._is_recording = False
        if burst is None:
            self._end(SampleNews(failure, "bad"))
            return
        history = self._history(burst.store.player, burst.store.input)

        def judge() -> SampleWork:
            with self._reader.now.saving:  # The burst's last sample may still be on its way.
                burst.end()
            return sample_work.judging(burst, model, history, failure)

        self._start(judge)

    def _edit(self, change: Callable[[History], SampleNews]) -> None:
        if not self.busy:
            self._start(partial(in_one_step, partial(change, self.history)))

    def _transfer(self, doing: str, work: SampleWork, if_cancelled: str) -> None:
        if self._is_changing:
            self.told.emit(SampleNews(f"{doing} did not start: another job is running.", "warning"))
            return
        self.doing, self._if_cancelled = doing, f"{doing} was cancelled. {if_cancelled}"
        self._settings.set(UNFINISHED, doing)
        self._start(lambda: work)

    def _start(self, work: Work) -> None:
        self._started_on = self.store
        self.listing.cancel()
        self._job.start(work)
        self.changed.emit()

    def _fail(self, error: GameLabError) -> None:
        if isinstance(error, UnclearNames):
            self._end(SampleNews(""))
            self.names_unclear.emit(self._imported, error.doubts)
        else:
            self._end(SampleNews(str(error), "bad"))

    def _end(self, news: SampleNews) -> None:
        self.doing, self.listing.is_current = "", False
        self._settings.set(UNFINISHED, "")
        if news.input and self.store is self._started_on:
            self.input_wanted.emit(news.input)
        self._reader.reload_moves()
        self.refresh()
        self.told.emit(news)
        self.changed.emit()

    def _follow_store(self) -> None:
        if self._reader.player != self._started_on.player:
            self.cancel()  # That player may be about to be forgotten.
        self.listing.clear(self.store)
