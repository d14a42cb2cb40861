"""Labelled bars: odds, confidence, shares."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting


class Bar(NamedTuple):
    label: str
    fraction: float
    figure: str = ""
    """Shown at the right; by default the fraction as a whole percentage."""
    ink: str = "accent"
    strong: bool = False

    @property
    def shown(self) -> str:
        return self.figure or f"{self.fraction:.0%}"


class Bars(QWidget):
    """Shows one bar a line or, with no bars, a `hint` that says how to get some."""

    def __init__(self, name: str, hint: str = "", line_height: int = 22) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.bars: Sequence[Bar] = ()
        self._hint = hint
        self._line_height = line_height

    def show_bars(self, bars: Sequence[Bar]) -> None:
        resized = len(bars) != len(self.bars)
        self.bars = bars
        self.setAccessibleDescription(", ".join(f"{bar.label} {bar.shown}" for bar in bars))
        if resized:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(220, self._line_height * (len(self.bars) or 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(120, 16 * (len(self.bars) or 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            if not self.bars:
                draw_text(painter, QRectF(self.rect()), self._hint, ink="muted", wrap=True)
                return
            measure = QFontMetrics(theme.font(12, bold=True)).horizontalAdvance
            left = min(max(measure(bar.label) for bar in self.bars) + 8, self.width() // 2)
            right = max(measure("100%"), *(measure(bar.shown) for bar in self.bars)) + 8
            height = min(self._line_height, self.height() / len(self.bars))
            for number, bar in enumerate(self.bars):
                line = QRectF(0, number * height, self.width(), height)
                words = QRectF(0, line.top(), left, height)
                draw_text(painter, words, bar.label, 12, align=LEFT, bold=bar.strong)
                draw_text(painter, line, bar.shown, 12, align=RIGHT, bold=bar.strong)
                track = QRectF(left, line.center().y() - 4, self.width() - left - right, 8)
                draw_box(painter, track, "raised", 4)
                if bar.fraction > 0:
                    track.setWidth(max(2, track.width() * min(bar.fraction, 1)))
                    draw_box(painter, track, bar.ink, 4)
