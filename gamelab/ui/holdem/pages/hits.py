"""What the studied seat's range has hit on this board."""

from collections.abc import Mapping

from gamelab.holdem import report
from gamelab.holdem.study.made_hands import Hits, range_hits
from gamelab.ui.holdem.calculator import Calculator, seat_colour, seats_own
from gamelab.ui.holdem.pages.page import Page, Study
from gamelab.ui.widgets.bars import Bar, Bars
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column


class HitsPage(Page):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__(calculator)
        self.made = Bars("Made hands", "Sorting…", line_height=23)
        self.draws = Bars("Draws", "None.", line_height=23)
        self._title, self._total = Label(kind="title"), Label(kind="muted", wrap=True)
        self._study = Study[Hits](self)
        self.content.setLayout(
            column(
                self._title, self._total, self.made, Label("Draws", "heading"), self.draws, STRETCH
            )
        )

    def missing(self) -> str:
        if self.calculator.spot and len(self.calculator.spot.board) < 3:
            return "Add a flop, and click a seat to see what its range has hit."
        return self.no_player()

    def refresh(self) -> None:
        spot, seat = self.calculator.spot, self.calculator.editor.seat
        player = self.calculator.player(seat)
        assert spot is not None
        assert player is not None
        self._title.setText(
            f"{seats_own(seat)} {'hand' if player in spot.known else 'range'} on this board"
        )
        hits = self._study.ask(
            (spot, player), lambda: [range_hits(spot.weights[player], spot.board)]
        )
        if hits is None:
            return
        if player in spot.known:
            self._total.setText("This is one known hand. Click a seat with a range to see more.")
        else:
            self._total.setText(
                f"Exact shares of its {round(hits.total, 2):,g} combos after blockers."
            )
        self.made.show_bars(_bars(hits.made, hits.total, seat_colour(seat)))
        self.draws.show_bars(_bars(hits.draws, hits.total, "warning"))


def _bars(counts: Mapping[str, float], total: float, ink: str) -> list[Bar]:
    return [
        Bar(name, share, f"{report.percent(share, most=1)} ({round(count, 1):g})", ink)
        for name, count in counts.items()
        if (share := round(count / total, 12))
    ]
