"""A list of hands, any of which opens in the replay."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.hand_files import outcome
from gamelab.monkeystud.rules.recorded_hand import RecordedHand, read_hand
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row

Index = QModelIndex | QPersistentModelIndex
Titled = tuple[RecordedHand | None, str]
"""A hand and its title. If the hand cannot be read it is None, and the title says why."""


class _HandRows(QAbstractListModel):
    """The list's model. A file's hands stay text until they are looked at, since there may be a
    great many."""

    def __init__(self) -> None:
        super().__init__()
        self.hands: list[Titled | str] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.hands)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.hand(index.row())[1] if role == Qt.ItemDataRole.DisplayRole else None

    def hand(self, place: int) -> Titled:

        hand = self.hands[place]
        if isinstance(hand, str):
            try:
                recorded = read_hand(hand)
                hand = recorded, f"Hand {place + 1:,}: {outcome(recorded)}"
            except BadInput as error:
                hand = None, f"Hand {place + 1:,} cannot be read. {error}"
            self.hands[place] = hand
        return hand


class ReplayList(QWidget):
    opened = Signal(object, str)
    """A `RecordedHand` that the user wants to replay, and its title."""

    def __init__(self, title: str, *buttons: Button) -> None:
        super().__init__()
        self.title = Label(title, "heading")
        self.title.setMinimumWidth(1)
        self.rows = _HandRows()
        self.list = QListView(uniformItemSizes=True)
        self.list.setAccessibleName(title)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setModel(self.rows)
        self.list.activated.connect(self._open)
        self.list.selectionModel().currentChanged.connect(self._show_choice)
        self.open_button = Button("Replay", "fa6s.backward-step", action=self._open)
        header = row((self.title, 1), *buttons, self.open_button)
        self.setLayout(column(header, (self.list, 1), gap=4))
        self._show_choice()

    @property
    def place(self) -> int:
        """The row of the chosen hand, or -1 if none is chosen."""
        return self.list.currentIndex().row()

    def show_hands(self, hands: Sequence[Titled | str]) -> None:
        self.rows.beginResetModel()
        self.rows.hands = []
        self.rows.endResetModel()
        self.add_hands(hands)

    def add_hands(self, hands: Sequence[Titled | str]) -> None:
        if hands:
            first = len(self.rows.hands)
            self.rows.beginInsertRows(QModelIndex(), first, first + len(hands) - 1)
            self.rows.hands += hands
            self.rows.endInsertRows()
            if self.place < 0:
                self.list.setCurrentIndex(self.rows.index(0))
        self._show_choice()

    def _show_choice(self) -> None:
        self.open_button.setEnabled(self.place >= 0 and self.rows.hand(self.place)[0] is not None)

    def _open(self) -> None:
        if self.open_button.isEnabled():
            self.opened.emit(*self.rows.hand(self.place))
