"""The cards on the felt: flying from the deck, turning over, and lying still."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.ranking import CARD_TEXT, best_three
from gamelab.ui import theme
from gamelab.ui.monkeystud.felt import pieces
from gamelab.ui.monkeystud.felt.frame import Frame, between, eased
from gamelab.ui.monkeystud.felt.places import Place
from gamelab.ui.widgets.cards import draw_card
from gamelab.ui.widgets.painting import draw_box


def draw_cards(painter: QPainter, frame: Frame, seats: Mapping[str, Place], deck: QPointF) -> None:
    dealt = [
        (slot, player)
        for slot in range(CARDS_EACH)
        for player, seat in frame.scene.seats.items()
        if len(frame.earlier(player).cards) <= slot < len(seat.cards)
    ]
    for player, seat in frame.scene.seats.items():
        for slot in range(len(seat.cards)):
            if (slot, player) not in dealt:
                _draw_lying_card(painter, frame, player, slot, seats[player].cards[slot])
    # Each card leaves the deck a little after the one before, flies, and turns over.
    for number, (slot, player) in enumerate(dealt):
        progress = (frame.progress - 0.45 * number / len(dealt)) / 0.55
        box, card = seats[player].cards[slot], frame.scene.seats[player].cards[slot]
        if progress >= 1:
            _draw_lying_card(painter, frame, player, slot, box)
        elif progress > 0:
            flown = eased(progress / 0.7)
            painter.save()
            painter.translate(between(deck, box.center(), flown))
            painter.rotate((1 - flown) * -70)
            painter.setOpacity(min(1, progress * 8))
            _draw_turning(painter, frame, box.translated(-box.center()), card, progress / 0.4 - 1.5)
            painter.restore()


def _draw_lying_card(painter: QPainter, frame: Frame, player: str, slot: int, box: QRectF) -> None:
    seat, earlier = frame.scene.seats[player], frame.earlier(player)
    card = seat.cards[slot]
    if frame.progress < 1 and card is not None and earlier.cards[slot : slot + 1] == (None,):
        _draw_turning(painter, frame, box, card, frame.progress * 2)
        return
    marked = seat.shown and seat.won > 0 and card in best_three(seat.seen)
    if marked:
        box = box.translated(0, -5 * (1 if earlier.won else eased(frame.progress * 3)))
    text = None if card is None else CARD_TEXT[card]
    draw_card(painter, box, text, frame.four_colours, marked)
    if slot == 0 and card is not None and not seat.shown:
        pieces.draw_turned_corner(painter, box)
    if seat.folded or (frame.scene.is_paid and seat.shown and not marked):
        already = earlier.folded or frame.before.is_paid
        shade = (0.62 if seat.folded else 0.42) * (1 if already else eased(frame.progress * 2))
        veil = box.adjusted(-0.5, -0.5, 0.5, 0.5)
        draw_box(painter, veil, theme.colour("#0b1a1c", shade), box.width() * 0.12)


def _draw_turning(
    painter: QPainter, frame: Frame, box: QRectF, card: int | None, turn: float
) -> None:
    """A card on its way from face down (0) to face up (1)."""
    turn = 0 if card is None else min(max(turn, 0), 1)
    painter.save()
    painter.translate(box.center())
    painter.scale(max(abs(1 - 2 * turn), 0.02), 1)
    text = CARD_TEXT[card] if card is not None and turn > 0.5 else None
    draw_card(painter, box.translated(-box.center()), text, frame.four_colours)
    painter.restore()
