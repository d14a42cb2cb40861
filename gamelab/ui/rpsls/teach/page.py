"""The Teach page: capture, then train, with one main button that is always the next step."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.teach.capture import CapturePanel
from gamelab.ui.rpsls.teach.train import TrainPanel
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import row
from gamelab.vision.pictures import GESTURES


class TeachPage(QWidget):
    finished = Signal()

    def __init__(self, lab: Lab, reader: ReaderInUse, pane: CameraPane) -> None:
        super().__init__()
        self.capture = CapturePanel(lab, reader, pane, lab.sounds)
        self.training = TrainPanel(lab, reader, reader.use)
        self.setLayout(row((self.capture, 1), (self.training, 1), gap=theme.GAP))
        self.capture.changed.connect(
            lambda: self.training.follow_samples(self.capture.counts, self.capture.busy)
        )
        self.capture.input_wanted.connect(reader.choose_input)
        self.training.changed.connect(self._mark_next_step)
        self.training.adopted.connect(self.finished)
        reader.samples_changed.connect(self.capture.change_input)
        reader.model_changed.connect(self.training.reset)
        pane.seen.connect(lambda sight: self.training.comparison.show_look(sight.extra))

    @property
    def next_step(self) -> Button:
        if self.capture.busy:
            return self.capture.capture
        if self.training.trial is not None:
            return self.training.adopt
        has_all = all(self.capture.counts[gesture] for gesture in GESTURES)
        if self.training.running or (has_all and self.training.train.isEnabled()):
            return self.training.train
        return self.capture.capture

    def cancel(self) -> None:
        if self.capture.busy:
            self.capture.stop()
        elif self.training.running:
            self.training.reset()

    def _mark_next_step(self) -> None:
        for button in (self.capture.capture, self.training.train, self.training.adopt):
            button.set_kind("primary" if button is self.next_step else "plain")
