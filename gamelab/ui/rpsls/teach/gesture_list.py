"""The gestures to capture: the player's own, or an invitation to invent one, and the shipped."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QScrollArea, QWidget

from gamelab.ui.rpsls.sample_jobs import SampleJobs
from gamelab.ui.rpsls.teach.gesture_dialog import GestureDialog
from gamelab.ui.rpsls.teach.gesture_row import THUMBNAILS, GestureRow
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.gestures import Gesture
from gamelab.vision.samples.store import Shelf

CHOSEN = "rpsls.gesture"
INVITATION = (
    "A thumbs-up, horns, a sign that only you know: show it to the camera, and watch it learn."
)


class GestureList(QScrollArea):
    chosen = Signal()
    """Another gesture has been chosen, or the list has changed."""

    def __init__(self, settings: Settings, samples: SampleJobs) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._settings, self._samples = settings, samples
        self.own: list[Gesture] = []
        self.rows = {label: GestureRow(label, key) for key, label in enumerate(LABELS, 1)}
        self.is_untouched = True
        """Whether the player has yet to choose a gesture."""
        self._group = QButtonGroup(self)
        self._group.buttonClicked.connect(self._note_choice)
        self._lines: list[QWidget] = []
        self.invent = Button("", "fa6s.plus", tip="Add a gesture (N)", action=self._ask_for_name)
        self.invent.setFixedHeight(34)
        self._invitation = QWidget()
        headline = Label("Invent a gesture.\nTeach it in a minute.", "title", wrap=True)
        self._invitation.setLayout(
            column(headline, Label(INVITATION, "muted", wrap=True), 2, gap=4)
        )
        self._own_lines = column(gap=5)
        shipped = ((line, 9) for line in self.rows.values())
        heading = Label("Or help it with the throws that it knows", "small")
        inside = QWidget()
        inside.setLayout(
            column(
                self._invitation, self._own_lines, self.invent, 4, heading, *shipped, STRETCH, gap=5
            )
        )
        self.setWidget(inside)
        inside.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumSize(260, 120)
        self._show_own([])
        samples.listing.changed.connect(self._show_inventory)

    @property
    def label(self) -> str:
        return next(label for label, line in self.rows.items() if line.isChecked())

    @property
    def counts(self) -> dict[str, int]:
        return {label: line.count for label, line in self.rows.items()}

    def edit(self, name: str) -> None:
        """Offer to rename or remove one of the player's gestures, or to give it a move."""
        gesture = next((each for each in self.own if each.name == name), None)
        if gesture and self.isVisible() and self.isEnabled():
            GestureDialog(self.window(), self._samples, gesture, self._choose_soon).open()

    def choose_next_empty(self) -> None:
        """Move on to a gesture of the same kind, own or shipped, that has no samples yet."""
        own = [gesture.name for gesture in self.own]
        later = own if self.label in own else LABELS[LABELS.index(self.label) + 1 :]
        if empty := next((label for label in later if not self.rows[label].count), None):
            self.rows[empty].click()

    def _ask_for_name(self) -> None:
        if self.isVisible():
            GestureDialog(self.window(), self._samples, None, self._choose_soon).open()

    def _choose_soon(self, label: str) -> None:
        """Choose a gesture whose row comes with the next listing."""
        self._settings.set(CHOSEN, label)

    def _note_choice(self) -> None:
        self.is_untouched = False
        self._settings.set(CHOSEN, self.label)
        self._scroll_to_choice()
        self.chosen.emit()

    def _scroll_to_choice(self) -> None:
        self.ensureWidgetVisible(self.rows[self.label], 0, 8)

    def _show_inventory(self) -> None:
        inventory = self._samples.inventory
        if inventory.gestures != self.own:
            self._show_own(inventory.gestures)
        questioned = inventory.counts(Shelf.QUESTIONED)
        for label, line in self.rows.items():
            rows = inventory.rows(Shelf.KEPT, label)
            spread = rows[:: -(len(rows) // 20 + 1)][:THUMBNAILS]
            pictures = [inventory.store.picture(inventory.samples[row]) for row in spread]
            line.questioned = questioned[label]
            line.show_samples(len(rows), pictures)
        self.chosen.emit()

    def _show_own(self, gestures: list[Gesture]) -> None:
        for gesture in self.own:
            self._group.removeButton(self.rows.pop(gesture.name))
        for line in self._lines:
            line.hide()
            line.deleteLater()
        self.own, self._lines = gestures, []
        for key, (name, move, *_) in enumerate(gestures, len(LABELS) + 1):
            self.rows[name] = GestureRow(name, key, move)
            tip = f"Rename or remove {name}, or play it as a move (F2)"
            change = Button("", "fa6s.pen", "quiet", tip, partial(self.edit, name))
            self._lines.append(line := QWidget())
            line.setLayout(row((self.rows[name], 1), change, gap=2))
            line.setFixedHeight(54)
            self._own_lines.addWidget(line)
        for each in self.rows.values():
            self._group.addButton(each)
        first = gestures[0].name if gestures else LABELS[0]
        self.rows.get(self._settings.get(CHOSEN, ""), self.rows[first]).setChecked(True)
        self._invitation.setVisible(not gestures)
        self.invent.setText("Add another gesture" if gestures else "Invent a gesture")
        if gestures:
            QTimer.singleShot(0, self, self._scroll_to_choice)  # Once the rows are laid out.
