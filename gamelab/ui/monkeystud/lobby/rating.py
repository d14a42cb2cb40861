"""The player's rating, game by game."""

from gamelab.monkeystud.table.ladder import Career
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.plot import Plot

HOW = "Each game that you finish alone against monkeys moves it, and an upset moves it most."
MOST_DOTS = 30


class RatingPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        hint = "Finish a game against monkeys, and your rating is drawn here."
        self.plot = Plot(lab, "Your rating after each game", hint, x_ticks={0: ""})
        super().__init__("Rating", (self.plot, 1))
        self.record = Label(kind="muted")
        self.header.addWidget(self.record)
        self.body.setSpacing(2)
        set_tip(self.title, HOW)

    def show_career(self, career: Career) -> None:
        self.title.setText(f"Rating {round(career.rating):,}")
        self.record.setText(career.words())
        ratings = [each.before for each in career.results[:1]]
        ratings += [each.after for each in career.results]
        curve = Curve(range(len(ratings)), ratings, dots=len(ratings) <= MOST_DOTS)
        self.plot.show_curves([curve] if ratings else [])
