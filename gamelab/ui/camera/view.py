"""The mirrored preview, with the landmarks drawn on it."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.ui import theme
from gamelab.ui.widgets.painting import draw_box, draw_text, painting
from gamelab.vision.camera.pipeline import Sight
from gamelab.vision.opencv import Image
from gamelab.vision.tracking import face, hands

# The same in both themes, since they lie on video.
BACKDROP, BONE, JOINT, FACE_LINE = "#0b0e14", "#5ff0b4", "#ffffff", "#b9c3ff"
RADIUS = 9

Overlay = Callable[[QPainter, QTransform], object]


class CameraView(QWidget):
    dragged = Signal(QPointF)
    """Carries where the mouse is pressed or dragged, in the picture's pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Camera preview")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(160, 120)
        self.overlay: Overlay | None = None
        """A function that paints on top. Its transform maps the picture's pixels to the mirrored
        widget's."""
        self.skeleton_only = False
        self.caption = ""
        self.image: Image | None = None
        self._sight: Sight[Any] | None = None

    def sizeHint(self) -> QSize:
        return QSize(400, 300)

    def show_image(self, image: Image) -> None:
        self.image = image
        self.update()

    def show_sight(self, sight: Sight[Any] | None) -> None:
        """Keep these landmarks to draw with the next picture. Not repainting now halves the
        painting."""
        self._sight = sight

    def set_caption(self, text: str) -> None:
        if text != self.caption:
            self.caption = text
            self.setAccessibleDescription(text)
            self.update()

    def clear(self) -> None:
        self.image = self._sight = None
        self.set_caption("")
        self.update()

    def to_view(self) -> QTransform:
        if self.image is None:
            return QTransform()
        height, width = self.image.shape[:2]
        scale = min(self.width() / width, self.height() / height)
        right, top = (self.width() + width * scale) / 2, (self.height() - height * scale) / 2
        return QTransform(-scale, 0, 0, scale, right, top)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.image is not None and event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(self.to_view().inverted()[0].map(event.position()))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), QColor(BACKDROP))
            if self.image is not None:
                self._draw_scene(painter, self.image)
            self._draw_caption(painter)
            # Covering the corners is smooth, where clipping to them would be jagged.
            corners = QPainterPath()
            corners.addRect(QRectF(self.rect()))
            corners.addRoundedRect(QRectF(self.rect()), RADIUS, RADIUS)
            painter.fillPath(corners, theme.colour("panel"))

    def _draw_scene(self, painter: QPainter, image: Image) -> None:
        to_view = self.to_view()
        if not self.skeleton_only:
            height, width = image.shape[:2]
            # The QImage borrows the array, which outlives it here.
            picture = QImage(image.data, width, height, 3 * width, QImage.Format.Format_BGR888)
            painter.setTransform(to_view)
            painter.drawImage(0, 0, picture)
            painter.resetTransform()
        sight = self._sight
        if sight is not None and sight.frame.image.shape == image.shape:
            if sight.face is not None:
                self._draw_face(painter, to_view, sight.face)
            for hand in filter(None, (sight.hand, *sight.other_hands)):
                _draw_hand(painter, to_view, hand)
        if self.overlay is not None:
            painter.save()
            self.overlay(painter, to_view)
            painter.restore()

    def _draw_face(self, painter: QPainter, to_view: QTransform, seen: face.Face) -> None:
        alone = self.skeleton_only
        painter.setPen(_pen(theme.colour(FACE_LINE, 0.9 if alone else 0.7), 1.6 if alone else 1))
        for run in (face.OUTLINE, *face.FEATURES) if alone else face.FEATURES:
            painter.drawPolyline(_placed(seen.points[list(run)], to_view))

    def _draw_caption(self, painter: QPainter) -> None:
        if self.caption:
            needed = QFontMetrics(theme.font(13, bold=True)).horizontalAdvance(self.caption) + 26
            width = min(needed, self.width() - 16)
            height = 10 + 17 * math.ceil(needed / max(width, 1))
            pill = QRectF((self.width() - width) / 2, self.height() - height - 9, width, height)
            draw_box(painter, pill, theme.colour(BACKDROP, 0.75), 13.5, theme.colour(JOINT, 0.2))
            words = pill.adjusted(8, 0, -8, 0)
            draw_text(painter, words, self.caption, 13, JOINT, bold=True, wrap=True)


def _draw_hand(painter: QPainter, to_view: QTransform, hand: hands.Hand) -> None:
    joints = _placed(hand.points, to_view)
    bones = [QLineF(joints[one], joints[other]) for one, other in hands.BONES]
    width = min(4.0, max(1.5, hand.size * to_view.m22() / 28))
    for ink, extra in ((theme.colour(BACKDROP, 0.45), 2), (QColor(BONE), 0)):
        painter.setPen(_pen(ink, width + extra))
        painter.drawLines(bones)
    painter.setPen(_pen(QColor(JOINT), width * 1.9))
    painter.drawPoints(joints)


def _placed(points: hands.Points, to_view: QTransform) -> Sequence[QPointF]:
    return [to_view.map(QPointF(x, y)) for x, y, _ in points.tolist()]


def _pen(ink: QColor, width: float) -> QPen:
    return QPen(ink, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
