"""The fields of a decision: the pot and the price, and the stacks and bets when asked for."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout, QLayout, QWidget

from gamelab.holdem import amounts, report
from gamelab.holdem.betting import POSITIONS
from gamelab.holdem.ranges import parse
from gamelab.holdem.study.slots import Slot, slot_text
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.field import Field
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.layout import column, row

# Each field's title, what it shows while it is blank, and its tip.
_WORDS = {
    "pot": ("Pot, with their bet", "Such as 150", "Everything in the middle, all bets included"),
    "to_call": ("To call", "Nothing", "What you must add to stay in"),
    "bet": ("Your raise", "All in", "What your bet or raise puts in, the call included"),
    "blinds": (
        "Blinds",
        "None",
        "Such as 0.5/1. Before the flop, the seats in those positions post them",
    ),
    "ante": ("Ante", "None", "What each seat pays"),
    "prizes": (
        "Prizes",
        "None",
        "A tournament’s payouts, such as 50,30,20. Values are then prize money",
    ),
    "stack": ("Stack", "Deep", "Its chips, counting what it has bet so far"),
    "paid": ("Bet so far", "?", "Its part of the pot. Left blank, the extremes are weighed"),
    "calls": (
        "Calls a raise with",
        "?",
        "A range, or hits like “top pair+, flush draw”. In Omaha, a share like 30%",
    ),
}
_TABLE_DETAILS = ("bet", "blinds", "ante", "prizes")
_SEAT_DETAILS = ("stack", "paid", "calls")


class Amounts(QWidget):
    """The two boxes. It also makes `details`, which its page places."""

    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.fields: dict[Slot, Field] = {}
        self.positions: list[QComboBox] = []
        self._names: list[Label] = []
        self.setLayout(row(self._titled("pot"), self._titled("to_call")))
        self._grid = QGridLayout()
        self._grid.setSpacing(3)
        self._grid.addWidget(Label("Position", "muted"), 0, 1)
        for place, name in enumerate(_SEAT_DETAILS, 2):
            self._grid.addWidget(Label(_WORDS[name][0], "muted"), 0, place)
            self._grid.setColumnStretch(place, 2 if name == "calls" else 1)
        self.details = QWidget()
        self.details.setLayout(column(row(*map(self._titled, _TABLE_DETAILS)), self._grid))

    def hint(self, pot: float | None, to_call: float | None) -> None:
        """Show in the blank boxes what the blinds and bets add up to."""
        for name, amount in (("pot", pot), ("to_call", to_call)):
            words = amounts.write_amount(amount) if amount else _WORDS[name][1]
            self.fields[name, None].setPlaceholderText(words)

    def refresh(self, wrong: Slot | None) -> None:
        scenario = self._calculator.scenario
        while len(self._names) < len(scenario.seats):
            self._add_seat(len(self._names))
        for number, (label, position) in enumerate(zip(self._names, self.positions, strict=True)):
            for widget in (label, position):
                widget.setVisible(number < len(scenario.seats))
            if number < len(scenario.seats):
                seat = scenario.seats[number]
                name = seat.name or (f"Seat {number + 1}" if number else "You")
                label.setText(report.hand_text(name, 9))
                label.setEnabled(number not in scenario.folded)
                position.setCurrentIndex(position.findData(seat.position))
        for slot, field in self.fields.items():
            name, at = slot
            is_seated = at is None or at < len(scenario.seats)
            cannot_call = name == "calls" and at in (scenario.advised, *scenario.folded)
            field.setVisible(is_seated and not cannot_call)
            if is_seated:
                field.show_text(text := slot_text(scenario, slot))
                field.mark((0, len(text)) if slot == wrong and text else None)

    def _titled(self, name: str) -> QLayout:
        return column(Label(_WORDS[name][0], "muted"), self._add((name, None)), gap=2)

    def _add_seat(self, seat: int) -> None:
        self._names.append(Label(kind="heading"))
        self._names[seat].setMinimumWidth(50)
        self.positions.append(position := QComboBox())
        position.setAccessibleName(f"Seat {seat + 1}: Position")
        for each in ("", *POSITIONS):
            position.addItem(each or "?", each)
        position.activated.connect(lambda: self._place(seat))
        fields = (self._add((name, seat)) for name in _SEAT_DETAILS)
        for place, widget in enumerate((self._names[seat], position, *fields)):
            self._grid.addWidget(widget, seat + 1, place)

    def _add(self, slot: Slot) -> Field:
        (name, seat), (title, blank, tip) = slot, _WORDS[slot[0]]
        limit = {"calls": parse.MAX_LENGTH, "prizes": 200}.get(name, amounts.MAX_LENGTH)
        field = Field(title if seat is None else f"Seat {seat + 1}: {title}", blank, limit)
        field.setMinimumWidth(50)
        set_tip(field, tip)
        field.typed.connect(partial(self._write, slot))
        field.stepped.connect(lambda steps: self.focusNextPrevChild(steps > 0))
        field.refused.connect(self._calculator.complained)
        self.fields[slot] = field
        return field

    def _place(self, seat: int) -> None:
        with self._calculator.editing() as editor:
            editor.place_seat(seat, self.positions[seat].currentData())

    def _write(self, slot: Slot, text: str) -> None:
        name, seat = slot
        with self._calculator.editing() as editor:
            if seat is None:
                editor.set_table(slot, **{name: text})
            else:
                editor.set_seat(seat, slot, **{name: text})
