"""The drawn table: seats round the rim with their equity, and the board in the middle."""

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.amounts import read_amount, write_amount
from gamelab.holdem.hits.filters import passing
from gamelab.holdem.spot import STREETS, Misplaced, Place
from gamelab.ui import theme
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.table.pieces import draw_felt, draw_range, draw_slot, draw_tag, stamp
from gamelab.ui.widgets.cards import ASPECT, draw_card
from gamelab.ui.widgets.painting import LEFT, RIGHT, draw_box, draw_text, painting

# Everything is drawn at this size or more, then scaled to fit.
LEAST = QSizeF(720, 350)
SEAT = QSizeF(116, 94)
PLATE_HEIGHT = 40
BOARD_CARD = QSizeF(76 * ASPECT, 76)
CHALK = QColor(255, 255, 255, 170)

_SPOTS = {
    "S": (0.5, 1), "SSW": (0.27, 1), "WSW": (0.02, 0.78), "W": (0, 0.5), "WNW": (0.02, 0.22),
    "NNW": (0.27, 0), "N": (0.5, 0), "NNE": (0.73, 0), "ENE": (0.98, 0.22), "E": (1, 0.5),
    "ESE": (0.98, 0.78), "SSE": (0.73, 1),
}  # fmt: skip
_SEATINGS = (
    "S N", "S WNW ENE", "S W N E", "S W NNW NNE E", "S WSW WNW N ENE ESE",
    "S WSW WNW NNW NNE ENE ESE", "S SSW W NNW N NNE E SSE", "S SSW WSW WNW NNW NNE ENE ESE SSE",
    "S SSW WSW WNW NNW N NNE ENE ESE SSE",
)  # fmt: skip


