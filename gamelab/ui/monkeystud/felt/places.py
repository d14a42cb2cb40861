"""Where everything lies on the felt, in units of a table that is about 1000 by 540."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.ui.widgets.cards import ASPECT
from gamelab.ui.widgets.poker_table import seating

NATURAL = QSizeF(1000, 540)
PLATE = QSizeF(220, 46)


class Place(NamedTuple):
    plate: QRectF
    cards: list[QRectF]
    label: QPointF
    """The middle of the hand's name, between the plate and the cards."""
    bet: QPointF


def places(size: QSizeF, seats: int) -> list[Place]:
    """A place for each seat. The first is at the bottom, with the largest cards."""
    others = 80 if seats == 2 else 68 if seats <= 4 else 60
    return [_place(size, *at, others if seat else 88) for seat, at in enumerate(seating(seats))]


def rail(size: QSizeF) -> QRectF:
    return QRectF(22, 22, size.width() - 44, size.height() - 48)


def pot(size: QSizeF) -> QPointF:
    return QPointF(size.width() / 2, size.height() / 2 - 8)


def _place(size: QSizeF, right: float, down: float, card_height: float) -> Place:
    """Four cards and a plate are wide, so seats keep to three rows: top, middle and bottom."""
    row = round(down)
    across = math.copysign(0.26 if row else 0.35, right) if right else 0
    x = size.width() * (0.5 + across)
    gap = 16
    if row == -1:
        plate_top = 10.0
        cards_top = plate_top + PLATE.height() + gap
        label = QPointF(x, cards_top - gap / 2)
        bet = QPointF(x - across * 130, cards_top + card_height + 30)
    else:
        plate_top = size.height() - PLATE.height() - 10 if row else size.height() / 2 + 16
        cards_top = plate_top - gap - card_height
        label = QPointF(x, plate_top - gap / 2)
        beside = QPointF(x + (190 if across < 0 else -186), plate_top + PLATE.height() / 2)
        bet = QPointF(x - across * 130, cards_top - 22) if row else beside

    width = card_height * ASPECT
    step, after_hole = width + 3, 7
    left = x - (CARDS_EACH * step - 3 + after_hole) / 2
    cards = [
        QRectF(left + card * step + (after_hole if card else 0), cards_top, width, card_height)
        for card in range(CARDS_EACH)
    ]
    return Place(QRectF(QPointF(x - PLATE.width() / 2, plate_top), PLATE), cards, label, bet)
