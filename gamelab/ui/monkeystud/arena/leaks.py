"""The Arena's search for leaks: the costly habits, their decisions, and where the chips go."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.arena.asking import questions
from gamelab.monkeystud.arena.leaks.report import CostlyDecision, LeakReport
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.ui.monkeystud.arena.mode import (
    ArenaMode,
    BotChoice,
    Plan,
    as_entrants,
    count_box,
    scrolling,
)
from gamelab.ui.monkeystud.arena.replay_list import ReplayList
from gamelab.ui.monkeystud.arena.runs import News, play_hands
from gamelab.ui.monkeystud.arena.shares import SharesChart
from gamelab.ui.monkeystud.faults import ask_button
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.painting import RIGHT

_KINDS = {True: "against the odds", False: "how this rival plays"}


class LeaksMode(ArenaMode):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.report: LeakReport | None = None
        self._listed: Sequence[CostlyDecision] = ()
        self.bot = BotChoice("Bot", settings, "monkeystud.leaks.bot", "p_computer")
        self.against = BotChoice(
            "Against", settings, "monkeystud.leaks.against", measures.SPARRING_PARTNER
        )
        self.choices.setLayout(row(Label("Bot"), self.bot, 6, Label("Against"), self.against))
        counts = range(heads_up.FEWEST_HANDS, measures.MOST_LEAKS_HANDS + 1, 5000)
        self.hands = count_box(
            "Hands", counts, settings, "monkeystud.leaks.hands", measures.LEAKS_HANDS
        )
        self.options.setLayout(row(Label("Hands"), (self.hands, 1)))

        self.leaks = _leak_table()
        self.leaks.currentItemChanged.connect(self._show_decisions)
        self.ask_button = ask_button(self._ask)
        self.decisions = ReplayList("Its costliest decisions", self.ask_button)
        self.decisions.setFixedHeight(126)
        self.decisions.opened.connect(self.hand_wanted)
        self.chart = SharesChart()
        self._hint = Label("Leaks appear here, each with its cost and hands to replay.", "muted")
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._scroll = scrolling((self.leaks, 1), self.decisions, self.chart)
        self.lay_out((self._scroll, 1), (self._hint, 1))
        self._show_report(None)
        self.end()

    def set_entrants(self, entrants: Sequence[Entrant]) -> None:
        self.bot.offer(entrants, own_place=0)
        self.against.offer(entrants)

    def plan(self, seed: int) -> Plan:
        entrants = as_entrants([self.bot.bot, self.against.bot])
        setup = heads_up.Setup(entrants, self.hands.value(), seed)

        return Plan(entrants, setup.hands, seed, partial(play_hands, measures.leaks, setup))

    def begin(self, plan: Plan) -> None:
        super().begin(plan)
        self._show_report(None)
        self.say("Playing the first hands…", "Each decision is tried with every other move too.")

    def show_news(self, news: News) -> None:
        super().show_news(news)
        if news.result is not None:
            self._show_report(news.result)

    def end(self) -> None:
        if self.report is None:
            self.say(
                "Where do a bot’s chips go?",
                "Each decision is played again with every other move, on the same cards.",
                "Add your own bot on the right to choose it above.",
            )
        elif not self.report.finished:
            self.say(f"Stopped. {self.report.headline}", *self.report.remarks)

    def _show_report(self, report: LeakReport | None) -> None:
        self.report = report
        self._scroll.setVisible(report is not None)
        self._hint.setVisible(report is None)
        if report is None:
            return
        self.say(report.headline, *report.remarks)
        self.leaks.clear()
        for leak in report.leaks:
            cells = [leak.habit, leak.better.name.lower(), _KINDS[leak.against_the_odds]]
            item = QTreeWidgetItem(self.leaks, [*cells, f"{leak.hands:,}", leak.cost_in_words])
            for place in (3, 4):
                item.setTextAlignment(place, RIGHT)
        self.leaks.setCurrentIndex(self.leaks.model().index(0, 0))
        self._show_decisions()
        self.chart.show_tables(
            {
                title: {each.name: each.antes / report.hands for each in shares if each.hands}
                for title, shares in report.tables.items()
            }
        )

    def _show_decisions(self) -> None:
        if self.report is None:
            return
        leaks, place = self.report.leaks, self.leaks.currentIndex().row()
        self._listed = leaks[place].costliest if 0 <= place < len(leaks) else self.report.costliest
        names = {each.id: each.name for each in self.report.setup.entrants}
        self.decisions.show_hands([(each.hand.named(names), each.words) for each in self._listed])
        self.ask_button.setEnabled(bool(self._listed))

    def _ask(self) -> None:
        if self.report is not None:
            bot = self.report.setup.entrants[0]
            [question] = questions(self._listed[self.decisions.place].hand, bot)
            self.question_asked.emit(bot, question)


def _leak_table() -> QTreeWidget:
    table = QTreeWidget()
    table.setRootIsDecorated(False)
    table.setAccessibleName("Leaks")
    table.setMinimumHeight(110)
    table.setHeaderLabels(["Leak", "Better", "Why", "Hands", "Cost, antes a hand"])
    for place in (3, 4):
        table.headerItem().setTextAlignment(place, RIGHT)
    table.header().setStretchLastSection(False)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return table
