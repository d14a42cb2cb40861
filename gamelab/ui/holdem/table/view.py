"""Draws a `TablePicture`: seats round the rim with their equity, and the board in the middle."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gamelab import cards
from gamelab.holdem.spot import Place
from gamelab.ui import theme
from gamelab.ui.holdem.table.picture import SeatPicture, TablePicture
from gamelab.ui.holdem.table.pieces import draw_felt, draw_range, draw_slot, draw_tag, stamp
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.cards import ASPECT, MARK, draw_card
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting
from gamelab.ui.widgets.poker_table import seating

# Everything is drawn at this size or more, then scaled to fit.
LEAST = QSizeF(720, 350)
LEAST_WITH_BETS = QSizeF(720, 430)
SEAT = QSizeF(116, 94)
PLATE_HEIGHT = 40
HOLE_CARD, BOARD_CARD = QSizeF(55 * ASPECT, 55), QSizeF(76 * ASPECT, 76)
WHITE, CHALK, SHADE = QColor("white"), QColor(255, 255, 255, 170), QColor(0, 0, 0, 110)
_STREET_UNDER = {1: "Flop", 3: "Turn", 4: "River"}
"""By the place of a board card."""


class TableView(QWidget):
    clicked = Signal(object)
    double_clicked = Signal(object)
    """Both carry a `Place`: a seat's number, "board" or "dead"."""

    def __init__(self, settings: Settings, least: QSizeF = LEAST) -> None:
        super().__init__()
        self.picture = TablePicture()
        self._settings, self._least = settings, least
        self.setAccessibleName("Table")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    def show_picture(self, picture: TablePicture) -> None:
        self.picture = picture
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(540, 240)

    def centre_of(self, place: Place) -> QPointF:
        return self._box(place).center() * self._scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position())) is not None:
            self.clicked.emit(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position())) is not None:
            self.double_clicked.emit(place)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._place_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.scale(self._scale, self._scale)
            stamp(painter, self._area, draw_felt, theme.colours().felt)
            self._draw_board(painter)
            self._draw_dead(painter)
            for number, seat in enumerate(self.picture.seats):
                self._draw_hand(painter, number, seat)
                _draw_plate(painter, self._box(number), seat)
            for number, seat in enumerate(self.picture.seats):
                if seat.chips:
                    self._draw_chips(painter, number, seat)

    @property
    def _scale(self) -> float:
        return min(self.width() / self._least.width(), self.height() / self._least.height())

    @property
    def _area(self) -> QRectF:
        size = QSizeF(self.size()) / self._scale
        area = QRectF(QPointF(), size.boundedTo(QSizeF(size.height() * 2.4, size.width() * 0.6)))
        area.moveCenter(QPointF(size.width() / 2, size.height() / 2))
        return area.adjusted(2, 2, -2, -2)

    def _direction(self, seat: int) -> tuple[float, float]:
        return seating(len(self.picture.seats))[seat - self.picture.bottom]

    def _box(self, place: Place) -> QRectF:
        middle = self._area.center()
        if isinstance(place, int):
            (across, down), room = self._direction(place), (self._area.size() - SEAT) / 2
            box = QRectF(QPointF(), SEAT)
            box.moveCenter(middle + QPointF(across * room.width(), down * room.height()))
            return box
        if place == "board":
            width, lift = 5 * BOARD_CARD.width() + 40, 36 if self.picture.dead is None else 64
            return QRectF(middle.x() - width / 2, middle.y() - lift, width, 92)
        width = min(400, 84 + 25 * len(self.picture.dead or ()))
        return QRectF(middle.x() - width / 2, middle.y() + 34, width, 32)

    def _place_at(self, point: QPointF) -> Place | None:
        places: list[Place] = [*range(len(self.picture.seats))]
        if self.picture.dead is not None:
            places += ["board", "dead"]
        return next((at for at in places if self._box(at).contains(point / self._scale)), None)

    def _draw_board(self, painter: QPainter) -> None:
        box, board = self._box("board"), self.picture.board
        for number in range(5):
            left = box.left() + number * (BOARD_CARD.width() + 6) + 8 * max(0, number - 2)
            slot = QRectF(QPointF(left, box.top()), BOARD_CARD)
            if number < len(board):
                self._draw_card(painter, slot, board[number])
            else:
                draw_slot(painter, slot, self.picture.cursor == "board" and number == len(board))
            under = QRectF(left, slot.bottom() + 3, slot.width(), 14)
            draw_text(painter, under, _STREET_UNDER.get(number, ""), 10, CHALK)
        if self.picture.pot:
            place = QRectF(box.left(), box.top() - 17, box.width(), 15)
            if any(place.intersects(self._box(seat)) for seat in range(len(self.picture.seats))):
                place = QRectF(box.left() - 86, box.top(), 80, BOARD_CARD.height())
            draw_text(painter, place, f"Pot {self.picture.pot}", 12, WHITE, bold=True, wrap=True)

    def _draw_dead(self, painter: QPainter) -> None:
        if (dead := self.picture.dead) is None:
            return
        box = self._box("dead")
        label = QRectF(box.left(), box.top(), 46, box.height())
        draw_text(painter, label, "Dead", 10, CHALK, RIGHT)
        slot = QRectF(box.left() + 52, box.top(), box.height() * ASPECT, box.height())
        for card in dead:
            self._draw_card(painter, slot, card)
            slot.translate((box.width() - 84) / len(dead), 0)
        draw_slot(painter, slot, self.picture.cursor == "dead")

    def _draw_hand(self, painter: QPainter, number: int, seat: SeatPicture) -> None:
        top = QPointF(self._box(number).center().x(), self._box(number).top())
        painter.setOpacity(0.45 if seat.has_folded else 1)
        if seat.weights is not None:
            draw_range(painter, top, seat.weights, seat.ink)
        else:
            # Omaha's cards shrink to fit the seat, since overlapping would hide their suits.
            step = min(HOLE_CARD.width() + 4, (SEAT.width() + 2) / max(len(seat.cards), 1))
            size = HOLE_CARD * min(1.0, (step - 1) / HOLE_CARD.width())
            top += QPointF((step - size.width()) / 2, HOLE_CARD.height() - size.height())
            for place, card in enumerate(seat.cards):
                slot = QRectF(top + QPointF(step * (place - len(seat.cards) / 2), 0), size)
                if card is None and self.picture.cursor == number and not seat.pattern:
                    draw_box(painter, slot, theme.colour("felt").darker(150), 5)
                    draw_slot(painter, slot, place == seat.cards.index(None))
                else:
                    self._draw_card(painter, slot, card)
        if seat.pattern:
            width = QFontMetrics(theme.font(14, bold=True)).horizontalAdvance(seat.pattern) + 16
            band = QRectF(0, 0, min(max(width, 44), SEAT.width()), 21)
            down = 18 if seat.weights is None else 39  # A range's best hands are at its top.
            band.moveCenter(QPointF(self._box(number).center().x(), top.y() + down))
            draw_box(painter, band, "panel", 6, seat.ink)
            draw_text(painter, band, seat.pattern, 14, bold=True)
        painter.setOpacity(1)

    def _draw_chips(self, painter: QPainter, number: int, seat: SeatPicture) -> None:
        width = QFontMetrics(theme.font(12, bold=True)).horizontalAdvance(seat.chips) + 16
        pill, box, (across, down) = (
            QRectF(0, 0, width, 22),
            self._box(number),
            self._direction(number),
        )
        if abs(down) == 1:
            x = box.center().x() - 26 * across
            pill.moveCenter(QPointF(x, box.top() - 18 if down > 0 else box.bottom() + 16))
        elif down < 0:
            x = box.center().x() - math.copysign(18 + width / 2, across)
            pill.moveCenter(QPointF(x, box.bottom() + 15))
        else:
            x = box.center().x() - math.copysign(48 + width / 2, across)
            pill.moveCenter(QPointF(x, box.top() + 28))
        fill, ink = (QColor(MARK), QColor("#1b1f2a")) if seat.chips_stand_out else (SHADE, WHITE)
        draw_box(painter, pill, fill, 11)
        draw_text(painter, pill, seat.chips, 12, ink, bold=True)

    def _draw_card(self, painter: QPainter, box: QRectF, card: int | None) -> None:
        name, is_marked = None if card is None else cards.name(card), card in self.picture.marked
        stamp(painter, box, draw_card, name, self._settings.four_colours, is_marked)


