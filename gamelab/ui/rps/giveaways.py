"""The page that tells a player how they give themselves away."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from gamelab.rps.match.words import rounds_in_words
from gamelab.rps.players.giveaways.finding import Giveaway
from gamelab.rps.players.giveaways.study import Habit, Study
from gamelab.rps.rules import THREE, Outcome
from gamelab.ui import theme
from gamelab.ui.rounds.drawn_face import draw_sign
from gamelab.ui.rps.columns import Column, Columns
from gamelab.ui.rps.leaks import LeakTable
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.painting import CENTRE, draw_box, painting
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

SHIFTS = ("stay", "move on", "move back")


class GiveawaysPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.after = {result: HabitPanel(f"After a {result}", SHIFTS) for result in Outcome}
        self.throws = HabitPanel("Your throws", THREE)
        self.leaks = LeakTable()
        self.headline = Label(kind="hero")
        self.basis = Label(kind="small", wrap=True)
        self.findings: list[Finding] = []
        self._scroll = QScrollArea(widgetResizable=True)
        summary = Panel("", self.headline, (self._scroll, 1), self.basis)

        signs = Panel("How you look before each throw", (self.leaks, 1))
        top = row((summary, 1), (signs, 1), gap=theme.GAP)
        bottom = row(*((x, 1) for x in (*self.after.values(), self.throws)), gap=theme.GAP)
        self.setLayout(column((top, 8), (bottom, 5), gap=theme.GAP))

    def show_giveaways(self, found: Study, name: str, total: int) -> None:
        rounds = sum(found.throws.counts)
        self.findings = [Finding(giveaway) for giveaway in found.giveaways]
        parts: list[QWidget] = [*self.findings]
        if found.giveaways:
            self.headline.setText(f"{counted(len(found.giveaways), 'giveaway')} found")
        else:
            self.headline.setText("Nothing proved yet" if rounds else "No rounds yet")
            hint = "A plain tell takes about fifteen rounds to prove, and a slight habit many more."
            parts.append(Label(hint, wrap=True))
        listing = QWidget()
        listing.setLayout(column(*parts, STRETCH, gap=6))
        self._scroll.setWidget(listing)
        span = (f"the last {rounds:,} of " if rounds < total else "") + rounds_in_words(total)
        self.basis.setText(
            f"From {span} played by {name}. Only what is proved is named, so you may look as "
            "often as you like. To move on is to go from rock to paper, paper to scissors, or "
            "scissors to rock. The dashed lines mark random play."
        )
        for result, panel in self.after.items():
            panel.show_habit(found.after[result])
        self.throws.show_habit(found.throws)
        self.leaks.show_leaks(found.leaks, {giveaway.sign for giveaway in found.giveaways})


class Finding(QWidget):
    """One giveaway, beside a drawing of it."""

    def __init__(self, giveaway: Giveaway) -> None:
        super().__init__()
        self.giveaway = giveaway
        self.setAccessibleName(giveaway.text)
        words = column(
            Label(giveaway.title, "title", wrap=True),
            Label(giveaway.detail, wrap=True),
            Label(giveaway.advice, "muted", wrap=True),
            gap=2,
        )
        words.setContentsMargins(80, 10, 12, 10)
        self.setLayout(words)

    def paintEvent(self, event: QPaintEvent) -> None:
        found, box = self.giveaway, QRectF(12, self.height() / 2 - 28, 56, 56)
        with painting(self) as painter:
            draw_box(painter, QRectF(self.rect()), "window", 10)
            if found.sign:
                draw_sign(painter, box, found.sign, found.is_high)
            else:
                icon = "fa6s.arrows-spin" if found.kind == "pattern" else "fa6s.repeat"
                theme.icon(icon, "accent").paint(painter, box.adjusted(9, 9, -9, -9).toRect())


class HabitPanel(Panel):
    def __init__(self, title: str, labels: Sequence[str]) -> None:
        self._labels = [label.capitalize() for label in labels]
        self.columns = Columns(title)
        self.tries = Label(kind="muted")
        self.tries.setAlignment(CENTRE)
        super().__init__(title, (self.columns, 1), self.tries)

    def show_habit(self, habit: Habit) -> None:
        tries = sum(habit.counts)
        columns = [
            Column(label, count / tries, habit.is_proved and count == max(habit.counts))
            for label, count in zip(self._labels, habit.counts, strict=True)
            if tries
        ]
        self.columns.show_columns(columns, "This fills in as you play.")
        flag = " · ⚑ a giveaway" if habit.is_proved else ""
        self.tries.setText(counted(tries, "time") + flag if tries else "")
