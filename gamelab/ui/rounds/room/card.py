"""A card that is laid over the stage, and a poster that fills one at any size."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.layout import STRETCH, row
from gamelab.ui.widgets.painting import painting
from gamelab.ui.widgets.panels import Panel

WIDTH, HEIGHT = 640, 360
"""Posters are drawn at this size, and scaled."""
AFTER_REVEAL_MS = 1500
"""A round's result is left in view for this long before a card covers it."""


class Card(Panel):
    """Covers the stage until it is closed. Its `buttons` are a row at its foot."""

    def __init__(self, stage: QWidget, name: str, content: QWidget, *buttons: QWidget) -> None:
        self.close_button = Button("", "fa6s.xmark", "quiet", "Close (Esc)", self.hide)
        super().__init__("", (content, 1), row(*buttons, STRETCH, self.close_button, gap=6))
        self.setAccessibleName(name)
        self.setParent(stage)
        self.hide()
        self._stage = stage
        stage.installEventFilter(self)

    def open(self) -> None:
        for other in self._stage.findChildren(Card):
            other.setVisible(other is self)
        self.setGeometry(self._stage.rect())
        self.raise_()

    def eventFilter(self, stage: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(stage, QWidget):
            self.setGeometry(stage.rect())
        return False


class Poster(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._draw: Callable[[QPainter], None] = lambda painter: None

    def show_drawing(self, draw: Callable[[QPainter], None], spoken: str) -> None:
        self._draw = draw
        self.setAccessibleDescription(spoken)
        self.update()

    def picture(self) -> QImage:
        image = QImage(QSize(WIDTH, HEIGHT) * 2.5, QImage.Format.Format_RGB32)
        image.fill(theme.colour("panel"))
        with painting(image) as painter:
            self._paint(painter, QRectF(image.rect()).adjusted(32, 18, -32, -18))
        return image

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            self._paint(painter, QRectF(self.rect()))

    def _paint(self, painter: QPainter, box: QRectF) -> None:
        scale = min(box.width() / WIDTH, box.height() / HEIGHT)
        painter.translate(box.center())
        painter.scale(scale, scale)
        painter.translate(-WIDTH / 2, -HEIGHT / 2)
        self._draw(painter)
