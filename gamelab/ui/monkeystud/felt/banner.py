"""Words in the middle of the felt."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gamelab.ui import theme
from gamelab.ui.monkeystud.felt.faces import draw_face
from gamelab.ui.monkeystud.felt.pieces import CHALK, GOLD
from gamelab.ui.widgets.painting import draw_box, draw_text

WIDTH, MARGIN, GAP, PORTRAIT = 450, 14, 7, 150


class Banner(NamedTuple):
    title: str = ""
    detail: str = ""
    footnote: str = ""
    portrait: str | None = None
    """The bot whose face goes above the title."""


def draw_banner(painter: QPainter, middle: QPointF, banner: Banner) -> None:
    styles = ((26, GOLD, True), (15, CHALK, False), (14, "#9fe0c4", True))
    lines = [(text, *style) for text, style in zip(banner[:3], styles, strict=True) if text]
    if not lines:
        return
    heights = [_height(text, size, bold) for text, size, _, bold in lines]
    above = 0 if banner.portrait is None else PORTRAIT / 2
    box = QRectF(0, 0, WIDTH, above + sum(heights) + GAP * (len(lines) - 1) + 2 * MARGIN)
    box.moveCenter(middle + QPointF(0, above / 2))
    draw_box(painter, box, theme.colour("#08231e", 0.94), 18, theme.colour(GOLD, 0.55))
    if banner.portrait is not None:
        face = QRectF(middle.x() - above, box.top() - above, PORTRAIT, PORTRAIT)
        draw_face(painter, face, banner.portrait)
        draw_box(painter, face, None, above, GOLD, 3)
    top = box.top() + above + MARGIN
    for (text, size, ink, bold), height in zip(lines, heights, strict=True):
        line = QRectF(box.left() + MARGIN, top, WIDTH - 2 * MARGIN, height)
        draw_text(painter, line, text, size, ink, bold=bold, wrap=True)
        top += height + GAP


def _height(text: str, size: int, bold: bool) -> float:
    room, metrics = QRectF(0, 0, WIDTH - 2 * MARGIN, 0), QFontMetricsF(theme.font(size, bold))
    return metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()
