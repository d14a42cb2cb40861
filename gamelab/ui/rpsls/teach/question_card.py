"""Asks about samples that the network is sure are another gesture. The user has the last word."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from gamelab.rps.teaching import edits
from gamelab.rps.teaching.doubts import Question
from gamelab.ui.rpsls.network_view import PictureView
from gamelab.ui.rpsls.pictures import button_text
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.vision.pictures import word


class QuestionCard(QFrame):
    opened = Signal()
    """The user wants to see the samples."""

    def __init__(self, samples: SampleJobs) -> None:
        super().__init__()
        self._samples = samples
        self.picture, self.words = PictureView("", 50), Label(wrap=True)
        self.relabel = Button(action=self._relabel)
        self.keep = Button(action=lambda: samples.make(edits.keeping(self.question.samples)))
        self.delete = Button(
            "", "fa6s.trash-can", "quiet", "Delete these samples",
            lambda: samples.make(edits.deleting(self.question.samples)),
        )  # fmt: skip
        self.look = Button("", "fa6s.eye", "quiet", "See all questioned samples", self.opened.emit)
        for button in (self.relabel, self.keep):
            button.setMinimumWidth(1)
        answers = row((self.relabel, 1), (self.keep, 1), self.look, self.delete, gap=4)
        self.setLayout(column(row(self.picture, (self.words, 1)), answers, margin=8))
        samples.changed.connect(self._ask)
        self.hide()

    @property
    def question(self) -> Question:
        return self._samples.inventory.questions[0]

    def _ask(self) -> None:
        count = len(self._samples.inventory.questions)
        self.setVisible(bool(count))
        self.setEnabled(bool(count) and not self._samples.busy)
        if count:
            question, store = self.question, self._samples.inventory.store
            self.picture.picture = store.picture(question.samples[len(question.samples) // 2])
            self.picture.update()
            place = f" (1 of {count})" if count > 1 else ""
            self.words.setText(
                f"{question} Which is right?{place}" if question.sure else f"{question}{place}"
            )
            self.relabel.setText(button_text(f"Make it {word(question.read_as)}"))
            self.relabel.setVisible(bool(question.sure))
            self.keep.setText(button_text(f"Keep as {word(question.label)}"))

    def _relabel(self) -> None:
        self._samples.make(edits.relabelling(self.question.samples, self.question.read_as))
