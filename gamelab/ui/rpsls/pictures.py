"""How labels and 50×50 pictures look in the window."""

import zlib

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from gamelab.rps.rules import Move
from gamelab.ui import theme
from gamelab.ui.rounds.icons import ICONS, move_ink
from gamelab.ui.widgets.painting import draw_box, draw_text
from gamelab.vision.pictures import LABELS, SIDE, Pictures

ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
"""How far each key moves to the right and down."""


_OWN_SERIES = (0, 2, 5, 7)
"""The colours that no move has."""


def label_ink(label: str) -> str:
    if label not in LABELS:
        lot = zlib.crc32(label.encode(errors="replace"))
        return theme.colours().series[_OWN_SERIES[lot % len(_OWN_SERIES)]]
    return "muted" if label == "none" else move_ink(Move(label))


def draw_icon(painter: QPainter, box: QRectF, label: str) -> None:
    """Draw a shipped label's hand, or the initials of a gesture that a player made up."""
    if label not in LABELS:
        draw_box(painter, box, label_ink(label), box.width() / 2)
        initials = "".join(part[0] for part in label.upper().split()[:2])
        size = max(box.height() * (0.6 if len(initials) == 1 else 0.45), 1)
        draw_text(painter, box.adjusted(-4, 0, 4, 0), initials, size, "on_accent", bold=True)
        return
    name = "fa6s.ban" if label == "none" else ICONS[Move(label)]
    # Some hands are wider than they are tall.
    wide = box.adjusted(-box.width() / 6, 0, box.width() / 6, 0)
    theme.icon(name, label_ink(label)).paint(painter, wide.toRect())


def button_text(text: str) -> str:
    """Text for a button or a menu, where Qt would take a lone & for a shortcut's mark."""
    return text.replace("&", "&&")


def draw_picture(painter: QPainter, box: QRectF, picture: Pictures | None) -> None:
    """Draw a network's picture. It is on black in both themes, as the network sees it."""
    draw_box(painter, box, "#000000", box.width() / 16)
    if picture is not None:
        image = QImage(picture.tobytes(), SIDE, SIDE, SIDE, QImage.Format.Format_Grayscale8).copy()
        edge = box.width() / 25
        painter.drawImage(box.adjusted(edge, edge, -edge, -edge), image)
