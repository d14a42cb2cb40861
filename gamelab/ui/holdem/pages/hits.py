"""What a hand or a range flops, what it has hit on each street, and narrowing it by that."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.hits.made_hands import MADE
from gamelab.holdem.spot import STREETS
from gamelab.holdem.study.narrowing import Narrowing, narrow
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.pages.hit_rows import KEEP, NAME, HitRows
from gamelab.ui.holdem.pages.range_grid import RangeGrid, Shown
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import column, row

_KEY = "Point at a row to light its hands. ✓ keeps only the ticked rows; ✕ drops a row."
_FLOP_KEY = "A hand flops one made hand and any draws. Others’ cards are not taken out."


class Hits(QWidget):
    """The rows under the range page's grid. It draws on that grid while it is in view."""

    def __init__(self, calculator: Calculator, grid: RangeGrid) -> None:
        super().__init__()
        self._calculator, self._grid = calculator, grid
        self.street = Segmented({str(size): name for size, name in STREETS.items() if size})
        self.street.chosen.connect(self.refresh)
        self.widen = Button(
            "Widen", tip="Take back what was kept and dropped on this street", action=self._widen
        )
        self.made, self.draws = HitRows("Made hands"), HitRows("Draws")
        self.trail, self._key = Label(kind="muted"), Label(kind="small", wrap=True)
        self.trail.setMinimumWidth(1)
        self._narrowing: Narrowing | None = None
        self._board_size, self._pinned = 0, ""
        for rows in (self.made, self.draws):
            rows.pressed.connect(partial(self._press, rows))
            rows.hover_moved.connect(self._light)
        self.setLayout(
            column(self.trail, row((self.made, 4), (self.draws, 5), gap=8),
                   row((self._key, 1), self.widen, self.street), gap=4)
        )  # fmt: skip

    def refresh(self) -> None:
        """It does not wait for the table's answer: filters that leave no hand are undone here."""
        editor, size = self._calculator.editor, self._calculator.scenario.street
        if size != self._board_size:
            self._board_size = size
            self.street.set_value(str(size))
        for value, button in self.street.buttons.items():
            button.setVisible(int(value) <= size)
        board = (editor.cards_at("board") or ())[: min(size, int(self.street.value))]
        blockers = [
            card for card, at in editor.owners().items() if at not in (editor.seat, "board")
        ]
        self._narrowing = found = narrow(editor.scenario.seats[editor.seat], board, blockers)
        can_narrow = bool(size) and len(editor.cards_at(editor.seat) or ()) < 2
        for rows in (self.made, self.draws):
            rows.has_buttons = can_narrow
        self.street.setVisible(size > 3)
        self.widen.setVisible(can_narrow)
        self.widen.setEnabled(any(hit.keeps is not None for hit in found.hits))
        self.trail.setText(found.trail)
        self._key.setText(_KEY if can_narrow else "" if size else _FLOP_KEY)
        self._light()

    def _light(self) -> None:
        if (found := self._narrowing) is None or not self.isVisible():
            return
        both, ink = (self.made, self.draws), seat_colour(self._calculator.editor.seat)
        under = (rows.hits[rows.hovered // 3].name for rows in both if rows.hovered is not None)
        name = next(under, self._pinned)
        self.made.show_hits([hit for hit in found.hits if hit.name in MADE], ink, name)
        self.draws.show_hits([hit for hit in found.hits if hit.name not in MADE], ink, name)
        lit = next((hit.weights for hit in found.hits if hit.name == name), None)
        self._grid.show_range(Shown(found.before, found.live, ink, left=found.after, lit=lit))

    def _press(self, rows: HitRows, cell: int) -> None:
        name, part = rows.hits[cell // 3].name, cell % 3
        if part == NAME:
            self._pinned = "" if name == self._pinned else name
            self._light()
        elif rows.has_buttons:
            with self._calculator.editing() as editor:
                editor.toggle_filter(
                    editor.seat, Filter(int(self.street.value), name, part == KEEP)
                )

    def _widen(self) -> None:
        with self._calculator.editing() as editor:
            editor.widen(editor.seat, int(self.street.value))
