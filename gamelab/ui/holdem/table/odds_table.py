"""The table on which a question is set up, showing each seat's equity."""

from PySide6.QtCore import QEvent, Signal

from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.amounts import read_amount, write_amount
from gamelab.holdem.games import SIZE_WORDS
from gamelab.holdem.hits.filters import passing
from gamelab.holdem.spot import STREETS, Misplaced, Place
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.table.picture import SeatPicture, TablePicture
from gamelab.ui.holdem.table.view import TableView

SHORT_RANGE = 10
"""A range of up to so many characters is written on its seat."""


class OddsTable(TableView):
    """A click moves the cursor; a double click on a seat asks for its range."""

    range_wanted = Signal()

    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator.lab.settings)
        self._calculator = calculator
        self.clicked.connect(self._point_at)
        self.double_clicked.connect(self._ask_for_range)
        calculator.edited.connect(
            self._describe
        )  # Repainting waits for the figures, or they flicker.
        calculator.answered.connect(self._refresh)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # The seats' colours follow the theme.
            self._refresh()
        super().changeEvent(event)

    def _point_at(self, place: Place) -> None:
        with self._calculator.editing() as editor:
            editor.point_at(place)

    def _ask_for_range(self, place: Place) -> None:
        if isinstance(place, int):
            self.range_wanted.emit()

    def _refresh(self) -> None:
        self._describe()
        self.update()

    def _describe(self) -> None:
        calculator, editor = self._calculator, self._calculator.editor
        scenario, board = calculator.scenario, editor.cards_at("board") or ()
        made = calculator.made(editor.advised) if len(board) >= 3 else None
        seats = [_seat(calculator, seat) for seat in range(len(scenario.seats))]
        marked, dead = made.five if made else (), editor.cards_at("dead") or ()
        self.picture = TablePicture(
            seats, 0, board, _amount(scenario.pot), marked, dead, editor.cursor
        )
        spoken = []
        for number, seat in enumerate(seats):
            hand = f"{scenario.name(number)}: {report.hand_text(scenario.text(number), 40)}"
            spoken.append(hand if seat.equity is None else f"{hand}, {seat.words}")
        self.setAccessibleDescription("; ".join(spoken))


def _seat(calculator: Calculator, seat: int) -> SeatPicture:
    editor, own, ink = calculator.editor, calculator.scenario.seats[seat], seat_colour(seat)
    held, weights = editor.cards_at(seat), calculator.range_of(seat)
    if weights is not None and own.filters:
        weights = weights * passing(own.filters, (editor.cards_at("board") or ())[:5])
    is_a_range = held is None and weights is not None and weights.min() < 1
    text = report.hand_text(own.text, 14)
    # A few hands are mere specks in the grid, so they are named.
    is_short = is_a_range and len(own.text) <= SHORT_RANGE
    is_a_pattern = held is None and calculator.scenario.rules.is_omaha
    picture = SeatPicture(
        name=own.name or (f"Seat {seat + 1}" if seat else "You"),
        ink=ink,
        cards=(*(held or ()), *[None] * editor.hand_size)[: editor.hand_size],
        pattern=text if is_short or is_a_pattern else "",
        weights=weights if is_a_range else None,
        position=own.position,
        stack=_amount(own.stack),
        outline=ink if seat == editor.seat else "",
        has_folded=seat in calculator.scenario.folded,
    )
    if odds := calculator.odds(seat):
        figure, margin = report.percent(odds.equity, odds.std_error), report.margin(odds.std_error)
        return picture._replace(equity=odds.equity, words=figure, margin=margin)
    if isinstance(calculator.problem, Misplaced) and calculator.problem.place == seat:
        return picture._replace(words="Check this", words_ink="bad")
    if picture.has_folded:
        words = f"Folded {STREETS[own.folded_on].lower()}"
    elif calculator.is_blank:
        words = "Any hand" if seat else f"Pick {SIZE_WORDS[editor.hand_size]} cards"
    else:
        words = "…"
    return picture._replace(words=words, words_ink="muted")


def _amount(text: str) -> str:
    """The amount as it was understood, or nothing if it cannot be read."""
    try:
        return write_amount(read_amount(text))
    except BadInput:
        return ""
