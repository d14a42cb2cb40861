"""Choosing a seat, and giving one a name, a position and a stack."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QMenu, QWidget

from gamelab.holdem import amounts, report
from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.scenario import MAX_SEAT_NAME
from gamelab.ui.dialogs import Dialog
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.menus import attach_menu, literal
from gamelab.ui.widgets.controls import Button


class SeatPicker(Button):
    """A page's title, such as "Your equity", that opens a menu of the other seats."""

    def __init__(
        self,
        calculator: Calculator,
        choose: Callable[[int], None],
        offered: Callable[[], Iterable[int]] | None = None,
    ) -> None:
        super().__init__("", "fa6s.caret-down", "quiet", "Choose another seat")
        self.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # The caret follows the words.
        self._calculator, self._choose = calculator, choose
        self._offered = offered or (lambda: calculator.playing)
        attach_menu(self, self._list_seats)

    def show_seat(self, seat: int, noun: str = "") -> None:
        scenario = self._calculator.scenario
        name = report.hand_text(scenario.whose(seat) if noun else scenario.name(seat), 14)
        self.setText(literal(f"{name} {noun}".strip()))
        self.setAccessibleName(f"{name} {noun}: choose another seat")

    def _list_seats(self, menu: QMenu) -> None:
        menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        for seat in self._offered():
            name = self._calculator.scenario.name(seat)
            menu.addAction(literal(name), partial(self._choose, seat))


class SeatDialog(Dialog):
    def __init__(self, parent: QWidget, calculator: Calculator) -> None:
        self._calculator, self._number = calculator, calculator.editor.seat
        seat = calculator.scenario.seats[self._number]
        self.name = QLineEdit(seat.name, maxLength=MAX_SEAT_NAME)
        self.name.setPlaceholderText(f"Seat {self._number + 1}" if self._number else "You")
        self.position = QComboBox()
        self.position.addItems(["None", *POSITIONS])
        self.position.setCurrentText(seat.position)
        self.stack = QLineEdit(seat.stack, placeholderText="Covers every bet")
        form = QFormLayout()
        form.addRow("Name", self.name)
        form.addRow("Position", self.position)
        form.addRow("Stack", self.stack)
        super().__init__(parent, f"Seat {self._number + 1}", form, "Done", self._keep)
        self.name.setFocus()

    def _keep(self) -> None:
        if stack := self.stack.text().strip():
            amounts.read_amount(stack)
        position = self.position.currentText() if self.position.currentIndex() else ""
        with self._calculator.editing() as editor:
            editor.name_seat(self._number, self.name.text(), position, stack=stack)
