"""The Train panel: learn from the samples, and watch it happen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from gamelab.errors import GameLabError
from gamelab.rps.teaching.sample_work import SampleNews
from gamelab.rps.teaching.trial import Recipe, Trial, train_on_store
from gamelab.ui.lab import Lab
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.teach.confusion import ConfusionView
from gamelab.ui.rpsls.teach.curves import TrainingCurves
from gamelab.ui.rpsls.teach.options import TrainingOptions
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.vision.cnn.training import TrainingProgress
from gamelab.vision.cnn.ways import Way
from gamelab.vision.pictures import seen_as, word
from gamelab.vision.samples.store import Shelf
from gamelab.words import counted

WAYS: dict[str, str] = {Way.TUNE: "Fine-tune", Way.OWN: "Only mine", Way.NEW: "From scratch"}
ABOUT = {
    Way.TUNE: "Adds your gestures, and your hand, to the five throws that it already knows.",
    Way.OWN: "Learns only the gestures that have samples, and takes any hand for one of them.",
    Way.NEW: "Starts from nothing at all. It is slower, and needs many more samples.",
}


class TrainPanel(Panel):
    changed = Signal()
    started = Signal()
    trained = Signal(Trial)
    cell_opened = Signal(str, list)
    """Carries a description of a cell of the confusion matrix, and the samples in it."""

    def __init__(self, lab: Lab, reader: ReaderInUse, samples: SampleJobs, notice: Notice) -> None:
        super().__init__("2  Train")
        self._settings, self._reader, self._samples = lab.settings, reader, samples
        self._notice = notice
        self._last: Trial | None = None
        self._job = lab.job()
        self._job.gathered.connect(self._show_progress)
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)

        self.ways = Segmented(WAYS)
        self.ways.set_value(lab.settings.get("rpsls.way", ""))
        self.ways.chosen.connect(self._choose_way)
        self.header.addWidget(self.ways)
        self.status = Label(kind="muted", wrap=True)
        self.curves = TrainingCurves(lab)
        self.confusion = ConfusionView()
        self.confusion.opened.connect(self._open_cell)
        self.options = TrainingOptions(lab.settings, reader)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Training")
        self.train = Button(tip="Train a model (T)", action=self._start_or_stop)
        for button in (self.train, self.options.toggle):
            button.setFixedHeight(38)
        buttons = row((self.train, 1), self.options.toggle)
        charts = (self.curves, 3), (self.confusion, 2)
        self.body.addLayout(column(self.status, *charts, self.options, self.progress, buttons), 1)
        samples.changed.connect(self._follow_state)
        reader.samples_changed.connect(self._start_afresh)
        reader.model_changed.connect(lambda: self.cancel("The model in use changed, so training"))
        self._follow_state()

    @property
    def running(self) -> bool:
        return self._job.running

    def cancel(self, what: str = "Training") -> None:
        if self.running:
            self._job.cancel()
            self._drop_run()
            self._notice.say(f"{what} was cancelled. Your samples are as they were.", "warning")

    def _start_afresh(self) -> None:
        self.cancel("The player or the input changed, so training")
        self.curves.clear()
        self._show_confusion(None)

    def _choose_way(self, way: str) -> None:
        self._settings.set("rpsls.way", way)
        self._follow_state()

    def _start_or_stop(self) -> None:
        if self.running:
            self.cancel()
            return
        store, current, options = self._samples.store, self._reader.now.model, self.options
        recipe = Recipe(
            Way(self.ways.value), options.epochs.value or None, options.augmentation.value
        )
        self._notice.clear()
        self.started.emit()
        self._job.start(lambda: train_on_store(store, current, recipe))
        self.curves.begin(recipe)
        self.confusion.show_counts(self.confusion.labels)
        self.progress.setRange(0, 0)
        self.status.setText("Getting ready…")
        self._follow_state()

    def _show_progress(self, records: list[float | TrainingProgress]) -> None:
        steps = [each for each in records if isinstance(each, TrainingProgress) and each.step]
        if not steps:
            return
        progress = steps[-1]
        self.progress.setRange(0, progress.steps)
        self.progress.setValue(progress.step)
        learning = f"Learning: step {progress.step:,} of {progress.steps:,}."
        self.status.setText("Comparing it with the current model…" if progress.result else learning)
        if len(progress.points) != len(self.curves.runs[-1].points):
            self.curves.show_points(progress.points)
            counts = progress.points[-1].validation.confusion.tolist()
            self.confusion.show_counts(progress.labels, counts)

    def _finish(self, trial: Trial) -> None:
        self._show_confusion(trial)
        if trial.skipped:
            self._samples.told.emit(SampleNews("Training is done.", "warning", trial.skipped))
        self.trained.emit(trial)
        self._follow_state()

    def _fail(self, error: GameLabError) -> None:
        self._drop_run()
        self._notice.complain(error)

    def _drop_run(self) -> None:
        self.curves.drop_last()
        self._show_confusion(self._last)
        self._follow_state()

    def _show_confusion(self, trial: Trial | None) -> None:
        self._last = trial
        if trial:
            counts = trial.result.validation.confusion.tolist()
            self.confusion.show_counts(trial.result.model.labels, counts, can_open=True)
        else:
            self.confusion.show_counts(self._samples.inventory.choices)

    def _open_cell(self, label: str, answer: str) -> None:
        if self._last:
            run = self.curves.runs[-1].number
            what = f"Kept-back {word(label)} that run {run} read as {seen_as(answer)}"
            self.cell_opened.emit(what, self._last.read_as(label, answer))

    def _follow_state(self) -> None:
        inventory = self._samples.inventory
        way = Way(self.ways.value)
        problem = way.shortfall(inventory.counts())
        if not self.running:
            if self._last is None:
                self._show_confusion(None)
            status = problem or ABOUT[way]
            if waiting := len(inventory.shelves[Shelf.QUESTIONED]):
                left_out = (
                    f"Until you answer, {counted(waiting, 'questioned sample')} will be left out."
                )
                status = f"{problem} {left_out}" if inventory.shelves[Shelf.KEPT] else left_out
            self.status.setText(status.strip())
        self.train.setText("Cancel" if self.running else "Train")
        self.train.set_icon("fa6s.stop" if self.running else "fa6s.graduation-cap")
        self.train.setEnabled(self.running or not (problem or self._samples.busy))
        for control in (self.ways, self.options):
            control.setEnabled(not self.running)
        self.progress.setVisible(self.running)
        self.changed.emit()
