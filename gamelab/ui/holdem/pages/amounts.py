"""The fields for the pot, the bets, the stacks and the calling ranges."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from gamelab.holdem import amounts, report
from gamelab.holdem.ranges import parse
from gamelab.holdem.study.stakes import Slot, slot_text
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.field import Field
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.layout import column, row

# Each field's title, what it shows while it is blank, and its tip.
_WORDS = {
    "pot": ("Pot, with their bet", "Such as 150", "Everything in the middle, all bets included"),
    "to_call": ("To call", "Nothing", "What you must add to stay in"),
    "bet": ("You put in", "All in", "Your bet or raise, the call included"),
    "stack": ("Stack", "Deep", "Its chips, counting what it has bet so far"),
    "paid": ("Bet so far", "Auto", "Its part of the pot. Left blank, it is worked out"),
    "calls": ("Calls with", "All of its range", "A range, or hits like “top pair+, flush draw”"),
}


class Amounts(QWidget):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.fields: dict[Slot, Field] = {}
        self._titles = {name: Label(title, "muted") for name, (title, *_) in _WORDS.items()}
        self._names: list[Label] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        self._grid.setColumnStretch(1, 2)
        self._grid.setColumnStretch(2, 2)
        shared: list[Slot] = [("pot", None), ("to_call", None), ("bet", None)]
        tops = row(*(column(self._titles[slot[0]], self._add(slot), gap=3) for slot in shared))
        for place, name in enumerate(("stack", "paid", "calls"), 1):
            self._grid.addWidget(self._titles[name], 0, place)
        self.setLayout(column(tops, self._grid))

    def refresh(self, shoving: bool, wrong: Slot | None) -> None:
        scenario, advised = self._calculator.scenario, self._calculator.editor.advised
        while len(self._names) < len(scenario.seats):
            self._add_seat(len(self._names))
        for seat, label in enumerate(self._names):
            label.setVisible(seat < len(scenario.seats))
        self._grid.setColumnStretch(3, 5 * shoving)
        for name in ("bet", "calls"):
            self._titles[name].setVisible(shoving)
        for slot, field in self.fields.items():
            name, seat_number = slot
            if seat_number is not None and seat_number >= len(scenario.seats):
                field.hide()
                continue
            is_out = seat_number in scenario.folded
            wanted = {
                "bet": shoving,
                "calls": shoving and seat_number != advised and not is_out,
                "stack": not is_out,
            }
            field.setVisible(wanted.get(name, True))
            field.show_text(text := slot_text(scenario, slot))
            field.mark((0, len(text)) if slot == wrong and text else None)
        for seat, label in enumerate(self._names[: len(scenario.seats)]):
            label.setText(report.hand_text(scenario.name(seat), 12))

    def _add_seat(self, seat: int) -> None:
        self._names.append(Label(kind="heading"))
        self._names[seat].setMinimumWidth(54)
        self._grid.addWidget(self._names[seat], seat + 1, 0)
        slots: list[Slot] = [("stack", seat), ("paid", seat), ("calls", seat)]
        for place, slot in enumerate(slots, 1):
            self._grid.addWidget(self._add(slot), seat + 1, place)

    def _add(self, slot: Slot) -> Field:
        (name, seat), (title, blank, tip) = slot, _WORDS[slot[0]]
        limit = parse.MAX_LENGTH if name == "calls" else amounts.MAX_LENGTH
        field = Field(title if seat is None else f"Seat {seat + 1}: {title}", blank, limit)
        set_tip(field, tip)
        field.typed.connect(partial(self._write, slot))
        field.stepped.connect(lambda steps: self.focusNextPrevChild(steps > 0))
        field.refused.connect(self._calculator.complained)
        self.fields[slot] = field
        return field

    def _write(self, slot: Slot, text: str) -> None:
        name, seat = slot
        with self._calculator.editing() as editor:
            if seat is None:
                editor.change(replace(editor.scenario, **{name: text}), slot)  # type: ignore[arg-type]
            else:
                editor.set_seat(seat, slot, **{name: text})
