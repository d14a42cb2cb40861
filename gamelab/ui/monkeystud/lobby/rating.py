"""The player's rating and accuracy, game by game and side by side."""

from gamelab.monkeystud.rules.narration import percent
from gamelab.monkeystud.table.ladder import Career
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.coach.report import ACCURACY_TIP
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.curve import Curve
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Panel
from gamelab.ui.widgets.plot import Plot

HOW = "Each game alone against monkeys, without the coach, moves it. An upset moves it most."
MOST_DOTS = 20
_PERCENTS = {0.0: "0", 0.5: "50", 1.0: "100"}


class RatingPanel(Panel):
    def __init__(self, lab: Lab) -> None:
        super().__init__("")
        self.rating, self.accuracy = Label(kind="heading"), Label(kind="heading")
        self.record, self.average = Label(kind="small"), Label(kind="small")
        self.plot = Plot(lab, "Your rating after each game", "Finish a rated game.", {0: ""})
        self.accuracy_plot = Plot(
            lab, "Your accuracy in each game", "How well you chose, luck aside.", {0: ""}, _PERCENTS
        )
        set_tip(self.rating, HOW)
        set_tip(self.accuracy, ACCURACY_TIP)
        halves = (
            column(self.rating, self.record, (self.plot, 1), gap=0),
            column(self.accuracy, self.average, (self.accuracy_plot, 1), gap=0),
        )
        for plot in (self.plot, self.accuracy_plot):
            plot.setFixedWidth(148)
        self.body.addLayout(row(*halves, gap=4), 1)

    def show_career(self, career: Career) -> None:
        self.rating.setText(f"Rating {round(career.rating):,}")
        self.record.setText(career.words())
        ratings = [each.before for each in career.results[:1]]
        ratings += [each.after for each in career.results]
        dots = len(ratings) <= MOST_DOTS
        self.plot.show_curves([Curve(range(len(ratings)), ratings, dots=dots)] if ratings else [])

        by_game = {
            game: result.accuracy
            for game, result in enumerate(career.results, 1)
            if result.accuracy is not None
        }
        scores = list(by_game.values())
        self.accuracy.setText(f"Accuracy {percent(scores[-1])}" if scores else "Accuracy")
        self.average.setText(f"Average {percent(sum(scores) / len(scores))}" if scores[1:] else "")
        curve = Curve(list(by_game), scores, series=1, dots=len(scores) <= MOST_DOTS)
        self.accuracy_plot.show_curves([curve] if scores else [])
