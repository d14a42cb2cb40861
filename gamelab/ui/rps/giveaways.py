"""The page that tells a player how they give themselves away."""

from collections.abc import Sequence

from PySide6.QtWidgets import QScrollArea, QWidget

from gamelab.rps.match.tells import SIGNS
from gamelab.rps.match.words import rounds_in_words
from gamelab.rps.players.giveaways import BY_LUCK, SHIFTS, Giveaways, Habit
from gamelab.rps.rules import THREE, Outcome
from gamelab.ui import theme
from gamelab.ui.rounds.analysis.columns import Column, Columns
from gamelab.ui.rps.leaks import LeakTable
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE
from gamelab.ui.widgets.panels import Notice, Panel
from gamelab.words import counted


class GiveawaysPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.after = {result: HabitPanel(f"After a {result}", SHIFTS) for result in Outcome}
        self.throws = HabitPanel("Your throws", THREE)
        self.leaks = LeakTable()
        habits = [*self.after.values(), self.throws]

        self.headline = Label(kind="hero")
        self.basis = Label(kind="small", wrap=True)
        self.claims = [Notice() for _ in range(len(habits) + len(SIGNS))]
        listing = QWidget()
        listing.setLayout(column(*self.claims, STRETCH, gap=6))
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(listing)
        summary = Panel("How you give yourself away", self.headline, (scroll, 1), self.basis)

        top = row((summary, 1), (Panel("Which tells leak", (self.leaks, 1)), 1), gap=theme.GAP)
        bottom = row(*((panel, 1) for panel in habits), gap=theme.GAP)
        self.setLayout(column((top, 6), (bottom, 5), gap=theme.GAP))

    def show_giveaways(self, found: Giveaways, name: str, total: int) -> None:
        rounds, claims = sum(found.throws.counts), found.claims
        if claims:
            self.headline.setText(f"{counted(len(claims), 'giveaway')} found")
        elif rounds:
            self.headline.setText("Nothing proved yet")
            claims = ["So far, luck could explain everything that you do. Keep playing."]
        else:
            self.headline.setText("No rounds yet")
            claims = ["Play fifty rounds or so, then come back to see your habits."]
        for place, notice in enumerate(self.claims):
            text = claims[place] if place < len(claims) else ""
            notice.say(text, "warning" if found.claims else "accent")
        span = (f"the last {rounds:,} of " if rounds < total else "") + rounds_in_words(total)
        self.basis.setText(
            f"From {span} played by {name}. A giveaway is named only when luck would show it "
            f"less than once in {1 / BY_LUCK:,.0f} times. To move on is to go from rock to paper, "
            "paper to scissors, or scissors to rock. The dashed lines are luck."
        )
        for result, panel in self.after.items():
            panel.show_habit(found.after[result])
        self.throws.show_habit(found.throws)
        self.leaks.show_leaks(found.leaks)


class HabitPanel(Panel):
    def __init__(self, title: str, labels: Sequence[str]) -> None:
        self._labels = [label.capitalize() for label in labels]
        self.columns = Columns(title)
        self.tries = Label(kind="muted")
        self.verdict = Label()
        self.verdict.setAlignment(CENTRE)
        super().__init__(title, (self.columns, 1), self.verdict)
        self.header.addWidget(self.tries)

    def show_habit(self, habit: Habit) -> None:
        tries = sum(habit.counts)
        columns = [
            Column(label, count / tries, place == habit.standout)
            for place, (label, count) in enumerate(zip(self._labels, habit.counts, strict=True))
            if tries
        ]
        self.columns.show_columns(columns, "This fills in as you play.")
        self.tries.setText(counted(tries, "time") if tries else "")
        self.verdict.setText("⚑ A giveaway" if habit.claim else "Could be luck" if tries else "")
