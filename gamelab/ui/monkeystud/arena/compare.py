"""The Arena's comparison: is the new bot better than the old?"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from gamelab.monkeystud.arena import heads_up, measures
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.ui.monkeystud.arena.intervals import IntervalChart
from gamelab.ui.monkeystud.arena.mode import ArenaMode, BotChoice, Plan, as_entrants, count_box
from gamelab.ui.monkeystud.arena.runs import News, play_hands
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Label, set_tip
from gamelab.ui.widgets.layout import row

if TYPE_CHECKING:
    from gamelab.monkeystud.arena.compare.verdict import BotComparison


class CompareMode(ArenaMode):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.new = BotChoice("New bot", settings, "monkeystud.compare.new", "p_odds")
        self.old = BotChoice("Old bot", settings, "monkeystud.compare.old", "p_computer")
        self.against = BotChoice(
            "Against", settings, "monkeystud.compare.against", "", "each other"
        )
        self.choices.setLayout(
            row(
                Label("New"), self.new, 6, Label("Old"), self.old, 6, Label("Against"), self.against
            )
        )
        counts = range(heads_up.FEWEST_HANDS, measures.MOST_COMPARE_HANDS + 1, 10_000)
        self.hands = count_box(
            "Hands at most", counts, settings, "monkeystud.compare.hands", measures.COMPARE_HANDS
        )
        set_tip(self.hands, "It stops sooner if the answer is clear.")
        self.options.setLayout(row(Label("Hands at most"), (self.hands, 1)))
        self.chart = IntervalChart()
        self.lay_out((self.chart, 1))
        self._invite()

    def set_entrants(self, entrants: Sequence[Entrant]) -> None:
        self.new.offer(entrants, own_place=0)
        self.old.offer(entrants, own_place=1)
        self.against.offer(entrants)

    def plan(self, seed: int) -> Plan:
        entrants = as_entrants(
            [each.bot for each in (self.new, self.old, self.against) if each.bot]
        )
        setup = heads_up.Setup(entrants, self.hands.value(), seed)

        return Plan(entrants, setup.hands, seed, partial(play_hands, measures.compare, setup))

    def begin(self, plan: Plan) -> None:
        super().begin(plan)
        self.chart.clear()
        self.say("Playing the first hands…", "The first run takes some seconds longer to start.")

    def show_news(self, news: News) -> None:
        super().show_news(news)
        found: BotComparison | None = news.result
        if found is not None:
            self.chart.add(found)
            self.say(found.headline, found.figures, *found.remarks)
            if found.finished:
                self.bar.setValue(self.bar.maximum())

    def end(self) -> None:
        if not self.chart.comparisons:
            self._invite()
        elif not (found := self.chart.comparisons[-1]).finished:
            self.say(f"Stopped. {found.headline}", found.figures, *found.remarks)

    def _invite(self) -> None:
        self.say(
            "Did a change help?",
            "Both bots get the same cards, and the luck of the deal is taken out.",
            "Add your own on the right to choose them above.",
        )