def _draw_plate(painter: QPainter, box: QRectF, seat: SeatPicture) -> None:
    plate = box.adjusted(0, box.height() - PLATE_HEIGHT, 0, 0)
    draw_box(painter, plate, "panel", 8, seat.outline or "line", 2 if seat.outline else 1)
    draw_tag(painter, plate.topLeft(), seat.position, "#fdfdfb", LEFT)
    draw_tag(painter, plate.topRight(), seat.stack, "#f5c15a", RIGHT)
    top = QRectF(plate.left() + 8, plate.top() + 3, plate.width() - 16, 13)
    name = top.adjusted(0, 0, -36 if seat.margin else 0, 0)
    draw_text(painter, name, seat.name, 10, seat.ink, LEFT, bold=True)
    draw_text(painter, top, seat.margin, 10, "muted", RIGHT)
    line = QRectF(top.left(), top.bottom(), top.width(), 17)
    if seat.equity is None:
        draw_text(painter, line, seat.words, 12, seat.words_ink)
        return
    draw_text(painter, line, seat.words, 15, seat.words_ink, bold=True)
    bar = QRectF(top.left(), plate.bottom() - 6, top.width(), 3)
    draw_box(painter, bar, "raised", 1.5)
    bar.setWidth(bar.width() * seat.equity)
    draw_box(painter, bar, seat.ink, 1.5)
