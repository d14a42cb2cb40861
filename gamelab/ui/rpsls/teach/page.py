"""The Teach page: capture, train and compare, with one main button that is the next step."""

from pathlib import Path

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from gamelab.rps.match.cnn_reader import Look
from gamelab.rps.teaching.trial import Trial
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.teach.capture import CapturePanel
from gamelab.ui.rpsls.teach.compare import ComparePanel
from gamelab.ui.rpsls.teach.train import TrainPanel
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Notice
from gamelab.vision.camera.pipeline import Sight
from gamelab.vision.pictures import GESTURES, Input


class TeachPage(QWidget):
    def __init__(
        self, lab: Lab, reader: ReaderInUse, samples: SampleJobs, pane: CameraPane, notice: Notice
    ) -> None:
        super().__init__()
        self._reader, self._samples, self._notice = reader, samples, notice
        self.capture = CapturePanel(lab, reader, samples, pane)
        self.training = TrainPanel(lab, reader, samples, notice)
        self.compare = ComparePanel(reader, notice)
        self.setLayout(row((self.capture, 1), (self.training, 1), (self.compare, 1), gap=theme.GAP))
        self.training.started.connect(self.compare.put_aside)
        self.training.trained.connect(self._show_trial)
        self.training.changed.connect(self._mark_next_step)
        self.compare.changed.connect(self._mark_next_step)
        self.capture.gestures.chosen.connect(self._mark_next_step)
        self.setAcceptDrops(True)
        samples.input_wanted.connect(self._show_imported)
        pane.seen.connect(self._see)
        self._mark_next_step()

    @property
    def next_step(self) -> Button:
        if self.capture.capturing:
            return self.capture.capture
        if self.compare.trial is not None:
            return self.compare.advised
        gestures = self.capture.gestures
        counts, own = gestures.counts, [gesture.name for gesture in gestures.own]
        has_all = all(counts[label] for label in own or GESTURES)
        if self.training.running or (has_all and self.training.train.isEnabled()):
            return self.training.train
        if gestures.is_untouched and not own and not any(counts.values()):
            return gestures.invent
        return self.capture.capture

    def choose(self, number: int) -> None:
        """Choose a gesture by its place among the shipped ones and then the player's own."""
        rows = list(self.capture.gestures.rows.values())
        if self.capture.isVisible() and number < len(rows):
            rows[number].click()

    def edit_gesture(self) -> None:
        self.capture.gestures.edit(self.capture.gestures.label)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(len(urls) == 1 and urls[0].isLocalFile())

    def dropEvent(self, event: QDropEvent) -> None:
        self._samples.import_from(Path(event.mimeData().urls()[0].toLocalFile()))

    def cancel(self) -> None:
        if self.capture.capturing:
            self.capture.stop()
        elif self.training.running:
            self.training.cancel()
        else:
            self._samples.cancel()

    def _see(self, sight: Sight[Look]) -> None:
        self.compare.show_look(sight.found)

    def _show_trial(self, trial: Trial) -> None:
        self.compare.show_trial(trial)
        if not self.isVisible():
            verdict = trial.comparison.headline
            self._notice.say(f"Training is done. {verdict}: choose a model on the Teach page.")

    def _show_imported(self, input: Input) -> None:
        if self.isVisible() and not self.training.running and self.compare.trial is None:
            self._reader.choose_input(input)

    def _mark_next_step(self) -> None:
        compare = self.compare
        is_comparing = compare.trial is not None and not self.capture.capturing
        # Hide before showing, or three panels would widen the window for a moment.
        (self.capture if is_comparing else compare).hide()
        (compare if is_comparing else self.capture).show()
        capturing = self.capture.gestures.invent, self.capture.capture
        for button in (*capturing, self.training.train, compare.keep, compare.adopt):
            button.set_kind("primary" if button is self.next_step else "plain")
