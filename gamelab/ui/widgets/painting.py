"""The few strokes that every drawn widget needs."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPen

from gamelab.ui import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter

Ink = str | QColor
"""A name from `theme.Colours`, a colour code, or a colour."""


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    """A smooth painter that always ends: one left open by an error would crash Qt."""
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    try:
        yield painter
    finally:
        painter.end()


def draw_box(
    painter: QPainter,
    box: QRectF,
    fill: Ink | None,
    radius: float = 6,
    outline: Ink | None = None,
    width: float = 1,
) -> None:
    painter.setPen(Qt.PenStyle.NoPen if outline is None else QPen(_colour(outline), width))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else _colour(fill))
    painter.drawRoundedRect(box, radius, radius)


def draw_text(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float = 13,
    ink: Ink = "text",
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = False,
    wrap: bool = False,
) -> None:
    """Plain text that wraps, or else ends in … where it does not fit."""
    painter.setFont(theme.font(size, bold))
    painter.setPen(_colour(ink))
    if wrap:
        painter.drawText(box, align | Qt.TextFlag.TextWordWrap, text)
    else:
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideRight, int(box.width()) + 1
        )
        painter.drawText(box, align | Qt.TextFlag.TextDontClip, shown)


def _colour(ink: Ink) -> QColor:
    return theme.colour(ink) if isinstance(ink, str) else ink
