"""The Capture panel: record bursts of samples, and see what is stored."""

import time
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QHideEvent, QImage, QPainter, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar

from gamelab.rps.match.cnn_reader import Look
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.dialogs import ask_file, ask_folder, ask_where_to_save, confirm
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.controls import NumberChoice
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.teach import transfers
from gamelab.ui.rpsls.teach.gesture_row import THUMBNAILS, GestureRow
from gamelab.ui.rpsls.teach.transfers import Transfer
from gamelab.ui.sounds import BEAT, THROW, Sounds
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.pictures import LABELS, Input, word
from gamelab.vision.samples.store import LONGEST_BURST, Burst, SampleStore

COUNT_DOWN, BEAT_MS = 3, 800
LENGTHS = {count: f"{count:,} samples" for count in (100, 300, LONGEST_BURST)}
PROMPTS = ("Move your hand about", "Turn it a little", "Nearer, then further", "Tilt it")
SAMPLES_A_PROMPT = 40

Shelf = dict[str, tuple[int, list[QImage]]]
"""Each label's count and thumbnails."""


class CapturePanel(Panel):
    changed = Signal()
    """The counts, or whether it is busy."""
    input_wanted = Signal(Input)

    def __init__(self, lab: Lab, reader: ReaderInUse, pane: CameraPane, sounds: Sounds) -> None:
        super().__init__("1  Capture")
        self._settings, self._reader, self._pane, self._sounds = lab.settings, reader, pane, sounds
        self._beats = 0
        self._burst: Burst | None = None
        self._counted = 0
        self._just_recorded = False
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._listing, self._opening, self._moving = lab.job(), lab.job(), lab.job()
        self._listing.finished.connect(self._show_shelf)
        self._opening.finished.connect(self._record)
        self._moving.progressed.connect(self._show_progress)
        self._moving.finished.connect(self._report)
        for job in (self._opening, self._moving):
            job.failed.connect(self._fail)
        self._listing.failed.connect(lambda message: self.notice.say(message, "bad"))
        self._build()
        pane.seen.connect(lambda sight: self._see(sight.extra))
        pane.live_changed.connect(self._follow_camera)
        lab.on_close(self._timer.stop)

    @property
    def store(self) -> SampleStore:
        return SampleStore(self._reader.now.model.input)

    @property
    def counts(self) -> dict[str, int]:
        return {label: line.count for label, line in self.rows.items()}

    @property
    def label(self) -> str:
        return next(label for label, line in self.rows.items() if line.isChecked())

    @property
    def capturing(self) -> bool:
        return bool(self._beats or self._opening.running or self._burst)

    @property
    def busy(self) -> bool:
        return self.capturing or self._moving.running

    def stop(self) -> None:
        """End whatever is under way. What is on disk stays."""
        self._end_capture()
        self._moving.cancel()
        self.refresh()

    def change_input(self) -> None:
        self._just_recorded = False
        self.notice.clear()
        self.stop()

    def refresh(self) -> None:
        store = self.store
        self._listing.call(lambda: self._list(store))
        self._follow_state()

    def import_from(self, path: Path) -> None:
        self._move(transfers.importing(path))

    def export_to(self, path: Path) -> None:
        self._move(transfers.exporting(self.store, path))

    def draw_count_down(self, painter: QPainter) -> None:
        if self._beats:
            disc = QRectF(0, 0, 96, 96)
            disc.moveCenter(QRectF(self._pane.view.rect()).center())
            draw_box(painter, disc, theme.colour("#000000", 0.6), 48)
            draw_text(painter, disc, str(self._beats), 56, "#ffffff", bold=True)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._end_capture()

    def _build(self) -> None:
        self.rows = {label: GestureRow(label) for label in LABELS}
        self.rows.get(self._settings.get("rpsls.gesture", ""), self.rows["rock"]).setChecked(True)
        for line in self.rows.values():
            line.clicked.connect(self._save_choices)
        saved = self._settings.get("rpsls.burst", 0)
        self.length = NumberChoice("Length of a burst", LENGTHS, saved, min(LENGTHS))
        self.length.currentIndexChanged.connect(self._save_choices)
        self.capture = Button(kind="primary", tip="Record a burst (C)", action=self._start_or_stop)
        self.capture.setFixedHeight(38)
        self.undo = Button(
            "", "fa6s.rotate-left", tip="Delete the last burst or import (Ctrl+Z)",
            action=self._ask_to_undo,
        )  # fmt: skip
        self.undo.setFixedHeight(38)
        self.importing = Button("Import", "fa6s.file-import", "quiet")
        self.importing.setMenu(menu := QMenu(self))
        menu.addAction(
            "A folder of gestures…", lambda: ask_folder(self, "Import", self.import_from)
        )
        menu.addAction(
            "A CSV file…", lambda: ask_file(self, "Import", "CSV (*.csv)", self.import_from)
        )
        self.exporting = Button("Export", "fa6s.file-export", "quiet")
        self.exporting.setMenu(menu := QMenu(self))
        menu.addAction(
            "A folder of gestures…", lambda: ask_folder(self, "Export", self._export_into)
        )
        menu.addAction(
            "A CSV file…", lambda: ask_where_to_save(self, "Export", "samples.csv", self.export_to)
        )
        self.header.addWidget(self.importing)
        self.header.addWidget(self.exporting)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.notice = Notice(closable=True)
        self.body.addLayout(column(*((line, 9) for line in self.rows.values()), STRETCH, gap=5), 1)
        self.body.addWidget(self.notice)
        self.body.addWidget(self.progress)
        self.body.addLayout(row((self.capture, 1), self.length, self.undo))
        self._follow_state()

    def _save_choices(self) -> None:
        self._settings.set("rpsls.gesture", self.label)
        self._settings.set("rpsls.burst", self.length.value)
        self._follow_state()

    def _start_or_stop(self) -> None:
        if self.busy:
            self.stop()
        elif not self._pane.live:
            self.notice.say("Capture needs the camera. You can import samples without.", "warning")
        else:
            self.notice.clear()
            self._beats = COUNT_DOWN
            self._sounds.play(BEAT)
            self._timer.start()
            self._follow_state()

    def _beat(self) -> None:
        self._beats -= 1
        self._sounds.play(BEAT if self._beats else THROW)
        if not self._beats:
            self._timer.stop()
            store, label, length = self.store, self.label, self.length.value
            self._opening.call(lambda: store.start_burst(label, length))

    def _record(self, burst: Burst) -> None:
        self._burst = burst
        self._reader.change(burst=burst)
        self._counted = 0

    def _see(self, look: Look) -> None:
        if not self.isVisible():
            return
        burst, line = self._burst, self.rows[self.label]
        if burst is None:
            move = look.reading.move
            idle = move.capitalize() if move else "No throw" if look.verdict else "Show your hand"
            self._pane.view.set_caption(f"Get {word(self.label)} ready" if self._beats else idle)
        elif look.failure:
            self._fail(f"{look.failure} The {burst.count:,} samples before it are safe.")
        elif burst.full:
            self._go_on(burst)
        elif look.picture is None:
            self._pane.view.set_caption("Waiting for your hand")
        else:
            count = burst.count
            line.show_samples(line.count + count - self._counted, [look.picture, *line.thumbnails])
            self._counted, self._just_recorded = count, True
            self._show_progress(count / self.length.value)
            self._pane.view.set_caption(PROMPTS[count // SAMPLES_A_PROMPT % len(PROMPTS)])

    def _go_on(self, burst: Burst) -> None:
        """Offer the next gesture that has no samples."""
        self.notice.say(f"Saved {burst.count:,} samples of {word(self.label)}.")
        self.stop()
        later = list(self.rows.values())[LABELS.index(self.label) + 1 :]
        if empty := next((line for line in later if not line.count), None):
            empty.click()

    def _end_capture(self) -> None:
        self._timer.stop()
        self._opening.cancel()
        self._beats = 0
        self._burst = None
        self._reader.change(burst=None)

    def _follow_camera(self, live: bool) -> None:
        if self.capturing and not live:
            self.stop()

    def _list(self, store: SampleStore) -> Shelf:
        with self._reader.now.saving:  # The last sample of a burst may still be on its way.
            files = store.files()
        return {
            label: (len(names), [*map(QImage, names[:: -(len(names) // 20 + 1)][:THUMBNAILS])])
            for label, names in files.items()
        }

    def _show_shelf(self, shelf: Shelf) -> None:
        for label, samples in shelf.items():
            self.rows[label].show_samples(*samples)
        self._follow_state()

    def _ask_to_undo(self) -> None:
        """The burst just recorded goes at a click. Older samples may be hard to get again."""
        if self._just_recorded:
            self._undo()
        else:
            question = "Delete the last burst or import?"
            confirm(self, question, "Its samples cannot be brought back.", "Delete", self._undo)

    def _undo(self) -> None:
        self._move(transfers.undoing(self.store))

    def _export_into(self, folder: Path) -> None:
        self.export_to(folder / time.strftime("rpsls-samples-%Y%m%d-%H%M%S"))

    def _move(self, work: Iterator[float | Transfer]) -> None:
        self.notice.clear()
        self._just_recorded = False
        self._moving.start(lambda: work)
        self._follow_state()

    def _show_progress(self, done: float | Transfer) -> None:
        if isinstance(done, float):
            self.progress.setValue(round(100 * done))

    def _report(self, outcome: Transfer) -> None:
        input, message, level = outcome
        self.input_wanted.emit(input)
        self.notice.say(message, level)
        self.refresh()

    def _fail(self, message: str) -> None:
        self.notice.say(message, "bad")
        self.stop()

    def _follow_state(self) -> None:
        busy, stocked = self.busy, any(self.counts.values())
        self.capture.setText("Stop" if busy else f"Capture {word(self.label)}")
        self.capture.set_icon("fa6s.stop" if busy else "fa6s.circle-dot")
        for control in (*self.rows.values(), self.length, self.importing):
            control.setEnabled(not busy)
        for control in (self.undo, self.exporting):
            control.setEnabled(stocked and not busy)
        self.progress.setVisible(busy)
        if not busy:
            self.progress.setValue(0)
        self.changed.emit()
