"""The page that tells a player how they give themselves away."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from gamelab.rps.giveaways import FEWEST_LOOKS, SHIFTS, Giveaways, Habit, Leak
from gamelab.rps.rules import THREE, Outcome
from gamelab.rps.tells import SIGNS
from gamelab.ui import theme
from gamelab.ui.rps.columns import Column, Columns
from gamelab.ui.rps.live_tells import SIGN_NAMES
from gamelab.ui.rps.players import rounds_in_words
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE, RIGHT
from gamelab.ui.widgets.panels import Notice, Panel


class GiveawaysPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.headline = Label(kind="hero")
        self.basis = Label(kind="muted", wrap=True)
        self.claims = Label(wrap=True)
        self.claims.setFont(theme.font(14))
        listing = QWidget()
        listing.setLayout(column(self.claims, STRETCH))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(listing)
        summary = Panel("How you give yourself away", self.headline, (scroll, 1), self.basis)
        self.after = {result: HabitPanel(f"After a {result}", SHIFTS) for result in Outcome}
        self.throws = HabitPanel("Your throws", THREE)
        self.leaks = LeaksPanel()
        habits = [(panel, 1) for panel in (*self.after.values(), self.throws)]
        top = row((summary, 1), (self.leaks, 1), gap=theme.GAP)
        self.setLayout(column((top, 6), (row(*habits, gap=theme.GAP), 5), gap=theme.GAP))

    def show_giveaways(self, found: Giveaways, name: str, total: int) -> None:
        rounds, claims = sum(found.throws.counts), found.claims
        if claims:
            self.headline.setText(f"{len(claims)} giveaway{'s' * (len(claims) > 1)} found")
            self.claims.setText("\n".join(f"•  {claim}" for claim in claims))
        elif rounds:
            self.headline.setText("Nothing proved yet")
            self.claims.setText("So far luck could explain all that you do. Keep playing.")
        else:
            self.headline.setText("No rounds yet")
            self.claims.setText("Play thirty rounds or so, then come back to see your habits.")
        span = f"the last {rounds:,} of " * (rounds < total) + rounds_in_words(total)
        self.basis.setText(
            f"From {span} played by {name}. A giveaway is named only "
            "when luck would show it less than once in 1,000 times. To move on is to go from "
            "rock to paper, paper to scissors, or scissors to rock."
        )
        for result, panel in self.after.items():
            panel.show_habit(found.after[result])
        self.throws.show_habit(found.throws)
        self.leaks.show_leaks(found.leaks)


class HabitPanel(Panel):
    def __init__(self, title: str, labels: Sequence[str]) -> None:
        self._labels = labels
        self.columns = Columns(title)
        self.tries = Label(kind="muted")
        self.verdict = Label()
        self.verdict.setAlignment(CENTRE)
        super().__init__(title, (self.columns, 1), self.verdict)
        self.header.addWidget(self.tries)

    def show_habit(self, habit: Habit) -> None:
        tries = sum(habit.counts)
        columns = [
            Column(label.capitalize(), count / tries, strong=place == habit.standout)
            for place, (label, count) in enumerate(zip(self._labels, habit.counts, strict=True))
            if tries
        ]
        self.columns.show_columns(columns, "This fills in as you play.")
        self.tries.setText(f"{tries:,} time{'s' * (tries > 1)}" if tries else "")
        self.verdict.setText("⚑ A giveaway" if habit.claim else "Could be luck" if tries else "")


class LeaksPanel(Panel):
    """Each sign's average before each throw."""

    def __init__(self) -> None:
        grid = QGridLayout()
        titles = [*(f"Before {move}" for move in THREE), ""]
        self.cells = {sign: [Label() for _ in titles] for sign in SIGNS}
        for line, (name, cells) in enumerate(
            [("", [Label(title, "small") for title in titles])]
            + [(SIGN_NAMES[sign], cells) for sign, cells in self.cells.items()]
        ):
            grid.addWidget(Label(name), line, 0)
            for place, cell in enumerate(cells, 1):
                cell.setAlignment(RIGHT)
                grid.addWidget(cell, line, place)
        grid.setColumnMinimumWidth(len(titles), 150)
        self.notice = Notice()
        super().__init__("Which tells leak", (grid, 1), self.notice)

    def show_leaks(self, leaks: dict[str, Leak]) -> None:
        for sign, (*figures, verdict) in self.cells.items():
            leak = leaks[sign]
            for move, cell in zip(THREE, figures, strict=True):
                cell.setText(f"{leak.means[move]:.0%}" if move in leak.means else "–")
            if leak.rounds < FEWEST_LOOKS:
                verdict.setText(f"Seen {leak.rounds} of {FEWEST_LOOKS} times")
            else:
                verdict.setText("⚑ Leaks" if leak.claim else "Could be luck")
        unseen = not any(leak.rounds for leak in leaks.values())
        self.notice.say("Tells come from rounds played with the camera on." if unseen else "")
