"""How labels and 50×50 pictures look in the window."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gamelab.rps.rules import Move
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.widgets.painting import draw_box
from gamelab.vision.pictures import SIDE, Pictures

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
"""How far each key moves to the right and down."""


def label_ink(label: str) -> str:
    return "muted" if label == "none" else move_ink(Move(label))


def draw_icon(painter: QPainter, box: QRectF, label: str) -> None:
    name = "fa6s.ban" if label == "none" else ICONS[Move(label)]
    # Some hands are wider than they are tall.
    wide = box.adjusted(-box.width() / 6, 0, box.width() / 6, 0)
    theme.icon(name, label_ink(label)).paint(painter, wide.toRect())


def draw_picture(painter: QPainter, box: QRectF, picture: Pictures | None) -> None:
    """Draw a network's picture. It is on black in both themes, as the network sees it."""
    draw_box(painter, box, "#000000", box.width() / 16)
    if picture is not None:
        image = QImage(picture.tobytes(), SIDE, SIDE, SIDE, QImage.Format.Format_Grayscale8).copy()
        edge = box.width() / 25
        painter.drawImage(box.adjusted(edge, edge, -edge, -edge), image)
