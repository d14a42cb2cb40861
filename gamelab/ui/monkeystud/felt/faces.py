"""A round portrait for every seat. The monkeys' are drawings in `portraits/`."""

from functools import cache, lru_cache
from importlib import resources
from typing import Literal

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.table.monkeys import MONKEYS
from gamelab.ui import theme
from gamelab.ui.widgets.painting import painting

Mood = Literal["calm", "glad", "glum", "tense"]
"""A face's expression. It follows only from what everyone can see, so it is never a tell."""

_SIDE = 100
"""The side of a drawing, in its own units."""


def draw_face(
    painter: QPainter, box: QRectF, bot: str, mood: Mood = "calm", series: int = 0
) -> None:
    """Draw a monkey's portrait. A person or another bot gets an icon on the colour of their
    `series`."""
    # Twice the size that is needed stays sharp where the box lies between pixels.
    pixels = 2 * round(painter.deviceTransform().mapRect(box).width())
    picture = _portrait(bot, mood, series, max(pixels, 1))
    painter.drawPixmap(box, picture, QRectF(picture.rect()))


@lru_cache(maxsize=128)
def _portrait(bot: str, mood: Mood, series: int, pixels: int) -> QPixmap:
    square, disc = QPixmap(pixels, pixels), QPixmap(pixels, pixels)
    square.fill(theme.colour(theme.DARK.series[series]))
    with painting(square) as painter:
        if bot in MONKEYS:
            painter.scale(pixels / _SIDE, pixels / _SIDE)
            _draw_part(painter, bot, "head")
            _draw_part(painter, bot if mood == "calm" else "mouths", mood)
        else:
            sign = theme.icon("fa6s.user" if bot == PERSON else "fa6s.robot", theme.DARK.window)
            inset = pixels // 5
            sign.paint(painter, QRect(square.rect()).adjusted(inset, inset, -inset, -inset))
    disc.fill(Qt.GlobalColor.transparent)
    with painting(disc) as painter:  # A brush gives a smooth edge, where a clip would be jagged.
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(square))
        painter.drawEllipse(disc.rect())
    return disc


def _draw_part(painter: QPainter, file: str, part: str) -> None:
    drawing = _drawing(file)
    drawing.render(painter, part, drawing.boundsOnElement(part))


@cache
def _drawing(file: str) -> QSvgRenderer:
    return QSvgRenderer((resources.files(__package__) / "portraits" / f"{file}.svg").read_bytes())
