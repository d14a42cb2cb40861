"""The Train panel: learn from the samples, then try the new model before it takes over."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from gamelab.errors import GameLabError
from gamelab.rps.teaching.trial import Trial, train_and_compare
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.teach.confusion import ConfusionView
from gamelab.ui.rpsls.teach.scores import Comparison, Curves
from gamelab.ui.rpsls.teach.transfers import describe_skipped
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.cnn.training import Point, TrainingProgress
from gamelab.vision.samples.dataset import shortfall

WAYS = {
    "tune": "Teaches the shipped model your hand. A few seconds of any gesture are enough.",
    "new": "Starts from nothing and learns only your samples. It needs all five gestures.",
}


class TrainPanel(Panel):
    changed = Signal()
    adopted = Signal()

    def __init__(self, lab: Lab, reader: ReaderInUse, use: Callable[[Model], None]) -> None:
        super().__init__("2  Train")
        self._settings, self._reader, self._use = lab.settings, reader, use
        self.trial: Trial | None = None
        self._counts: dict[str, int] = {}
        self._capturing = False
        self._drawn = 0
        self._job = lab.job()
        self._job.progressed.connect(self._show_progress)
        self._job.finished.connect(self._show_trial)
        self._job.failed.connect(self._fail)

        self.ways = Segmented({"tune": "Fine-tune", "new": "From scratch"})
        self.ways.set_value(lab.settings.get("rpsls.way", ""))
        self.ways.chosen.connect(self._choose_way)
        self.header.addWidget(self.ways)
        self.status = Label(kind="muted", wrap=True)
        self.curves = Curves(lab)
        self.confusion = ConfusionView()
        set_tip(self.confusion, "Each row is a gesture that you showed, in samples kept back")
        self.comparison = Comparison()
        self.notice = Notice(closable=True)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Training")
        self.train = Button(tip="Train a model (T)", action=self._start_or_stop)
        self.adopt = Button(
            "Play with it", "fa6s.play", tip="Use the new model", action=self._adopt
        )
        self.discard = Button("Discard", tip="Keep the current model", action=self.reset)
        for button in (self.train, self.adopt, self.discard):
            button.setFixedHeight(38)
        buttons = row((self.train, 1), self.discard, (self.adopt, 1))
        self.body.addLayout(
            column(self.status, (self.curves, 1), (self.confusion, 1), self.comparison, self.notice,
                   self.progress, buttons), 1,
        )  # fmt: skip
        self._follow_state()

    @property
    def running(self) -> bool:
        return self._job.running

    def follow_samples(self, counts: dict[str, int], capturing: bool) -> None:
        self._counts, self._capturing = counts, capturing
        self._follow_state()

    def reset(self) -> None:
        """Cancel any training, and drop a model that is on trial."""
        self._job.cancel()
        self.trial = None
        self._reader.change(on_trial=None)
        self._draw(())
        self.notice.clear()
        self._follow_state()

    def _choose_way(self, way: str) -> None:
        self._settings.set("rpsls.way", way)
        self._follow_state()

    def _start_or_stop(self) -> None:
        was_running = self.running
        self.reset()
        if not was_running:
            current, fine_tune = self._reader.now.model, self.ways.value == "tune"
            self._job.start(lambda: train_and_compare(current, fine_tune))
            self.progress.setRange(0, 0)
            self._follow_state()

    def _show_progress(self, progress: object) -> None:
        if isinstance(progress, TrainingProgress) and progress.step:
            self.progress.setRange(0, progress.steps)
            self.progress.setValue(progress.step)
            self.status.setText(f"Learning: step {progress.step:,} of {progress.steps:,}.")
            if len(progress.points) != self._drawn:
                self._draw(progress.points)

    def _draw(self, points: tuple[Point, ...]) -> None:
        self._drawn = len(points)
        self.curves.show_points(points)
        self.confusion.show_counts(points[-1].validation.confusion.tolist() if points else ())

    def _show_trial(self, trial: Trial) -> None:
        self.trial = trial
        self._reader.change(on_trial=trial.result.model)
        self.comparison.show_accuracies(trial.yours, trial.others)
        self.notice.say(describe_skipped(trial.skipped), "warning")
        self._follow_state()

    def _adopt(self) -> None:
        if self.trial is not None:
            try:
                self._use(self.trial.result.model)
            except GameLabError as error:
                self.notice.say(str(error), "bad")
            else:
                self.adopted.emit()

    def _fail(self, message: str) -> None:
        self.reset()
        self.notice.say(message, "bad")

    def _follow_state(self) -> None:
        problem = shortfall(self._counts, self.ways.value == "tune")
        on_trial = self.trial is not None
        if self.running:
            self.status.setText("Getting ready…")
        elif self._capturing:
            self.status.setText("You can train once these samples are in.")
        elif on_trial:
            self.status.setText("Try the new model on your hand before it takes over.")
        else:
            self.status.setText(problem or WAYS[self.ways.value])
        self.train.setText("Cancel" if self.running else "Train")
        self.train.set_icon("fa6s.stop" if self.running else "fa6s.graduation-cap")
        self.train.setEnabled(self.running or not (problem or self._capturing))
        self.ways.setEnabled(not self.running)
        self.progress.setVisible(self.running)
        for widget in (self.comparison, self.adopt, self.discard):
            widget.setVisible(on_trial)
        self.changed.emit()