class TableView(QWidget):
    """A click moves the cursor; a double click on a seat asks for its range."""

    range_wanted = Signal()

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.setAccessibleName("Table")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        calculator.answered.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return (LEAST * 0.75).toSize()

    def centre_of(self, place: Place) -> QPointF:
        return self._box(place).center() * self._scale

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position())) is not None:
            with self._calculator.editing() as editor:
                editor.point_at(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if isinstance(self._place_at(event.position()), int):
            self.range_wanted.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        over = self._place_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        calculator = self._calculator
        made = (
            calculator.made(calculator.editor.advised)
            if calculator.spot and len(calculator.spot.board) >= 3
            else None
        )
        best = made.five if made else ()
        with painting(self) as painter:
            painter.scale(self._scale, self._scale)
            stamp(painter, self._area, draw_felt, theme.colours().felt)
            self._draw_board(painter, best)
            self._draw_dead(painter)
            self._draw_pot(painter)
            for seat in range(len(calculator.scenario.seats)):
                self._draw_hand(painter, seat, best)
                self._draw_plate(painter, seat)

    @property
    def _scale(self) -> float:
        return min(self.width() / LEAST.width(), self.height() / LEAST.height())

    @property
    def _area(self) -> QRectF:
        area = QRectF(QPointF(), QSizeF(self.size()) / self._scale)
        spare = max(0, area.height() - area.width() * 0.6) / 2
        return area.adjusted(2, 2 + spare, -2, -2 - spare)

    def _box(self, place: Place) -> QRectF:
        area = self._area
        if isinstance(place, int):
            across, down = _SPOTS[
                _SEATINGS[len(self._calculator.scenario.seats) - 2].split()[place]
            ]
            room = area.size() - SEAT
            return QRectF(
                area.topLeft() + QPointF(room.width() * across, room.height() * down), SEAT
            )
        if place == "board":
            width = 5 * BOARD_CARD.width() + 40
            return QRectF(area.center().x() - width / 2, area.center().y() - 64, width, 92)
        width = min(400, 84 + 25 * len(self._calculator.editor.cards_at("dead") or ()))
        return QRectF(area.center().x() - width / 2, area.center().y() + 34, width, 32)

    def _place_at(self, point: QPointF) -> Place | None:
        places = self._calculator.editor.places
        return next((at for at in places if self._box(at).contains(point / self._scale)), None)

    def _draw_board(self, painter: QPainter, best: tuple[int, ...]) -> None:
        box, board = self._box("board"), self._calculator.editor.cards_at("board") or ()
        for number in range(5):
            left = box.left() + number * (BOARD_CARD.width() + 6) + 8 * max(0, number - 2)
            slot = QRectF(QPointF(left, box.top()), BOARD_CARD)
            if number < len(board):
                self._draw_card(painter, slot, board[number], board[number] in best)
            else:
                draw_slot(painter, slot, self._is_cursor("board") and number == len(board))
            if street := {1: "Flop", 3: "Turn", 4: "River"}.get(number):
                draw_text(
                    painter, QRectF(left, slot.bottom() + 3, slot.width(), 14), street, 10, CHALK
                )

    def _draw_pot(self, painter: QPainter) -> None:
        if pot := _amount(self._calculator.scenario.pot):
            box = self._box("board")
            draw_text(
                painter,
                QRectF(box.left(), box.top() - 16, box.width(), 14),
                f"Pot {pot}",
                11,
                QColor("white"),
                bold=True,
            )

    def _draw_dead(self, painter: QPainter) -> None:
        box, dead = self._box("dead"), self._calculator.editor.cards_at("dead") or ()
        draw_text(
            painter, QRectF(box.left(), box.top(), 46, box.height()), "Dead", 10, CHALK, RIGHT
        )
        slot = QRectF(box.left() + 52, box.top(), box.height() * ASPECT, box.height())
        for card in dead:
            self._draw_card(painter, slot, card)
            slot.translate((box.width() - 84) / len(dead), 0)
        draw_slot(painter, slot, self._is_cursor("dead"))

    def _draw_hand(self, painter: QPainter, seat: int, best: tuple[int, ...]) -> None:
        calculator, box = self._calculator, self._box(seat)
        held, weights = calculator.editor.cards_at(seat), calculator.range_of(seat)
        if weights is not None and (filters := calculator.scenario.seats[seat].filters):
            weights = weights * passing(filters, (calculator.editor.cards_at("board") or ())[:5])
        painter.setOpacity(0.45 if seat in calculator.scenario.folded else 1)
        if held is None and weights is not None and weights.min() < 1:
            draw_range(painter, QPointF(box.center().x(), box.top()), weights, seat_colour(seat))
        else:
            held = held or ()
            for number in range(2):
                slot = QRectF(box.center().x() - 42 + 44 * number, box.top(), 55 * ASPECT, 55)
                if number < len(held):
                    self._draw_card(painter, slot, held[number], held[number] in best)
                elif self._is_cursor(seat):
                    draw_box(painter, slot, theme.colour("felt").darker(150), 5)
                    draw_slot(painter, slot, number == len(held))
                else:
                    self._draw_card(painter, slot, None)
        painter.setOpacity(1)

    def _draw_plate(self, painter: QPainter, seat: int) -> None:
        calculator, box = self._calculator, self._box(seat)
        plate = box.adjusted(0, box.height() - PLATE_HEIGHT, 0, 0)
        chosen = seat == calculator.editor.seat
        wrong = isinstance(calculator.problem, Misplaced) and calculator.problem.place == seat
        draw_box(painter, plate, "panel", 8, seat_colour(seat) if chosen else "line", 1 + chosen)
        top = QRectF(plate.left() + 8, plate.top() + 3, plate.width() - 16, 13)
        own, odds = calculator.scenario.seats[seat], calculator.odds(seat)
        name = own.name or (f"Seat {seat + 1}" if seat else "You")
        room = top.adjusted(0, 0, -36 if odds else 0, 0)
        draw_text(painter, room, name, 10, seat_colour(seat), LEFT, bold=True)
        draw_tag(painter, plate.topLeft(), own.position, "#fdfdfb", LEFT)
        draw_tag(painter, plate.topRight(), _amount(own.stack), "#f5c15a", RIGHT)
        line = QRectF(top.left(), top.bottom(), top.width(), 17)
        if odds:
            draw_text(painter, top, report.margin(odds.std_error), 10, "muted", RIGHT)
            draw_text(painter, line, report.percent(odds.equity, odds.std_error), 15, bold=True)
            bar = QRectF(top.left(), plate.bottom() - 6, top.width(), 3)
            draw_box(painter, bar, "raised", 1.5)
            bar.setWidth(bar.width() * odds.equity)
            draw_box(painter, bar, seat_colour(seat), 1.5)
        elif wrong:
            draw_text(painter, line, "Check this", 12, "bad")
        elif seat in calculator.scenario.folded:
            draw_text(painter, line, f"Folded {STREETS[own.folded_on].lower()}", 12, "muted")
        elif calculator.is_blank:
            draw_text(painter, line, "Any hand" if seat else "Pick two cards", 12, "muted")
        else:
            draw_text(painter, line, "…", 15, "muted")

    def _draw_card(
        self, painter: QPainter, box: QRectF, card: int | None, marked: bool = False
    ) -> None:
        name = None if card is None else cards.name(card)
        stamp(painter, box, draw_card, name, self._calculator.lab.settings.four_colours, marked)

    def _is_cursor(self, place: Place) -> bool:
        return self._calculator.editor.cursor == place

    def _refresh(self) -> None:
        calculator = self._calculator
        self.setAccessibleDescription(
            "; ".join(
                f"{calculator.scenario.name(seat)}: {report.hand_text(each.text, 40)}"
                + (f", {report.percent(odds.equity, odds.std_error)}" if odds else "")
                for seat, each in enumerate(calculator.scenario.seats)
                for odds in [calculator.odds(seat)]
            )
        )
        self.update()


def _amount(text: str) -> str:
    """As it was read; nothing if it cannot be."""
    try:
        return write_amount(read_amount(text))
    except BadInput:
        return ""
