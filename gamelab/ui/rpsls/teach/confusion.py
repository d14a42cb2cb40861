"""The confusion matrix: what was shown, against what the network read."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.rpsls.pictures import draw_icon
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.vision.pictures import LABELS

NAMES_WIDTH = 92


class ConfusionView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.counts: Sequence[Sequence[int]] = ()
        self.setAccessibleName("Confusion matrix")
        self.setMinimumSize(260, 112)

    def sizeHint(self) -> QSize:
        return QSize(340, 170)

    def show_counts(self, counts: Sequence[Sequence[int]]) -> None:
        self.counts = counts
        self.setAccessibleDescription(
            ", ".join(
                f"{shown} read as {read} {count} times"
                for shown, line in zip(LABELS, counts, strict=False)
                for read, count in zip(LABELS, line, strict=True)
                if count
            )
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height = (self.width() - NAMES_WIDTH) / len(LABELS), self.height() / 7
        icon = min(height - 3, 18)
        with painting(self) as painter:
            draw_text(painter, QRectF(0, 0, NAMES_WIDTH, height), "Read as →", 11, "muted", LEFT)
            for n, label in enumerate(LABELS):
                left, top = NAMES_WIDTH + n * width, (n + 1) * height
                draw_icon(
                    painter,
                    QRectF(left + (width - icon) / 2, (height - icon) / 2, icon, icon),
                    label,
                )
                draw_icon(painter, QRectF(2, top + (height - icon) / 2, icon, icon), label)
                name = QRectF(icon + 10, top, NAMES_WIDTH, height)
                draw_text(painter, name, label.capitalize(), 12, align=LEFT)
                line = self.counts[n] if self.counts else [0] * len(LABELS)
                for m, count in enumerate(line):
                    cell = QRectF(NAMES_WIDTH + m * width, top, width - 2, height - 2)
                    if count:
                        strength = 0.2 + 0.3 * count / sum(line)
                        draw_box(
                            painter, cell, theme.colour("good" if m == n else "bad", strength), 4
                        )
                        draw_text(painter, cell, str(count), 12, bold=m == n)
                    else:
                        draw_box(painter, cell, "window", 4)
