"""Where everything lies on the felt, in units of a table that is about 1000 by 540."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF

from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.ui.widgets.cards import ASPECT

NATURAL = QSizeF(1000, 540)
PLATE = QSizeF(220, 46)

# Clockwise from the bottom: how far right of the middle, and which row (1 is the bottom one).
_RING = ((0, 1), (-0.26, 1), (-0.35, 0), (-0.26, -1), (0, -1), (0.26, -1), (0.35, 0), (0.26, 1))
_TAKEN = {
    1: (0,), 2: (0, 4), 3: (0, 3, 5), 4: (0, 2, 4, 6), 5: (0, 2, 3, 5, 6),
    6: (0, 1, 3, 4, 5, 7), 7: (0, 1, 2, 3, 5, 6, 7), 8: tuple(range(8)),
}  # fmt: skip


class Place(NamedTuple):
    plate: QRectF
    cards: list[QRectF]
    label: QPointF
    """The middle of the hand's name, between the plate and the cards."""
    bet: QPointF


def places(size: QSizeF, seats: int) -> list[Place]:
    """A place for each seat. The first is at the bottom, with the largest cards."""
    others = 80 if seats == 2 else 68 if seats <= 4 else 60
    return [_place(size, slot, others if slot else 88) for slot in _TAKEN.get(seats, ())]


def rail(size: QSizeF) -> QRectF:
    return QRectF(22, 22, size.width() - 44, size.height() - 48)


def pot(size: QSizeF) -> QPointF:
    return QPointF(size.width() / 2, size.height() / 2 - 8)


def _place(size: QSizeF, slot: int, card_height: float) -> Place:
    across, row = _RING[slot]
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
