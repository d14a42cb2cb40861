"""Asks what the doubtful names in an import mean."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QComboBox, QFrame, QGridLayout, QScrollArea, QWidget

from gamelab.errors import BadInput
from gamelab.ui.dialogs import Dialog
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import column
from gamelab.vision.pictures import LABELS, title
from gamelab.vision.samples.naming import Doubt
from gamelab.words import counted


class NamesDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        doubts: Sequence[Doubt],
        answered: Callable[[Mapping[str, str | None]], object],
    ) -> None:
        self.choices: dict[str, QComboBox] = {}
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setRowStretch(len(doubts), 1)
        for line, doubt in enumerate(doubts):
            self.choices[doubt.name] = choice = _choice(doubt)
            words = f"{doubt} ({counted(doubt.samples, 'picture')})."
            grid.addWidget(Label(words, wrap=True), line, 0)
            grid.addWidget(choice, line, 1)
        listing, scroll = QWidget(), QScrollArea(widgetResizable=True)
        listing.setLayout(grid)
        scroll.setWidget(listing)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        body = column(Label("Nothing has been added yet.", "muted"), (scroll, 1))
        super().__init__(
            parent, "Which gestures are these?", body, "Import", lambda: answered(self._answers())
        )
        self.resize(640, min(200 + 44 * len(doubts), 600))

    def _answers(self) -> dict[str, str | None]:
        for name, choice in self.choices.items():
            if choice.currentIndex() < 0:
                raise BadInput(f"Choose what “{name}” is.")
        return {name: choice.currentData() for name, choice in self.choices.items()}


def _choice(doubt: Doubt) -> QComboBox:
    """Offer the likely readings first. One is chosen already only if it is the documented one."""
    choice = QComboBox(placeholderText="Choose…")
    choice.setAccessibleName(doubt.name)
    for label in sorted(LABELS, key=lambda label: label != doubt.could_be):
        choice.addItem(title(label), label)
    choice.insertItem(1 if doubt.could_be else 0, "A new gesture", doubt.name)
    choice.addItem("Leave it out", None)
    choice.setCurrentIndex(choice.findData(doubt.usual) if doubt.usual else -1)
    return choice
