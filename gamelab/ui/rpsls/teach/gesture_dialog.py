"""Names a new gesture, or changes one: its name, the move that it stands for, whether it stays."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from gamelab.ui.dialogs import Dialog
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.vision.pictures import GESTURES, Input, title
from gamelab.vision.samples.gestures import Gesture

IDEAS = ("Thumbs up", "OK", "Horns", "Call me", "Three", "Pointing")
SHAPE_ONLY = (
    "Choose something that one hand can hold still. The network sees its shape and which way it "
    "points, but not how it moves or where it is."
)


class GestureDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        samples: SampleJobs,
        gesture: Gesture | None,
        saved: Callable[[str], object],
    ) -> None:
        self.name = QLineEdit(gesture.name if gesture else "")
        self.name.setPlaceholderText("Its name, in any language")
        self.name.setAccessibleName("The gesture’s name")
        self.plays = Segmented({"": "No move"} | {move: title(move) for move in GESTURES})
        self.plays.set_value(gesture.move if gesture else "")
        body = column(self.name)
        if gesture is None:
            taken = samples.inventory.choices
            ideas = (
                Button(idea, kind="quiet", action=partial(self.name.setText, idea))
                for idea in IDEAS
                if idea not in taken
            )
            body.addLayout(row(Label("Ideas", "small"), *ideas, STRETCH, gap=2))
            if samples.store.input is Input.LANDMARKS:
                body.addWidget(Label(SHAPE_ONLY, "muted", wrap=True))
        body.addLayout(column(8, Label("In the game it stands for"), self.plays, gap=4))

        def save() -> None:
            saved(samples.save_gesture(gesture, self.name.text(), self.plays.value))

        heading, verb = ("Change a gesture", "Save") if gesture else ("Invent a gesture", "Add it")
        super().__init__(parent, heading, body, verb, save)
        if gesture:
            tip = "Its samples go to Deleted, on the Samples page"
            self.remove = Button("Remove this gesture", "fa6s.trash-can", "quiet", tip, self.reject)
            self.remove.clicked.connect(lambda: samples.remove_gesture(gesture.name))
            body.addLayout(row(self.remove, STRETCH))
        self.name.selectAll()
        self.name.setFocus()
