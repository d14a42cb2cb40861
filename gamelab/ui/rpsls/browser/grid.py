"""Any number of samples as tiles. Only those in view are ever loaded."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import (
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from gamelab.rps.teaching.inventory import Inventory, Rows
from gamelab.ui import theme
from gamelab.ui.rpsls.pictures import draw_picture
from gamelab.ui.widgets.painting import draw_box, draw_text, painting
from gamelab.vision.pictures import title, word
from gamelab.vision.samples.store import Stored

TILE, PICTURE = QSize(88, 112), 72
Index = QModelIndex | QPersistentModelIndex


class SampleGrid(QListView):
    chosen = Signal()
    """The selection or the current tile has changed."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__()
        self.inventory, self.rows = inventory, np.empty(0, np.intp)
        self.hint = ""
        self.picture = lru_cache(1000)(lambda sample: self.inventory.store.picture(sample))
        # Qt asks a model about every row as it lays them out, so the model is one of its own.
        self._names = QStringListModel(self)
        self.setModel(self._names)
        self.setItemDelegate(SampleTile(self))
        self.setAccessibleName("Samples")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setSelectionRectVisible(True)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.selectionModel().selectionChanged.connect(self.chosen)
        self.selectionModel().currentChanged.connect(self.chosen)

    @property
    def current(self) -> int | None:
        """The current tile's row in the inventory."""
        place = self.currentIndex().row()
        return int(self.rows[place]) if 0 <= place < len(self.rows) else None

    @property
    def selected(self) -> list[Stored]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        runs = (self.rows[span.top() : span.bottom() + 1] for span in spans)
        return [self.inventory.samples[row] for run in runs for row in run.tolist()]

    def show_rows(self, inventory: Inventory, rows: Rows, keep_place: bool) -> None:
        """Show these rows. With `keep_place`, the selection stays, or moves to whatever took its
        place."""
        selected = set(self.selected) if keep_place else set()
        place = max(self.currentIndex().row(), 0) if keep_place else 0
        scrolled = self.verticalScrollBar().value() if keep_place else 0
        self.selectionModel().reset()
        self.inventory, self.rows = inventory, rows
        self.picture.cache_clear()
        self._names.setStringList(
            [inventory.names[label] for label in inventory.labels[rows].tolist()]
        )
        if not self.select(selected) and len(rows):
            self.setCurrentIndex(self._names.index(min(place, len(rows) - 1)))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        self.chosen.emit()

    def select(self, samples: set[Stored]) -> bool:
        """Select these samples, and return whether any of them is in the grid."""
        everything = self.inventory.samples
        wanted = [everything[row] in samples for row in self.rows.tolist()] if samples else []
        edges = np.flatnonzero(np.diff([False, *wanted, False])).tolist()
        selection, flag = QItemSelection(), QItemSelectionModel.SelectionFlag
        for start, stop in zip(edges[::2], edges[1::2], strict=True):
            selection.select(self._names.index(start), self._names.index(stop - 1))
        if edges:
            if self.current is None:
                self.selectionModel().setCurrentIndex(self._names.index(edges[0]), flag.NoUpdate)
            self.selectionModel().select(selection, flag.ClearAndSelect)
        return bool(edges)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not len(self.rows):
            with painting(self.viewport()) as painter:
                draw_text(painter, QRectF(self.rect()), self.hint, ink="muted", wrap=True)


class SampleTile(QStyledItemDelegate):
    """The picture, the chance that the network gives its label, and any other that it prefers."""

    def __init__(self, grid: SampleGrid) -> None:
        super().__init__(grid)
        self._grid = grid

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return TILE

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        inventory, row = self._grid.inventory, self._grid.rows[index.row()]
        sample, verdict = inventory.samples[row], inventory.verdict(row)
        tile = QRectF(option.rect).adjusted(2, 2, -2, -2)
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        if option.state & QStyle.StateFlag.State_Selected:
            draw_box(painter, tile, theme.colour("accent", 0.2), 8, "accent", 2)
        if option.state & QStyle.StateFlag.State_HasFocus:
            draw_box(painter, tile, None, 8, "text", 2)
        box = QRectF(tile.center().x() - PICTURE / 2, tile.top() + 6, PICTURE, PICTURE)
        draw_picture(painter, box, picture := self._grid.picture(sample))
        if picture is None:
            draw_text(painter, box, "Damaged", 11, "#9aa6bd")
        line = QRectF(tile.left(), box.bottom() + 2, tile.width(), 13)
        is_known = sample.label in inventory.known
        chance = f" {verdict.percents[sample.label]}%" if verdict and is_known else ""
        measure = QFontMetrics(theme.font(11))
        room = int(line.width()) - measure.horizontalAdvance(chance)
        name = measure.elidedText(title(sample.label), Qt.TextElideMode.ElideRight, room)
        draw_text(painter, line, name + chance, 11)
        if not is_known:
            draw_text(painter, line.translated(0, 13), "not taught", 11, "muted")
        elif verdict and verdict.label != sample.label:
            draw_text(painter, line.translated(0, 13), f"reads {word(verdict.label)}", 11, "bad")
