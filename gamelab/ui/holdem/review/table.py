"""The table at one moment of a hand: seats with their stacks and bets, the board and the pot."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab import cards
from gamelab.holdem.history import words
from gamelab.holdem.history.moments import hand_text
from gamelab.holdem.ranges.parse import read_range
from gamelab.ui import theme
from gamelab.ui.holdem.review.playback import Playback
from gamelab.ui.holdem.table.pieces import draw_felt, draw_range, draw_slot, stamp
from gamelab.ui.widgets.cards import ASPECT, MARK, draw_card
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

# Everything is drawn at this size or more, then scaled to fit.
LEAST = QSizeF(620, 380)
SEAT = QSizeF(112, 78)
PLATE_HEIGHT = 36
HOLE_CARD = QSizeF(44 * ASPECT, 44)
BOARD_CARD = QSizeF(62 * ASPECT, 62)
WHITE, SHADE, INK = QColor("white"), QColor(0, 0, 0, 110), QColor("#1b1f2a")
_WIDENED = 1.05, 1.2
"""The seats lie on an ellipse this much larger than the table, cut off at its edges."""


class ReplayTable(QWidget):
    seat_clicked = Signal(int)

    def __init__(self, playback: Playback) -> None:
        super().__init__()
        self._playback = playback
        self.setAccessibleName("The table")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        playback.changed.connect(self.update)

    def minimumSizeHint(self) -> QSize:
        return (LEAST * 0.6).toSize()

    def centre_of(self, player: int) -> QPointF:
        return self._box(player).center() * self._scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (player := self._player_at(event.position())) is not None:
            self.seat_clicked.emit(player)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._player_at(event.position()) is None:
            self.unsetCursor()
        else:
            self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._playback.own:
            return
        with painting(self) as painter:
            painter.scale(self._scale, self._scale)
            stamp(painter, self._area, draw_felt, theme.colours().felt)
            self._draw_middle(painter)
            for player in range(len(self._playback.hand.players)):
                self._draw_hand(painter, player)
                self._draw_plate(painter, player)
            for player in range(len(self._playback.hand.players)):
                self._draw_chips(painter, player)

    @property
    def _scale(self) -> float:
        return min(self.width() / LEAST.width(), self.height() / LEAST.height())

    @property
    def _area(self) -> QRectF:
        size = QSizeF(self.size()) / self._scale
        area = QRectF(QPointF(), size.boundedTo(QSizeF(size.height() * 2.1, size.width() * 0.66)))
        area.moveCenter(QPointF(size.width() / 2, size.height() / 2))
        return area.adjusted(2, 2, -2, -2)

    def _direction(self, player: int) -> tuple[float, float]:
        """From the middle, each way from -1 to 1. Play goes clockwise from the bottom."""
        own = self._playback.own
        turn = (player - (own.player if own else 0)) / len(self._playback.hand.players)
        across, down = -math.sin(math.tau * turn), math.cos(math.tau * turn)
        return max(-1, min(1, across * _WIDENED[0])), max(-1, min(1, down * _WIDENED[1]))

    def _box(self, player: int) -> QRectF:
        (across, down), room = self._direction(player), (self._area.size() - SEAT) / 2
        box = QRectF(QPointF(), SEAT)
        box.moveCenter(self._area.center() + QPointF(across * room.width(), down * room.height()))
        return box

    def _player_at(self, point: QPointF) -> int | None:
        players = range(len(self._playback.hand.players) if self._playback.own else 0)
        return next((at for at in players if self._box(at).contains(point / self._scale)), None)

    def _draw_middle(self, painter: QPainter) -> None:
        moment, centre = self._playback.moment, self._area.center()
        step = BOARD_CARD.width() + 5
        for number in range(5):
            slot = QRectF(centre + QPointF(step * (number - 2.5) + 2, -18), BOARD_CARD)
            if number < len(moment.board):
                self._draw_card(painter, slot, moment.board[number])
            else:
                draw_slot(painter, slot, False)
        pot = f"Pot {self._playback.hand.money(moment.pot)}"
        draw_text(
            painter, QRectF(centre.x() - 100, centre.y() - 44, 200, 22), pot, 15, WHITE, bold=True
        )

    def _draw_hand(self, painter: QPainter, player: int) -> None:
        playback, box = self._playback, self._box(player)
        held, folded = playback.hand.players[player].cards, player in playback.moment.folded
        painter.setOpacity(0.4 if folded else 1)
        if text := playback.ranges.get(player, "").strip():
            top = QPointF(box.center().x(), box.top() - 10)
            draw_range(painter, top, read_range(text), "accent")
        elif held or not folded:
            for number, card in enumerate((*held, None, None)[:2]):
                left = box.center().x() + (HOLE_CARD.width() + 3) * (number - 1) + 1.5
                self._draw_card(painter, QRectF(QPointF(left, box.top()), HOLE_CARD), card)
        painter.setOpacity(1)

    def _draw_plate(self, painter: QPainter, player: int) -> None:
        playback = self._playback
        hand, moment, who = playback.hand, playback.moment, playback.hand.players[player]
        plate = self._box(player).adjusted(0, SEAT.height() - PLATE_HEIGHT, 0, 0)
        acting = moment.decision is not None and moment.decision.player == player
        outline = MARK if acting else "accent" if player == playback.seat else "line"
        draw_box(painter, plate, "panel", 8, outline, 2.5 if acting else 1.2)
        ink = "muted" if player in moment.folded else "text"
        top = QRectF(plate.left() + 7, plate.top() + 3, plate.width() - 14, 14)
        room = top.adjusted(0, 0, -7.5 * len(who.position) - 2, 0)
        draw_text(painter, room, who.name, 11, ink, LEFT, bold=True)
        draw_text(painter, top, who.position, 10, "muted", RIGHT)
        stack = moment.stacks[player] + (who.won if moment.is_result else 0)
        line = top.translated(0, 15)
        draw_text(
            painter,
            line,
            hand.money(stack) if stack or moment.is_result else "All in",
            11,
            ink,
            LEFT,
        )
        found = playback.odds.get(playback.at)
        if found and player in found.odds:
            known = bool(hand_text(hand, player, playback.ranges))
            share = words.share(found.odds[player])
            draw_text(
                painter, line, share, 11 + known, "accent" if known else "muted", RIGHT, known
            )

    def _draw_chips(self, painter: QPainter, player: int) -> None:
        """Between a seat and the middle: its bet, what it now does, or what it has won."""
        hand, moment = self._playback.hand, self._playback.moment
        fill, ink = QColor(MARK), INK
        if moment.decision and moment.decision.player == player:
            text = words.deed(hand, moment).capitalize()
        elif moment.is_result and hand.players[player].won:
            text = hand.money(hand.players[player].won, signed=True)
        elif moment.bets[player]:
            text, fill, ink = hand.money(moment.bets[player]), SHADE, WHITE
        else:
            return
        painter.setFont(theme.font(11, bold=True))
        pill = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 16, 20)
        box, (across, down) = self._box(player), self._direction(player)
        if abs(down) > 0.8:
            x = box.center().x() - 26 * across
            pill.moveCenter(QPointF(x, box.top() - 20 if down > 0 else box.bottom() + 15))
        else:
            x = box.center().x() - math.copysign(38 + pill.width() / 2, across)
            if down < -0.2:
                pill.moveCenter(QPointF(x + math.copysign(20, across), box.bottom() + 14))
            else:
                pill.moveCenter(QPointF(x, box.top() + 26))
        draw_box(painter, pill, fill, 10)
        draw_text(painter, pill, text, 11, ink, bold=True)

    def _draw_card(self, painter: QPainter, box: QRectF, card: int | None) -> None:
        name = None if card is None else cards.name(card)
        stamp(painter, box, draw_card, name, self._playback.lab.settings.four_colours)
