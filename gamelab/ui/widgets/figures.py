"""A table of figures, any of which can also be drawn as a bar."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

Index = QModelIndex | QPersistentModelIndex
HEADER_HEIGHT, LOWEST_ROW, TALLEST_BAR = 22, 16, 24


class Figure(NamedTuple):
    text: str
    share: float | None = None
    """With this, the cell is a bar that is filled so far, from 0 to 1."""
    ink: str = ""
    """The colour of the bar, or of the text where there is no bar."""
    strong: bool = False
    interval: tuple[float, float] | None = None
    """The ends of an error bar, on the scale of `share`."""


class Column(NamedTuple):
    title: str
    ink: str = "muted"
    is_words: bool = False
    """Words are set to the left, and figures to the right."""
    fits_text: bool = False
    """Whether it is only as wide as its text. The other columns share what is left."""


class FigureTable(QTableView):
    """With no rows it shows a `hint` that says how to get some."""

    def __init__(self, name: str, hint: str = "", row_height: int = 23) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.rows: Sequence[Sequence[Figure]] = ()
        self.hint, self._row_height = hint, row_height
        self._model = _Model(self)
        self.setAccessibleName(name)
        self.setHorizontalHeader(_Header(self))
        self.setModel(self._model)
        self.setItemDelegate(_BarDelegate(self))
        self.setShowGrid(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTableView { border: none; background: transparent; padding: 0 }")
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(LOWEST_ROW)

    @property
    def text_size(self) -> int:
        return 9 if len(self.columns) > 8 else 12

    def sizeHint(self) -> QSize:
        return QSize(400, HEADER_HEIGHT + self._row_height * len(self.rows))

    def minimumSizeHint(self) -> QSize:
        return QSize(400, HEADER_HEIGHT + LOWEST_ROW * len(self.rows))

    def show_rows(self, columns: Sequence[Column], rows: Sequence[Sequence[Figure]]) -> None:
        if (len(columns), len(rows)) == (len(self.columns), len(self.rows)):
            self.columns, self.rows = columns, rows
        else:
            self._model.beginResetModel()
            self.columns, self.rows = columns, rows
            self._model.endResetModel()
            self.updateGeometry()
        texts = ([figure.text for figure in row if figure.text] for row in rows)
        spoken = "; ".join(f"{first}: {', '.join(rest)}" for first, *rest in filter(None, texts))
        self.setAccessibleDescription(spoken or self.hint)
        self._fit()
        self.horizontalHeader().viewport().update()
        self.viewport().update()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.rows:
            with painting(self.viewport()) as painter:
                box = QRectF(self.viewport().rect()).adjusted(40, 0, -40, 0)
                draw_text(painter, box, self.hint, ink="muted", wrap=True)

    def _fit(self) -> None:
        """Fill the widget, since it never scrolls."""
        if not self.rows:
            return
        measure = QFontMetrics(theme.font(self.text_size, bold=True)).horizontalAdvance
        fitted = {}
        for place, column in enumerate(self.columns):
            if column.fits_text:
                texts = [column.title, *(row[place].text for row in self.rows)]
                fitted[place] = min(max(map(measure, texts)) + 14, self.width() // 3)
        spare, sharing = self.width() - sum(fitted.values()), len(self.columns) - len(fitted)
        for place in range(len(self.columns)):
            self.setColumnWidth(place, fitted.get(place, spare // max(sharing, 1)))
        room = (self.height() - HEADER_HEIGHT) // len(self.rows)
        self.verticalHeader().setDefaultSectionSize(min(room, round(1.5 * self._row_height)))


class _Model(QAbstractTableModel):
    def __init__(self, table: FigureTable) -> None:
        super().__init__(table)
        self._table = table

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._table.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._table.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        is_text = role == Qt.ItemDataRole.DisplayRole
        return self._table.rows[index.row()][index.column()].text if is_text else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._table.columns[section].title if is_title else None


class _Header(QHeaderView):
    """Painted here, because the style sheet would give every title the same colour."""

    def __init__(self, table: FigureTable) -> None:
        super().__init__(Qt.Orientation.Horizontal, table)
        self._table = table
        self.setFixedHeight(HEADER_HEIGHT)
        self.setMinimumSectionSize(1)  # Or a narrow column would push the last one out of view.
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        column, box = self._table.columns[section], QRectF(rect).adjusted(2, 0, -4, 0)
        align, is_named = LEFT if column.is_words else RIGHT, column.ink != "muted"
        draw_text(painter, box, column.title, self._table.text_size, column.ink, align, is_named)


class _BarDelegate(QStyledItemDelegate):
    def __init__(self, table: FigureTable) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        table, column = self._table, index.column()
        figure, box = table.rows[index.row()][column], QRectF(option.rect).adjusted(2, 1, 0, -1)
        ink = figure.ink or "text"
        if figure.share is not None:
            _draw_bar(painter, box, figure.share, figure)
            ink = "text" if figure.share > 0 else "muted"
        align = LEFT if table.columns[column].is_words else RIGHT
        words = box.adjusted(0, 0, -4, 0)
        draw_text(painter, words, figure.text, table.text_size, ink, align, figure.strong)


def _draw_bar(painter: QPainter, cell: QRectF, share: float, figure: Figure) -> None:
    spare = max(0, cell.height() - TALLEST_BAR) / 2
    track = cell.adjusted(0, spare, 0, -spare)
    painter.fillRect(track, theme.colour("raised", 0.5))
    filled = track.adjusted(0, 0, -round(track.width() * (1 - share)), 0)
    painter.fillRect(filled, theme.colour(figure.ink or "accent", 0.7 if figure.strong else 0.45))
    if figure.interval:
        low, high = (track.left() + end * track.width() for end in figure.interval)
        middle = track.center().y()
        draw_box(painter, QRectF(low, middle - 0.5, high - low, 1), "text", 0)
        for end in (low, high):
            draw_box(painter, QRectF(end - 0.5, middle - 4, 1, 8), "text", 0)
