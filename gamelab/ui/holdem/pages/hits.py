"""What a range has hit on each street, and narrowing it by that."""

from functools import partial

from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.hits.made_hands import MADE
from gamelab.holdem.spot import STREETS
from gamelab.holdem.study.narrowing import Narrowing, narrow
from gamelab.ui.holdem.calculator import Calculator, seat_colour
from gamelab.ui.holdem.pages.hit_rows import KEEP, NAME, HitRows
from gamelab.ui.holdem.pages.page import Page
from gamelab.ui.holdem.pages.range_grid import RangeGrid, Shown
from gamelab.ui.holdem.seats import SeatPicker
from gamelab.ui.widgets.controls import Button, Label, Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row


class HitsPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.whose = SeatPicker(calculator, calculator.select, self._ranged)
        self.street = Segmented({str(size): name for size, name in STREETS.items() if size})
        self.street.chosen.connect(self.follow)
        self.widen = Button(
            "Widen", tip="Take back what was kept and dropped on this street", action=self._widen
        )
        self.grid = RangeGrid(least=(30, 15))
        self.made, self.draws = HitRows("Made hands"), HitRows("Draws")
        self.trail = Label(kind="muted")
        self.trail.setMinimumWidth(1)
        self._narrowing: Narrowing | None = None
        self._board_size, self._pinned = 0, ""
        for rows in (self.made, self.draws):
            rows.pressed.connect(partial(self._press, rows))
            rows.hover_moved.connect(self._light)
        calculator.edited.connect(self.follow)  # A click must never meet the rows of an old table.
        key = "Point at a row to light its hands. ✓ keeps only the ticked rows; ✕ drops a row."
        self.content.setLayout(
            column(row(self.whose, STRETCH, self.widen, self.street), (self.grid, 1), self.trail,
                   row((self.made, 4), (self.draws, 5), gap=8), Label(key, "small", wrap=True),
                   gap=5)
        )  # fmt: skip

    def missing(self) -> str:
        # It does not wait for the table's answer: filters that leave no hand are undone here.
        if not self.calculator.scenario.street:
            return "Add a flop to see what a range has hit, and to narrow it street by street."
        if not self._ranged():
            return "No seat holds a range. Click one, then paint or type what it might hold."
        return ""

    def refresh(self) -> None:
        editor, seat, size = self.calculator.editor, self._seat, self.calculator.scenario.street
        if size != self._board_size:
            self._board_size = size
            self.street.set_value(str(size))
        for value, button in self.street.buttons.items():
            button.setVisible(int(value) <= size)
        board = (editor.cards_at("board") or ())[: int(self.street.value)]
        blockers = [card for card, at in editor.owners().items() if at not in (seat, "board")]
        self._narrowing = found = narrow(editor.scenario.seats[seat], board, blockers)
        self.whose.show_seat(seat, "hits")
        self.trail.setText(found.trail)
        self.widen.setEnabled(any(hit.keeps is not None for hit in found.hits))
        self._light()

    @property
    def _seat(self) -> int:
        """The seat that was clicked last, unless its cards are known."""
        ranged, clicked = self._ranged(), self.calculator.editor.seat
        return clicked if clicked in ranged else self.calculator.rival_among(ranged)

    def _ranged(self) -> list[int]:
        ranges = ((seat, self.calculator.range_of(seat)) for seat in self.calculator.playing)
        return [seat for seat, held in ranges if held is not None and (held > 0).sum() > 1]

    def _light(self) -> None:
        if (found := self._narrowing) is None or self.missing():
            return
        both, ink = (self.made, self.draws), seat_colour(self._seat)
        under = (rows.hits[rows.hovered // 3].name for rows in both if rows.hovered is not None)
        name = next(under, self._pinned)
        self.made.show_hits([hit for hit in found.hits if hit.name in MADE], ink, name)
        self.draws.show_hits([hit for hit in found.hits if hit.name not in MADE], ink, name)
        lit = next((hit.weights for hit in found.hits if hit.name == name), None)
        self.grid.show_range(Shown(found.before, found.live, ink, left=found.after, lit=lit))

    def _press(self, rows: HitRows, cell: int) -> None:
        name, part = rows.hits[cell // 3].name, cell % 3
        if part == NAME:
            self._pinned = "" if name == self._pinned else name
            self._light()
            return
        with self.calculator.editing() as editor:
            editor.toggle_filter(self._seat, Filter(int(self.street.value), name, part == KEEP))

    def _widen(self) -> None:
        with self.calculator.editing() as editor:
            editor.widen(self._seat, int(self.street.value))
