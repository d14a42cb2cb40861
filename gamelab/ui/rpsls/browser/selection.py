"""What can be done to the selected samples."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gamelab.rps.teaching import edits
from gamelab.ui.dialogs import confirm
from gamelab.ui.rpsls.browser.grid import SampleGrid
from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.sample_status import UndoButton
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.vision.pictures import LABELS, word
from gamelab.vision.samples.store import Shelf


class SelectionTools(QWidget):
    def __init__(self, samples: SampleJobs, grid: SampleGrid) -> None:
        super().__init__()
        self._samples, self._grid = samples, grid
        self.summary = Label(kind="heading", wrap=True)
        self.relabel, labels = dict[str, Button](), QGridLayout()
        labels.setSpacing(4)
        for number, label in enumerate(LABELS):
            tip, action = f"Relabel as {word(label)} ({number + 1})", partial(self._relabel, label)
            self.relabel[label] = Button(label.capitalize(), tip=tip, action=action)
            labels.addWidget(self.relabel[label], *divmod(number, 3))
        self.keep = Button(action=lambda: samples.make(edits.keeping(grid.selected)))
        self.delete = Button(icon="fa6s.trash-can", action=self._delete)
        buttons = row((self.keep, 1), (self.delete, 1), UndoButton(samples), gap=4)
        self.setLayout(
            column(self.summary, Label("Relabel as", "small"), labels, 4, buttons, gap=4)
        )
        grid.chosen.connect(self._follow_selection)
        samples.changed.connect(self._follow_selection)
        self._follow_selection()

    def _follow_selection(self) -> None:
        selected = self._grid.selected
        shelves = {sample.shelf for sample in selected}
        is_deleted = Shelf.DELETED in shelves
        self.summary.setText(f"Selected: {edits.describe(selected) if selected else 'nothing'}")
        self.keep.setText("Restore" if is_deleted else "Keep")
        self.keep.setVisible(bool(shelves - {Shelf.KEPT}))
        self.delete.setText("Remove…" if is_deleted else "Delete")
        for button in (*self.relabel.values(), self.keep, self.delete):
            button.setEnabled(bool(selected) and not self._samples.busy)

    def _relabel(self, label: str) -> None:
        self._samples.make(edits.relabelling(self._grid.selected, label))

    def _delete(self) -> None:
        selected = self._grid.selected
        if selected[0].shelf is Shelf.DELETED:
            question = f"Remove {edits.describe(selected)} for good?"
            erase = partial(self._samples.erase, selected)
            confirm(self.window(), question, "This cannot be undone.", "Remove", erase)
        else:
            self._samples.make(edits.deleting(selected))
