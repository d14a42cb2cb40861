"""Which pixels decided the answer, and what the chosen feature map had to do with it."""

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab.ui import theme
from gamelab.ui.rpsls.inside.colours import AGAINST, FOR, signed_image
from gamelab.ui.rpsls.inside.layers_view import TITLE, MapChoice
from gamelab.ui.rpsls.inside.words import about_detector, headline
from gamelab.ui.widgets.painting import LEFT, draw_box, draw_text, painting
from gamelab.vision.cnn.inside import Inside, field_of_view, filter_picture
from gamelab.vision.cnn.network import Network
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import SIDE, Pictures, seen_as

FILTER, BELOW = 75, 180
"""The side of the filter's picture, and the height of all that is under the hand's."""
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


class AnswerView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[Network, Pictures, Inside] | None = None
        self._choice = MapChoice()
        self.sign = 0
        """1 shows only the pixels that speak for the label, and -1 only those against."""
        self.setAccessibleName("Which pixels decided")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(220, 340)

    def sizeHint(self) -> QSize:
        return QSize(280, 340)

    def show_inside(self, network: Network, picture: Pictures, inside: Inside) -> None:
        self._shown = network, picture, inside
        self.update()

    def show_choice(self, choice: MapChoice) -> None:
        self._choice = choice
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.setRenderHints(painter.renderHints(), False)
            painter.fillRect(self.rect(), theme.colour("panel"))
            if self._shown:
                network, picture, inside = self._shown
                side = min(self.width(), self.height() - BELOW)
                box = QRectF(0, TITLE, side, side)
                self._draw_pixels(painter, box, picture, inside)
                self._draw_chosen_map(painter, box, network, inside)

    def _draw_pixels(
        self, painter: QPainter, box: QRectF, picture: Pictures, inside: Inside
    ) -> None:
        label = seen_as(inside.label)
        title = headline(inside)
        draw_text(painter, QRectF(0, 0, self.width(), TITLE), title, 12, align=LEFT, bold=True)
        pixels = np.where(inside.pixels * self.sign >= 0, inside.pixels, 0)
        # Neighbours often cancel, as the two sides of a stroke do. What is left is what counts.
        pixels = np.asarray(cv2.GaussianBlur(pixels, (3, 3), 0))
        painter.drawImage(box, signed_image(pixels, picture))
        for place, (ink, words) in enumerate(((FOR, f"For {label}"), (AGAINST, "Against"))):
            key = QRectF(place * box.width() / 2, box.bottom() + 9, 10, 10)
            draw_box(painter, key, ink, 0)
            draw_text(
                painter, key.adjusted(16, -4, box.width() / 2 - 14, 4), words, 12, "muted", LEFT
            )

    def _draw_chosen_map(
        self, painter: QPainter, box: QRectF, network: Network, inside: Inside
    ) -> None:
        layer, number, cell = self._choice
        values = inside.maps[layer][number]
        row, column = cell or divmod(int(values.argmax()), len(values))
        top, left, side = (
            box.width() / SIDE * n for n in field_of_view(network, layer, row, column)
        )
        if cell or values.any():
            field = QRectF(box.left() + left, box.top() + top, side, side)
            draw_box(painter, field, None, 0, theme.DARK.good, 2)
        line = QRectF(0, box.bottom() + 32, self.width(), TITLE)
        title = f"Step {layer + 1}, detector {number + 1}"
        draw_text(painter, line, title, 12, align=LEFT, bold=True)
        weights = QRectF(0, line.bottom(), FILTER, FILTER)
        painter.drawImage(weights, signed_image(filter_picture(network, layer, number)))
        caption = QRectF(0, weights.bottom() + 2, FILTER, 16)
        draw_text(painter, caption, "Its pattern", 11, "muted")
        about = about_detector(inside, layer, number, cell)
        words = QRectF(FILTER + 10, line.bottom(), self.width() - FILTER - 10, BELOW)
        draw_text(painter, words, about, 12, "muted", TOP_LEFT, wrap=True)
