"""A sortable list of flops, alone or in groups, each with its equity as a bar."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from gamelab import cards
from gamelab.holdem import report
from gamelab.ui import theme
from gamelab.ui.holdem.deck import draw_card_name
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.cards import EDGE, FACE, suit_colour
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text

if TYPE_CHECKING:
    from gamelab.holdem.engine.flops import Flop
    from gamelab.holdem.engine.textures import Group

FLOP, CHANCE, EQUITY = range(3)
"""The columns. Each holds a number, so that Qt sorts them without calling Python."""
_NUMBER, _NAME = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole
_IS_FLOP = Qt.ItemDataRole.UserRole

Index = QModelIndex | QPersistentModelIndex


class FlopList(QTreeWidget):
    picked = Signal(str)

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("Every flop")
        self.setHeaderLabels(["Flop", "Comes", "Equity"])
        self.setUniformRowHeights(True)
        self.setIndentation(16)
        self.setExpandsOnDoubleClick(False)
        self._rows = _Rows(self, settings)
        self.setItemDelegate(self._rows)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setSectionsMovable(False)
        self.setColumnWidth(FLOP, 160)
        self.setColumnWidth(CHANCE, 76)
        self.sortByColumn(FLOP, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        self.itemClicked.connect(self._pick)
        self.itemActivated.connect(self._pick)
        self.itemExpanded.connect(self._fill)
        self._groups: Sequence[Group] = ()

    def scale_to(self, whole: Group) -> None:
        self._rows.overall = whole.equity
        self._rows.spread = max(0.01, *(abs(flop.equity - whole.equity) for flop in whole.flops))

    def show_flops(self, flops: Sequence[Flop]) -> None:
        self._show(_flop_items(flops), grouped=False)

    def show_groups(self, groups: Sequence[Group]) -> None:
        self._groups = groups
        items = [_item(at, each.name, each.chance, each.equity) for at, each in enumerate(groups)]
        for item in items:
            item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self._show(items, grouped=True)

    def _show(self, items: list[QTreeWidgetItem], grouped: bool) -> None:
        self.clear()
        self.setRootIsDecorated(grouped)
        self.addTopLevelItems(items)

    def _fill(self, group: QTreeWidgetItem) -> None:
        if not group.childCount():
            group.addChildren(_flop_items(self._groups[group.data(FLOP, _NUMBER)].flops))

    def _pick(self, item: QTreeWidgetItem) -> None:
        if item.data(FLOP, _IS_FLOP):
            self.picked.emit(item.data(FLOP, _NAME))
        else:
            item.setExpanded(not item.isExpanded())


def _flop_items(flops: Sequence[Flop]) -> list[QTreeWidgetItem]:
    items = [
        _item(at, cards.names(flop.cards, " "), flop.chance, flop.equity)
        for at, flop in enumerate(flops)
    ]
    for item in items:
        item.setData(FLOP, _IS_FLOP, True)
    return items


def _item(place: int, name: str, chance: float, equity: float) -> QTreeWidgetItem:
    item = QTreeWidgetItem()
    item.setData(FLOP, _NAME, name)
    for column, number in enumerate((place, chance, equity)):
        item.setData(column, _NUMBER, number)
    return item


class _Rows(QStyledItemDelegate):
    def __init__(self, view: FlopList, settings: Settings) -> None:
        super().__init__(view)
        self._settings = settings
        self.overall, self.spread = 0.5, 0.5

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 25)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box, number = QRectF(option.rect), index.data(_NUMBER)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("raised"))
        if index.column() == EQUITY:
            self._draw_equity(painter, box, number)
        elif index.column() == CHANCE:
            draw_text(
                painter, box.adjusted(0, 0, -14, 0), report.percent(number), 12, "muted", RIGHT
            )
        elif index.data(_IS_FLOP):
            for place, card in enumerate(cards.read_cards(index.data(_NAME))):
                face = QRectF(box.left() + 3 + 38 * place, box.top() + 2, 35, box.height() - 4)
                draw_box(painter, face, FACE, 4, EDGE)
                ink = suit_colour(cards.name(card)[1], self._settings.four_colours)
                draw_card_name(painter, face, card, 12, ink)
        else:
            draw_text(
                painter, box.adjusted(3, 0, 0, 0), index.data(_NAME), 12, align=LEFT, bold=True
            )
        painter.restore()

    def _draw_equity(self, painter: QPainter, box: QRectF, equity: float) -> None:
        """The bar runs from the equity over all flops: on their own, they would all look alike."""
        draw_text(painter, box.adjusted(0, 0, -4, 0), report.percent(equity), 12, align=RIGHT)
        reach = (box.width() - 66) / 2
        middle, top = box.left() + 4 + reach, box.center().y()
        bar = QRectF(middle, top - 5, reach * (equity - self.overall) / self.spread, 10)
        draw_box(painter, bar.normalized(), "good" if equity > self.overall else "bad", 2)
        painter.fillRect(QRectF(middle - 0.5, box.top(), 1, box.height()), theme.colour("muted"))
