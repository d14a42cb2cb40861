"""A ladder as a list, with its top rung at the top."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from gamelab.monkeystud.table.ladder import Career, Rung
from gamelab.ui import theme
from gamelab.ui.monkeystud.felt.faces import draw_face
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text

Index = QModelIndex | QPersistentModelIndex

_LINE, _FACE = 48, 40


class RungList(QListWidget):
    picked = Signal()
    """Fires only when the user picks."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The ladder")
        self.setItemDelegate(_RungPainter(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.rungs: list[Rung] = []
        self.career = Career([])
        self.next_rung: Rung | None = None
        self.currentRowChanged.connect(self.picked)
        self.itemClicked.connect(self.picked)

    @property
    def rung(self) -> Rung:
        return self.rungs[self.currentRow()]

    def show_ladder(self, ladder: Sequence[Rung], career: Career) -> None:
        """List a ladder's rungs, and pick the one that the player should play next."""
        self.blockSignals(True)
        self.clear()
        self.rungs, self.career = list(reversed(ladder)), career
        self.next_rung = career.next_rung(ladder)
        for rung in self.rungs:
            item = QListWidgetItem(f"{rung.name}. {rung.style} {career.standing(rung)}", self)
            item.setSizeHint(QSize(120, 2 * _LINE if rung.bots[1:] else _LINE))
        self.setCurrentRow(self.rungs.index(self.next_rung))
        self.blockSignals(False)


class _RungPainter(QStyledItemDelegate):
    def __init__(self, rungs: RungList) -> None:
        super().__init__(rungs)
        self._list = rungs

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rung, state = self._list.rungs[index.row()], option.state
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        box = QRectF(option.rect).adjusted(1, 1, -1, -1)
        picked = state & QStyle.StateFlag.State_Selected
        if picked or state & QStyle.StateFlag.State_MouseOver:
            width = 2 if state & QStyle.StateFlag.State_HasFocus else 1
            draw_box(painter, box, "raised", 10, "accent" if picked else None, width)
        face = QRectF(box.left() + 4, box.bottom() - _FACE - 3, _FACE, _FACE)
        if len(rung.bots) > 1:
            face.translate(4, -3)
        for place, bot in enumerate(rung.bots):
            draw_face(painter, face.translated(place * (_FACE - 2), 0), bot)
        left = box.left() + 8 if len(rung.bots) > 1 else face.right() + 8
        line = QRectF(left, box.top() + 5, box.right() - left - 8, 18)
        draw_text(painter, line, rung.name, 13 if rung.tables[1:] else 14, align=LEFT, bold=True)
        draw_text(painter, line.translated(0, 18), rung.style, 11, "muted", LEFT)
        self._draw_standing(painter, line, rung)
        painter.restore()

    def _draw_standing(self, painter: QPainter, line: QRectF, rung: Rung) -> None:
        career = self._list.career
        if career.has_won(rung):
            tick = QRectF(line.right() - 14, line.top() + 2, 14, 14)
            theme.icon("fa6s.circle-check", "good").paint(painter, tick.toRect())
            line = line.adjusted(0, 0, -19, 0)
        elif rung == self._list.next_rung:
            tag = QRectF(line.right() - 42, line.top() + 1, 42, 16)
            draw_box(painter, tag, "accent", 8)
            draw_text(painter, tag, "Next", 11, "on_accent", bold=True)
            line = line.adjusted(0, 0, -47, 0)
        if match := career.match_under_way(rung):
            draw_text(painter, line, f"{match.won}–{match.lost}", 12, "accent", RIGHT, bold=True)
