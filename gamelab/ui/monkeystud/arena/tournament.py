"""The Arena's tournament: standings that move as games finish, and hands to look at."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox

from gamelab.errors import BadInput
from gamelab.monkeystud.arena import hand_files, tournament
from gamelab.monkeystud.arena.standings import Standings
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.system import cores
from gamelab.ui.dialogs import ask_file, ask_where_to_save
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.arena.mode import ArenaMode, Plan, count_box, scrolling
from gamelab.ui.monkeystud.arena.replay_list import ReplayList
from gamelab.ui.monkeystud.arena.runs import News, play_games
from gamelab.ui.monkeystud.arena.standings import StandingsChart
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import column, row

LAST_HANDS = "The last hand of each game"
GAMES_LISTED = 1000
SAVE = "Save every hand to a file…"


class TournamentMode(ArenaMode):
    failed = Signal(object)

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._entrants: Sequence[Entrant] = []
        self._plan: Plan | None = None
        self._file: Path | None = None
        self._running, self._saving = False, ""
        self.reading = lab.job()
        self.reading.finished.connect(self._show_file)
        self.reading.failed.connect(self.failed)

        most = cores(tournament.MAX_JOBS)
        self.games = count_box(
            "Games", range(1, 10**6 + 1, 100), lab.settings, "monkeystud.games", 1000
        )
        self.jobs = count_box("Cores", range(1, most + 1), lab.settings, "monkeystud.jobs", most)
        set_tip(self.jobs, "With one core, a bot that learns sees every game.")
        self.save_box = QCheckBox(SAVE)
        self.save_box.clicked.connect(self._choose_file)
        counts = row(Label("Games"), (self.games, 3), 4, Label("Cores"), (self.jobs, 2))
        self.options.setLayout(column(counts, self.save_box))

        self.chart = StandingsChart()
        browse = Button("Open saved hands…", "fa6s.folder-open", action=self._ask_for_file)
        self.hands = ReplayList(LAST_HANDS, browse)
        self.hands.opened.connect(self.hand_wanted)
        self.lay_out((scrolling((self.chart, 1), (self.hands, 1)), 1))
        self._show_state()

    def set_entrants(self, entrants: Sequence[Entrant]) -> None:
        self._entrants = entrants
        if not self._running and not self.chart.standings.games:
            self.chart.show_standings(Standings.before_play(entrants))

    def save_to(self, file: Path | None) -> None:
        """Where the next run writes its hands."""
        self._file = file
        self.save_box.setChecked(file is not None)
        self.save_box.setText(SAVE if file is None else "Save every hand of the next run")
        set_tip(self.save_box, str(file or ""))

    def open_file(self, file: Path) -> None:
        self.reading.call(lambda: (file, hand_files.read_hands(file)))

    def plan(self, seed: int) -> Plan:
        entrants, games = self._entrants, self.games.value()
        if len(entrants) < 2:
            raise BadInput("A tournament needs at least 2 entrants. Add some on the right.")
        run = partial(play_games, entrants, games, seed, self.jobs.value(), self._file)
        return Plan(entrants, games, seed, run)

    def begin(self, plan: Plan) -> None:
        super().begin(plan)
        self._plan, self._running = plan, True
        self._saving = f"Its hands go to {self._file}." if self._file else ""
        self.save_to(None)  # Or the next run would replace the file unasked.
        self.reading.cancel()
        self.hands.title.setText(LAST_HANDS)
        self.hands.show_hands([])
        self.chart.show_standings(Standings.before_play(plan.entrants))
        self._show_state()

    def show_news(self, news: News) -> None:
        super().show_news(news)
        if news.result is None:
            return
        self.chart.show_standings(news.result)
        if self.hands.title.text() == LAST_HANDS:
            names = {row.entrant.id: row.entrant.name for row in self.chart.standings.rows}
            named = [
                (game, hand.named(names)) for game, hand in news.last_hands if game < GAMES_LISTED
            ]
            self.hands.add_hands(
                [(hand, f"Game {game + 1:,}: {hand_files.outcome(hand)}") for game, hand in named]
            )
        self._show_state()

    def end(self) -> None:
        self._running = False
        self._show_state()

    def _show_state(self) -> None:
        standings = self.chart.standings
        if self._plan is not None and standings.games:
            finished = standings.games == self._plan.size
            stopped = "" if self._running or finished else "Stopped after "
            self.say(
                standings.verdict(finished),
                f"{stopped}{standings.games:,} of {self._plan.size:,} games,",
                f"{standings.hands:,} hands. Seed {self._plan.seed}.",
                self._saving,
            )
        elif self._running:
            self.say("Playing the first game…", "Standings appear as games finish.")
        else:
            self.say(
                "Which bot wins the most games?",
                "Add built-in bots or your own on the right, then run.",
            )

    def _choose_file(self, wanted: bool) -> None:
        self.save_to(None)
        if wanted:
            ask_where_to_save(self, "Save the next run’s hands", "hands.jsonl", self.save_to)

    def _ask_for_file(self) -> None:
        ask_file(self, "Open saved hands", "Hands and logs (*.jsonl *.log *.txt)", self.open_file)

    def _show_file(self, found: tuple[Path, list[str]]) -> None:
        file, hands = found
        self.hands.title.setText(f"The hands in {file.name}")
        self.hands.show_hands(hands)
