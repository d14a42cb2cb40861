"""The Look inside page, for the hand in view or for a picture that is held still."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QMenu

from gamelab.rps.match.cnn_reader import Look
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.rpsls.inside.answer_view import AnswerView
from gamelab.ui.rpsls.inside.layers_view import LayersView
from gamelab.ui.rpsls.pictures import button_text
from gamelab.ui.rpsls.reader_in_use import ReaderInUse
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Panel
from gamelab.vision.camera.pipeline import Sight
from gamelab.vision.cnn.inside import look_inside
from gamelab.vision.cnn.practice import practice
from gamelab.vision.pictures import LABELS, Pictures, title, word
from gamelab.vision.samples.store import SampleStore


class InsidePage(Panel):
    def __init__(self, reader: ReaderInUse, pane: CameraPane) -> None:
        super().__init__("Inside the network")
        self._reader = reader
        self._random = np.random.default_rng(0)
        self.picture: Pictures | None = None
        self.source = Label(kind="muted")
        self.source.setMinimumWidth(1)
        self.hold = Button("Hold", "fa6s.pause", tip="Keep this picture while you explore (Space)")
        self.hold.setCheckable(True)
        examples = Button(
            "Example", "fa6s.wand-magic-sparkles", tip="Look at a stored or generated hand"
        )
        self._examples = QMenu(self)
        examples.setMenu(self._examples)
        self._labels: tuple[str, ...] = ()
        self.header.insertWidget(1, self.source)
        self.header.addWidget(examples)
        self.header.addWidget(self.hold)

        self.layers, self.answer = LayersView(), AnswerView()
        self.layers.chosen.connect(self.answer.show_choice)
        self.label = QComboBox()
        self.label.setMinimumWidth(90)  # A long name must not widen the window.
        self.label.setAccessibleName("The label to explain")
        self.label.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.label.currentIndexChanged.connect(self._explain)
        self.sign = Segmented({"0": "Both", "1": "For", "-1": "Against"})
        self.sign.chosen.connect(self._choose_sign)
        right = column((self.answer, 1), row((self.label, 1), self.sign, gap=4))
        self.body.addLayout(row((self.layers, 62), (right, 38), gap=14), 1)
        pane.seen.connect(self.show_sight)
        reader.samples_changed.connect(self._drop_picture)
        reader.model_changed.connect(self._explain)

    def show_sight(self, sight: Sight[Look]) -> None:
        look = sight.found
        if self.isVisible() and not self.hold.isChecked() and look.picture is not None:
            self._show(look.picture, "Your hand")

    def show_held(self, picture: Pictures, source: str) -> None:
        self.hold.setChecked(True)
        self._show(picture, source)

    def show_example(self, label: str) -> None:
        if label in LABELS:
            self.show_held(self._generate(label), f"A generated hand: {word(label)}")
            return
        store = SampleStore(self._reader.input, self._reader.player)
        samples = [sample for sample in store.listing() if sample.label == label]
        picture = store.picture(samples[self._random.integers(len(samples))]) if samples else None
        if picture is None:
            self.source.setText(f"You have no sample of {label} to show")
        else:
            self.show_held(picture, f"One of your samples: {label}")

    def showEvent(self, event: QShowEvent) -> None:
        self._explain()

    def _generate(self, label: str) -> Pictures:
        return np.asarray(practice(self._reader.input, 1, self._random, [label]).pictures[0])

    def _drop_picture(self) -> None:
        self.picture = None
        self.hold.setChecked(False)

    def _show(self, picture: Pictures, source: str) -> None:
        self.picture = picture
        self.source.setText(source)
        self._explain()

    def _choose_sign(self, sign: str) -> None:
        self.answer.sign = int(sign)
        self.answer.update()

    def _offer(self, labels: tuple[str, ...]) -> None:
        self._labels = labels
        self._examples.clear()
        with QSignalBlocker(self.label):
            self.label.clear()
            self.label.addItems(["Its answer", *map(title, labels)])
        for label in labels:
            self._examples.addAction(button_text(title(label)), partial(self.show_example, label))

    def _explain(self) -> None:
        if not self.isVisible():
            return
        if self.picture is None:
            self.picture = self._generate("spock")
            self.source.setText("A generated hand, until you show yours")
        model = self._reader.now.model
        if model.labels != self._labels:
            self._offer(model.labels)
        inside = look_inside(model, self.picture, [None, *model.labels][self.label.currentIndex()])
        self.layers.show_inside(inside)
        self.answer.show_inside(model.network, self.picture, inside)
