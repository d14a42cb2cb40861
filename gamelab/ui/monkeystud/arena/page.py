"""The Arena page: bots play a tournament while the standings move."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QScrollArea, QSpinBox, QWidget

from gamelab.monkeystud.arena import tournament
from gamelab.monkeystud.arena.standings import Standings
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.system import cores
from gamelab.ui import theme
from gamelab.ui.dialogs import confirm
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.actions import big
from gamelab.ui.monkeystud.arena.standings import StandingsChart
from gamelab.ui.monkeystud.faults import FaultPanel
from gamelab.ui.monkeystud.replay.loose_hand import LooseHand
from gamelab.ui.monkeystud.roster import Roster
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel

FIRST_FIELD = ("p_computer", "p_random", "p_caller", "p_raiser")
REFRESH_SECONDS = 0.05


class News(NamedTuple):
    standings: Standings
    reports: list[tournament.Report]


def play(entrants: Sequence[Entrant], games: int, seed: int, jobs: int) -> Iterator[News]:
    """A tournament in batches, since games can finish faster than a window can draw them."""
    reports, due = [], 0.0
    with closing(tournament.run(entrants, games, seed, jobs)) as run:
        for standings, report in run:
            if report is not None and any(report.notes):
                reports.append(report)
            if time.monotonic() >= due or standings.games == games:
                yield News(standings, reports)
                reports, due = [], time.monotonic() + REFRESH_SECONDS


class ArenaPage(QWidget):
    hand_wanted = Signal(object)
    """A `LooseHand`."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._settings = settings = lab.settings
        self._names: dict[str, str] = {}
        self._total = self._seed = 0
        self.job = lab.job()
        self.job.progressed.connect(self._show_news)
        self.job.finished.connect(self._show_state)
        self.job.failed.connect(self._fail)

        self.roster = Roster("Entrants", settings, "monkeystud.entrants", FIRST_FIELD)
        self.roster.changed.connect(self._show_field)
        self.games = QSpinBox(minimum=1, maximum=1_000_000, singleStep=100)
        self.games.setAccessibleName("Games")
        self.games.setValue(settings.get("monkeystud.games", 1000))
        self.jobs = QSpinBox(minimum=1, maximum=cores(tournament.MAX_JOBS))
        self.jobs.setAccessibleName("Cores")
        self.jobs.setValue(settings.get("monkeystud.jobs", cores(tournament.MAX_JOBS)))
        set_tip(self.jobs, "With one core, a bot that learns sees every game.")
        self.run_button = big(Button(kind="primary", action=self.main_action))
        self.reload_button = Button(
            "Reload bots",
            "fa6s.rotate",
            tip="Read edited bots again and start over (Ctrl+R)",
            action=self.start,
        )
        counts = row(Label("Games"), (self.games, 3), 4, Label("Cores"), (self.jobs, 2))
        side = QWidget()
        side.setFixedWidth(280)
        side.setLayout(
            column(
                (self.roster, 1),
                Panel("", counts, self.reload_button, self.run_button),
                gap=theme.GAP,
            )
        )

        self.notice = Notice(closable=True)
        self.verdict = Label(kind="title", wrap=True)
        self.verdict.setMinimumWidth(1)
        self.count = Label(kind="muted")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Games played")
        self.chart = StandingsChart()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        scroll.setWidget(self.chart)
        self.faults = FaultPanel()
        self.faults.opened.connect(self._open_hand)
        results = Panel("", self.verdict, self.count, self.bar, (scroll, 1))
        main = column(self.notice, (results, 3), (self.faults, 2), gap=theme.GAP)
        self.setLayout(row((main, 1), side, gap=theme.GAP))
        self._show_field()

    def main_action(self) -> None:
        if self.job.running:
            self.cancel()
        else:
            self.start()

    def start(self) -> None:
        """Every run loads the bots afresh, so this is also how an edited one comes back."""
        if warning := tournament.slow_warning(self.roster.entrants, self.games.value()):
            confirm(
                self,
                "Run a slow tournament?",
                f"{warning} You can stop it at any time.",
                "Run",
                self._run,
            )
        else:
            self._run()

    def cancel(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._show_state()

    def _run(self) -> None:
        entrants, games, jobs = self.roster.entrants, self.games.value(), self.jobs.value()
        self._settings.set("monkeystud.games", games)
        self._settings.set("monkeystud.jobs", jobs)
        self._names = {entrant.id: entrant.name for entrant in entrants}
        self._total = games
        self._seed = seed = random.randrange(10**9)
        self.notice.clear()
        self.faults.reset(self._names)
        self.chart.show_standings(Standings.before_play(entrants))
        self.job.start(lambda: play(entrants, games, seed, jobs))
        self._show_state()

    def _show_field(self) -> None:
        entrants = self.roster.entrants
        self.reload_button.setVisible(any(entrant.bot not in BUILT_IN for entrant in entrants))
        if not self.job.running and not self.chart.standings.games:
            self.chart.show_standings(Standings.before_play(entrants))
        self._show_state()

    def _show_news(self, news: News) -> None:
        self.chart.show_standings(news.standings)
        for report in news.reports:
            self.faults.add_faults(report.outcome.number, report.notes.faults)
        self.faults.add_output([line for report in news.reports for line in report.notes.output])
        self._show_state()

    def _show_state(self) -> None:
        standings, running = self.chart.standings, self.job.running
        self.run_button.setText("Stop  (Esc)" if running else "Run  (Space)")
        self.bar.setRange(0, self._total or 1)
        self.bar.setValue(standings.games)
        if standings.games:
            finished = standings.games == self._total
            stopped = "" if running or finished else "Stopped after "
            self.verdict.setText(standings.verdict(finished))
            self.count.setText(
                f"{stopped}{standings.games:,} of {self._total:,} games, "
                f"{standings.hands:,} hands. Seed {self._seed}."
            )
        elif running:
            self.verdict.setText("Playing the first game…")
            self.count.setText("Standings appear as games finish.")
        else:
            self.verdict.setText("Which bot wins the most games?")
            self.count.setText("Add built-in bots or your own on the right, then run.")

    def _fail(self, reason: str) -> None:
        self.notice.say(reason, "bad")
        self._show_state()

    def _open_hand(self, fault: Fault) -> None:
        player, cards, history = fault.view
        name, holes = self._names[player], {player: cards[0]} if cards else {}
        self.hand_wanted.emit(
            LooseHand(
                f"{name}’s fault",
                history,
                self._names,
                holes,
                player,
                len(history.split()),
                f"{name}: {fault.trouble.summary}",
            )
        )
