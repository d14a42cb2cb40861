"""The list of hands, which sorts by any column."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gamelab import cards
from gamelab.holdem.history.hands import with_unseen
from gamelab.holdem.history.listing import OwnHand
from gamelab.ui import theme
from gamelab.ui.holdem.table.pieces import stamp
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.cards import ASPECT, draw_card
from gamelab.ui.widgets.painting import LEFT, RIGHT

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
NUMBER, CARDS, WON, LUCK = range(4)
_TITLES = ("#", "Cards", "Won", "Luck")
_ROW_HEIGHT = 32


def _held(own: OwnHand) -> tuple[int, ...]:
    held = own.hand.players[own.player].cards
    return tuple(sorted(held, key=cards.rank_of, reverse=True))


def _in_blinds(own: OwnHand, amount: float) -> float:
    """An amount in big blinds, so that hands at different stakes can be put in one order."""
    return 0 if own.watched else amount / (own.hand.big_blind or 100)


_SORT_KEYS: dict[int, Callable[[OwnHand], Any]] = {
    CARDS: lambda own: [cards.rank_of(card) for card in _held(own)],
    WON: lambda own: _in_blinds(own, own.net),
    LUCK: lambda own: _in_blinds(own, own.luck),
}


class _HandRows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.hands: list[OwnHand] = []
        self.order: list[int] = []
        """The place in `hands` of each row's hand."""

    def hand_at(self, row: int) -> OwnHand:
        return self.hands[self.order[row]]

    def arrange(self, hands: list[OwnHand], column: int, descending: bool) -> None:
        self.beginResetModel()
        self.hands, self.order = hands, list(range(len(hands)))
        keys = list(map(_SORT_KEYS[column], hands)) if column else self.order.copy()
        self.order.sort(key=keys.__getitem__, reverse=descending)
        self.endResetModel()

    def rowCount(self, parent: _Index | None = None) -> int:
        return len(self.order)

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(_TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _Role.TextAlignmentRole:
            return RIGHT if section >= WON else LEFT
        return _TITLES[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> object:
        own, column = self.hand_at(index.row()), index.column()
        amount = 0 if own.watched else own.net if column == WON else own.luck
        if role == _Role.DisplayRole and column == NUMBER:
            return str(self.order[index.row()] + 1)
        if role == _Role.DisplayRole and column >= WON:
            return own.hand.money(amount, signed=True) if amount else ""
        if role == _Role.AccessibleTextRole and column == CARDS:
            return cards.names(_held(own), " ") or "not shown"
        if role == _Role.TextAlignmentRole:
            return RIGHT if column >= WON else LEFT
        if role == _Role.ForegroundRole:
            return theme.colour(
                "muted" if column < WON or not amount else "good" if amount > 0 else "bad"
            )
        if role == _Role.FontRole:
            return theme.font(12)
        return None


class _CardPainter(QStyledItemDelegate):
    def __init__(self, lab: Lab, rows: _HandRows) -> None:
        super().__init__(rows)
        self._lab, self._rows = lab, rows

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        super().paint(painter, option, index)
        cell, height = QRectF(option.rect), _ROW_HEIGHT - 5
        own = self._rows.hand_at(index.row())
        held = with_unseen(_held(own), own.hand)
        step = min(height * ASPECT + 2, (cell.width() - 6 - height * ASPECT) / (len(held) - 1))
        for number, card in enumerate(held):
            left = cell.left() + 3 + number * step
            box = QRectF(left, cell.top() + 2, height * ASPECT, height)
            name = None if card is None else cards.name(card)
            stamp(painter, box, draw_card, name, self._lab.settings.four_colours, False, not name)


class HandList(QTableView):
    chosen = Signal(object)
    """Carries an `OwnHand`."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._rows = _HandRows()
        self.setAccessibleName("Hands")
        self.setModel(self._rows)
        self.setItemDelegateForColumn(CARDS, _CardPainter(lab, self._rows))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The page's arrow keys move through it.
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column in (NUMBER, CARDS):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(NUMBER, 48)
        header.setSortIndicator(NUMBER, Qt.SortOrder.AscendingOrder)
        header.sortIndicatorChanged.connect(lambda: self._sort())
        self.pressed.connect(lambda index: self.choose(index.row()))

    @property
    def current(self) -> OwnHand | None:
        index = self.currentIndex()
        return self._rows.hand_at(index.row()) if index.isValid() else None

    def show_hands(self, hands: list[OwnHand]) -> None:
        """The hand that was chosen stays so, if it is still listed."""
        before, header = self.current, self.horizontalHeader()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        has_omaha = any(own.hand.game.is_omaha for own in hands)
        header.resizeSection(CARDS, 88 if has_omaha else 52)
        self._rows.arrange(hands, header.sortIndicatorSection(), descending)
        if before and (row := self.row_of(before.hand.key)) is not None:
            self.setCurrentIndex(self._rows.index(row, NUMBER))

    def row_of(self, key: object) -> int | None:
        rows = range(len(self._rows.order))
        return next((row for row in rows if self._rows.hand_at(row).hand.key == key), None)

    def choose(self, row: int) -> None:
        if 0 <= row < len(self._rows.order):
            self.setCurrentIndex(self._rows.index(row, NUMBER))
            self.chosen.emit(self._rows.hand_at(row))

    def step(self, rows: int) -> None:
        self.choose(max(0, self.currentIndex().row() + rows))

    def _sort(self) -> None:
        self.show_hands(self._rows.hands)
        self.scrollToTop()
