"""A list of hands, any of which opens in the replay."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtWidgets import QListView, QWidget

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.hand_files import outcome
from gamelab.monkeystud.rules.recorded_hand import RecordedHand, read_hand
from gamelab.ui.monkeystud.replay.loose_hand import LooseHand
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row

Index = QModelIndex | QPersistentModelIndex


def loose(title: str, hand: RecordedHand, note: str = "") -> LooseHand:
    return LooseHand(title, hand.history, hand.names, hand.holes, hand.player, hand.tokens, note)


class _HandRows(QAbstractListModel):
    """A file's hands stay text until they are looked at, since it may hold a great many."""

    def __init__(self) -> None:
        super().__init__()
        self.hands: list[LooseHand | str] = []

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.hands)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        return self.hand(index.row()).title if role == Qt.ItemDataRole.DisplayRole else None

    def hand(self, place: int) -> LooseHand:
        """One that cannot be read has no history, and its title says why."""
        hand = self.hands[place]
        if isinstance(hand, str):
            try:
                recorded = read_hand(hand)
                hand = loose(f"Hand {place + 1:,}: {outcome(recorded)}", recorded)
            except BadInput as error:
                hand = LooseHand(f"Hand {place + 1:,} cannot be read. {error}", "")
            self.hands[place] = hand
        return hand


class ReplayList(QWidget):
    opened = Signal(object)
    """A `LooseHand`."""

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
        """Of the chosen hand, or -1."""
        return self.list.currentIndex().row()

    def show_hands(self, hands: Sequence[LooseHand | str]) -> None:
        self.rows.beginResetModel()
        self.rows.hands = []
        self.rows.endResetModel()
        self.add_hands(hands)

    def add_hands(self, hands: Sequence[LooseHand | str]) -> None:
        if hands:
            first = len(self.rows.hands)
            self.rows.beginInsertRows(QModelIndex(), first, first + len(hands) - 1)
            self.rows.hands += hands
            self.rows.endInsertRows()
            if self.place < 0:
                self.list.setCurrentIndex(self.rows.index(0))
        self._show_choice()

    def _show_choice(self) -> None:
        self.open_button.setEnabled(self.place >= 0 and bool(self.rows.hand(self.place).history))

    def _open(self) -> None:
        if self.open_button.isEnabled():
            self.opened.emit(self.rows.hand(self.place))
