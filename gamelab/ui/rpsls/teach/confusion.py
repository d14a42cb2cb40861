"""The confusion matrix: what was shown, against what the network read. A cell opens its samples."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.rpsls.pictures import ARROWS, draw_icon
from gamelab.ui.widgets.controls import ENTER, set_tip
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.vision.pictures import LABELS

NAMES_WIDTH = 92
COUNT = len(LABELS)


class ConfusionView(QWidget):
    opened = Signal(str, str)
    """A cell's label, and what its samples were read as."""

    def __init__(self) -> None:
        super().__init__()
        self.counts: Sequence[Sequence[int]] = ()
        self._can_open = False
        self._chosen = (0, 0)
        self.setAccessibleName("Confusion matrix")
        set_tip(self, "A row is a gesture's kept-back samples. Click a cell to see them.")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(260, 112)

    def sizeHint(self) -> QSize:
        return QSize(340, 150)

    def show_counts(self, counts: Sequence[Sequence[int]], can_open: bool) -> None:
        self.counts, self._can_open = counts, can_open and bool(counts)
        self.setAccessibleDescription(
            ", ".join(
                f"{shown} read as {read} {count} times"
                for shown, line in zip(LABELS, counts, strict=False)
                for read, count in zip(LABELS, line, strict=True)
                if count
            )
        )
        self.update()

    def cell(self, shown: int, read: int) -> QRectF:
        width, height = (self.width() - NAMES_WIDTH) / COUNT, self.height() / (COUNT + 1)
        return QRectF(NAMES_WIDTH + read * width, (shown + 1) * height, width - 2, height - 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_over = self._full_cell_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._open(self._full_cell_at(event.position()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self._open(self._full_cell_at(self.cell(*self._chosen).center()))
        elif step := ARROWS.get(Qt.Key(event.key())):
            self._chosen = (self._chosen[0] + step[1]) % COUNT, (self._chosen[1] + step[0]) % COUNT
            self.update()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.height() / (COUNT + 1)
        icon = QRectF(0, 0, min(height - 3, 18), min(height - 3, 18))
        with painting(self) as painter:
            draw_text(painter, QRectF(0, 0, NAMES_WIDTH, height), "Read as →", 11, "muted", LEFT)
            for n, label in enumerate(LABELS):
                middle = self.cell(n, n).center()
                for place in (QPointF(middle.x(), height / 2), QPointF(11, middle.y())):
                    icon.moveCenter(place)
                    draw_icon(painter, icon, label)
                name = QRectF(28, self.cell(n, n).top(), NAMES_WIDTH - 28, height - 2)
                draw_text(painter, name, label.capitalize(), 12, align=LEFT)
                self._draw_line(painter, n)
            if self.hasFocus():
                draw_box(painter, self.cell(*self._chosen), None, 4, "accent", 2)

    def _draw_line(self, painter: QPainter, shown: int) -> None:
        line = self.counts[shown] if self.counts else [0] * COUNT
        for read, count in enumerate(line):
            cell = self.cell(shown, read)
            if count:
                # Not green: a full diagonal of a few samples is no verdict.
                ink = theme.colour(
                    "accent" if read == shown else "bad", 0.2 + 0.3 * count / sum(line)
                )
                draw_box(painter, cell, ink, 4)
                draw_text(painter, cell, str(count), 12, bold=read == shown)
            else:
                draw_box(painter, cell, "window", 4)

    def _full_cell_at(self, point: QPointF) -> tuple[int, int] | None:
        for shown, line in enumerate(self.counts if self._can_open else ()):
            for read, count in enumerate(line):
                if count and self.cell(shown, read).contains(point):
                    return shown, read
        return None

    def _open(self, cell: tuple[int, int] | None) -> None:
        if cell:
            self.opened.emit(LABELS[cell[0]], LABELS[cell[1]])
