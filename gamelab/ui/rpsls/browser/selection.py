"""What can be done to the selected samples."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from gamelab.rps.teaching import edits
from gamelab.ui.dialogs import confirm
from gamelab.ui.rpsls.browser.grid import SampleGrid
from gamelab.ui.rpsls.pictures import button_text
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.sample_status import UndoButton
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.vision.pictures import title, word
from gamelab.vision.samples.store import Shelf

MOST_BUTTONS, ACROSS = 9, 3


class SelectionTools(QWidget):
    def __init__(self, samples: SampleJobs, grid: SampleGrid) -> None:
        super().__init__()
        self._samples, self._grid = samples, grid
        self.summary = Label(kind="heading", wrap=True)
        self._choices: tuple[str, ...] = ()
        self._buttons: list[Button] = []
        self._labels = labels = QGridLayout()
        labels.setSpacing(4)
        self.keep = Button(action=lambda: samples.make(edits.keeping(grid.selected)))
        self.delete = Button(icon="fa6s.trash-can", action=self._delete)
        buttons = row((self.keep, 1), (self.delete, 1), UndoButton(samples), gap=4)
        self.setLayout(
            column(self.summary, Label("Relabel as", "small"), labels, 4, buttons, gap=4)
        )
        grid.chosen.connect(self._follow_selection)
        samples.changed.connect(self._follow_selection)
        self._follow_selection()

    def relabel(self, number: int) -> None:
        """Give the selection the label that has this place among the choices."""
        if number < len(self._choices):
            self._samples.make(edits.relabelling(self._grid.selected, self._choices[number]))

    def _offer(self, choices: tuple[str, ...]) -> None:
        """Give each label a button. Those that do not fit share the last one."""
        for button in self._buttons:
            button.hide()
            button.deleteLater()
        self._choices, self._buttons = choices, []
        alone = choices if len(choices) <= MOST_BUTTONS else choices[: MOST_BUTTONS - 1]
        for number, label in enumerate(alone):
            name = self.fontMetrics().elidedText(title(label), Qt.TextElideMode.ElideMiddle, 68)
            tip, action = f"Relabel as {word(label)} ({number + 1})", partial(self.relabel, number)
            self._buttons.append(Button(button_text(name), tip=tip, action=action))
        if alone != choices:
            self._buttons.append(more := Button("More…"))
            more.setMenu(menu := QMenu(more))
            for number, label in list(enumerate(choices))[len(alone) :]:
                menu.addAction(button_text(label), partial(self.relabel, number))
        for number, button in enumerate(self._buttons):
            self._labels.addWidget(button, *divmod(number, ACROSS))

    def _follow_selection(self) -> None:
        if (choices := self._samples.inventory.choices) != self._choices:
            self._offer(choices)
        selected = self._grid.selected
        shelves = {sample.shelf for sample in selected}
        is_deleted = Shelf.DELETED in shelves
        self.summary.setText(f"Selected: {edits.describe(selected) if selected else 'nothing'}")
        self.keep.setText("Restore" if is_deleted else "Keep")
        self.keep.setVisible(bool(shelves - {Shelf.KEPT}))
        self.delete.setText("Remove…" if is_deleted else "Delete")
        for button in (*self._buttons, self.keep, self.delete):
            button.setEnabled(bool(selected) and not self._samples.busy)

    def _delete(self) -> None:
        selected = self._grid.selected
        if selected[0].shelf is Shelf.DELETED:
            question = f"Remove {edits.describe(selected)} for good?"
            erase = partial(self._samples.erase, selected)
            confirm(self.window(), question, "This cannot be undone.", "Remove", erase)
        else:
            self._samples.make(edits.deleting(selected))
