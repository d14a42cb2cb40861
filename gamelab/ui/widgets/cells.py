"""A grid of drawn cells that works by mouse and by keyboard, and the colours of a heat map."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.painting import draw_box, painting

_ARROWS = {
    Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1), Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}  # fmt: skip


class Cells(QWidget):
    """Cells are numbered row by row. A subclass draws and describes them."""

    pressed = Signal(int)
    dragged = Signal(int)
    released = Signal()
    pointed = Signal(int)
    """Carries the current cell, when a press, an arrow key or a right click has moved it."""
    hover_moved = Signal()

    def __init__(self, name: str, rows: int, columns: int, gap: float = 3) -> None:
        super().__init__()
        self.rows, self.columns, self._gap = rows, columns, gap
        self.current = 0
        self.hovered: int | None = None
        self._dragging = False
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        raise NotImplementedError

    def describe(self, cell: int) -> str:
        """A cell in words, for its tooltip and for screen readers. Empty if it holds nothing."""
        raise NotImplementedError

    def draw_margins(self, painter: QPainter) -> None:
        """Draw titles in the widget's contents margins, if it has any."""

    def box(self, cell: int) -> QRectF:
        row, column = divmod(cell, self.columns)
        area = self.contentsRect()
        width, height = area.width() / self.columns, area.height() / self.rows
        left, top = round(column * width), round(row * height)
        whole = QRectF(
            left, top, round((column + 1) * width) - left, round((row + 1) * height) - top
        )
        whole.translate(area.topLeft())
        return whole.adjusted(self._gap / 2, self._gap / 2, -self._gap / 2, -self._gap / 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            self.draw_margins(painter)
            for cell in range(self.rows * self.columns):
                if event.region().intersects((box := self.box(cell)).toAlignedRect()):
                    self.draw_cell(painter, cell, box)
            for marked in (self.hovered, self.current if self.hasFocus() else None):
                if marked is not None and self.describe(marked):
                    draw_box(painter, self.box(marked).adjusted(1, 1, -1, -1), None, 4, "accent", 2)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            cell = self.cell_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if cell is None else self.describe(cell), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (cell := self.cell_at(event.position())) is not None:
            self._point(cell)
            self._dragging = event.button() == Qt.MouseButton.LeftButton
            if self._dragging:
                self.pressed.emit(cell)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        cell = self.cell_at(event.position())
        self._hover(cell)
        if self._dragging and cell is not None and cell != self.current:
            # A quick drag reports few positions, so take in the cells between.
            start, end = self.box(self.current).center(), self.box(cell).center()
            apart = zip(divmod(cell, self.columns), divmod(self.current, self.columns), strict=True)
            steps = max(abs(here - there) for here, there in apart)
            self._point(cell)
            for step in range(1, steps + 1):
                self.dragged.emit(self.cell_at(start + (end - start) * (step / steps)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._dragging = False
        self.released.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if not self.rows:
            super().keyPressEvent(event)
        elif key in _ARROWS:
            (row, column), (down, across) = divmod(self.current, self.columns), _ARROWS[key]
            self._point((row + down) % self.rows * self.columns + (column + across) % self.columns)
            self.update()
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.pressed.emit(self.current)
            self.released.emit()
        else:
            super().keyPressEvent(event)

    def cell_at(self, point: QPointF) -> int | None:
        area = self.contentsRect()
        row = int((point.y() - area.top()) * self.rows // max(area.height(), 1))
        column = int((point.x() - area.left()) * self.columns // max(area.width(), 1))
        inside = 0 <= row < self.rows and 0 <= column < self.columns
        return row * self.columns + column if inside else None

    def _point(self, cell: int) -> None:
        self.current = cell
        self.setAccessibleDescription(self.describe(cell))
        self.pointed.emit(cell)

    def _hover(self, cell: int | None) -> None:
        for changed in {self.hovered, cell}:
            if changed is not None and cell != self.hovered:
                self.update(self.box(changed).toAlignedRect())
        moved, self.hovered = cell != self.hovered, cell
        if moved:
            self.hover_moved.emit()


def heat(value: float, middle: float, spread: float) -> QColor:
    """Greener above `middle` and redder below, at full strength `spread` away from it."""
    strength = min(1.0, abs(value - middle) / max(spread, 0.05)) ** 0.7
    return theme.colour("good" if value > middle else "bad", 0.55 * strength)
