"""A table with a column for each player, whose cells are also bars."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelab.ui.holdem.calculator import seat_colour
from gamelab.ui.widgets.figures import Column, Figure, FigureTable


class SeatColumn(NamedTuple):
    title: str
    seat: int


class Line(NamedTuple):
    title: str
    cells: Sequence[tuple[float, str]]
    """For each seat, how full its bar is, and its figure."""


class Figures(FigureTable):
    """The last `totals` lines are set in bold."""

    def __init__(self, name: str, totals: int = 0) -> None:
        super().__init__(name)
        self._totals = totals

    def show_lines(self, seats: Sequence[SeatColumn], lines: Sequence[Line]) -> None:
        inks = [seat_colour(each.seat) for each in seats]
        titles = [
            each.title.removeprefix("Seat ") if len(seats) > 6 else each.title for each in seats
        ]
        rows = []
        for number, (title, cells) in enumerate(lines):
            bars = (
                Figure(text, share, ink) for (share, text), ink in zip(cells, inks, strict=True)
            )
            rows.append([Figure(title, strong=number >= len(lines) - self._totals), *bars])
        self.show_rows(
            [Column("", is_words=True, fits_text=True), *map(Column, titles, inks)], rows
        )
