"""Text whose length is not known until it is drawn."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gamelab.ui import theme
from gamelab.ui.widgets.painting import LEFT, draw_text


def draw_paragraph(
    painter: QPainter,
    box: QRectF,
    text: str,
    size: float,
    ink: str = "text",
    align: Qt.AlignmentFlag = LEFT,
    bold: bool = False,
) -> None:
    """Wrapped text, at the largest size up to `size` at which all of it fits."""

    def overflows(size: float) -> bool:
        needed = QFontMetricsF(theme.font(size, bold)).boundingRect(
            box, Qt.TextFlag.TextWordWrap, text
        )
        return needed.height() > box.height() or needed.width() > box.width()

    while size > 8 and overflows(size):
        size -= 1
    draw_text(painter, box, text, size, ink, align, bold, wrap=True)
