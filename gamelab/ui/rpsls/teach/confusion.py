"""The confusion matrix: what was shown, against what the network read. A cell opens its samples."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Signal
from PySide6.QtGui import QPainter

from gamelab.ui import theme
from gamelab.ui.rpsls.pictures import draw_icon
from gamelab.ui.widgets.cells import Cells
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text
from gamelab.vision.pictures import LABELS, seen_as, title, word
from gamelab.words import counted

NAMES_WIDTH, ICONS_HEIGHT = 116, 20
LOWEST_TEXT = 9
"""Lower rows than this have no room for words. Their tooltips say it all."""


class ConfusionView(Cells):
    """A row for each gesture that was shown, and a column for each answer."""

    opened = Signal(str, str)
    """Carries a cell's label, and what its samples were read as."""

    def __init__(self) -> None:
        super().__init__("Confusion matrix", len(LABELS), len(LABELS), gap=2)
        self.labels: Sequence[str] = LABELS
        self.counts: Sequence[Sequence[int]] = ()
        self._can_open = False
        self.setContentsMargins(NAMES_WIDTH, ICONS_HEIGHT, 0, 0)
        self.setMinimumSize(260, 112)
        self.pressed.connect(self._open)

    def sizeHint(self) -> QSize:
        return QSize(340, 150)

    def show_counts(
        self, labels: Sequence[str], counts: Sequence[Sequence[int]] = (), can_open: bool = False
    ) -> None:
        """With no counts it shows an empty grid. With some, it leaves out the unused labels."""
        used = [n for n, row in enumerate(counts) if any(row) or any(each[n] for each in counts)]
        self.labels = [labels[n] for n in used] or labels
        self.counts = [[counts[shown][read] for read in used] for shown in used]
        if len(self.labels) != self.rows:
            self.rows = self.columns = len(self.labels)
            self.current, self.hovered = 0, None
        self._can_open = can_open
        cells = map(self.describe, range(self.rows * self.columns))
        self.setAccessibleDescription(", ".join(filter(None, cells)))
        self.update()

    def describe(self, cell: int) -> str:
        shown, read = (self.labels[number] for number in divmod(cell, self.columns))
        if not (count := self._count(cell)):
            return ""
        return f"{counted(count, 'sample')} of {word(shown)} read as {seen_as(read)}"

    def draw_cell(self, painter: QPainter, cell: int, box: QRectF) -> None:
        shown, read = divmod(cell, self.columns)
        if count := self._count(cell):
            # Not green: a full diagonal of a few samples is no verdict.
            ink, share = "accent" if read == shown else "bad", count / sum(self.counts[shown])
            draw_box(painter, box, theme.colour(ink, 0.2 + 0.3 * share), 4)
            if box.height() >= LOWEST_TEXT:
                draw_text(painter, box, str(count), min(box.height(), 12), bold=read == shown)
        else:
            draw_box(painter, box, "window", 4)

    def draw_margins(self, painter: QPainter) -> None:
        draw_text(painter, QRectF(0, 0, NAMES_WIDTH, ICONS_HEIGHT), "Read as →", 11, "muted", LEFT)
        height = self.box(0).height()
        for number, label in enumerate(self.labels if height >= LOWEST_TEXT else ()):
            diagonal = self.box(number * self.columns + number)
            icon, middle = QRectF(0, 0, *[min(height - 1, 17)] * 2), diagonal.center()
            for place in (QPointF(middle.x(), ICONS_HEIGHT / 2), QPointF(11, middle.y())):
                icon.moveCenter(place)
                draw_icon(painter, icon, label)
            name = QRectF(28, diagonal.top(), NAMES_WIDTH - 28, diagonal.height())
            draw_text(painter, name, title(label), min(height, 12), align=LEFT)

    def _count(self, cell: int) -> int:
        shown, read = divmod(cell, self.columns)
        return self.counts[shown][read] if self.counts else 0

    def _open(self, cell: int) -> None:
        if self._can_open and self._count(cell):
            self.opened.emit(*(self.labels[number] for number in divmod(cell, self.columns)))
