"""The Arena page: the entrants, one run at a time, and what the bots get wrong in it."""

import random
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.arena import asking, worker
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import Fault
from gamelab.monkeystud.hosting.lineup import DEADLINE, SEEDS
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.ui import theme
from gamelab.ui.dialogs import confirm
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.arena.compare import CompareMode
from gamelab.ui.monkeystud.arena.contest import ContestMode
from gamelab.ui.monkeystud.arena.leaks import LeaksMode
from gamelab.ui.monkeystud.arena.mode import ArenaMode, Plan
from gamelab.ui.monkeystud.arena.runs import News
from gamelab.ui.monkeystud.arena.tournament import TournamentMode
from gamelab.ui.monkeystud.faults import FaultPanel
from gamelab.ui.monkeystud.roster import Roster
from gamelab.ui.widgets.controls import Button, Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice, Panel

FIRST_FIELD = ("p_computer", "p_random", "p_caller", "p_raiser")


class ArenaPage(QWidget):
    hand_wanted = Signal(object, str, str)
    """A `RecordedHand` that the user wants to replay, its title, and a note to show above it."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._settings = settings = lab.settings
        self._entrants: dict[str, Entrant] = {}
        """The last run's entrants, by id."""
        self._warnings: dict[str, None] = {}
        self.job, self.asking = lab.job(), lab.job()
        self.job.gathered.connect(lambda batch: self._show_news(News.merged(batch)))
        self.job.finished.connect(self._end)
        self.job.failed.connect(self._fail)
        self.notice = Notice(closable=True)
        self.asking.failed.connect(self.notice.complain)
        self.asking.progressed.connect(self._show_reply)

        self.tournament = TournamentMode(lab)
        self.tournament.failed.connect(self.notice.complain)
        self.compare, self.leaks = CompareMode(settings), LeaksMode(settings)
        self.contest = ContestMode(lab)
        self.contest.failed.connect(self.notice.complain)
        self.contest.folder_chosen.connect(self.notice.clear)
        self.setAcceptDrops(True)
        self._modes: dict[str, ArenaMode] = {
            "tournament": self.tournament,
            "compare": self.compare,
            "leaks": self.leaks,
            "contest": self.contest,
        }
        self._playing: ArenaMode = self.tournament
        for mode in self._modes.values():
            mode.hand_wanted.connect(lambda hand, title: self.hand_wanted.emit(hand, title, ""))
            mode.question_asked.connect(self._ask)
        self.modes = Segmented({name: name.capitalize() for name in self._modes})
        self.modes.chosen.connect(self.open_mode)

        self.roster = Roster("Entrants", settings, "monkeystud.entrants", FIRST_FIELD)
        self.roster.changed.connect(self._show_entrants)
        self.faults = FaultPanel()
        self.faults.opened.connect(self._open_fault)
        self.faults.asked.connect(self._ask_about_fault)
        top = row(self.modes, STRETCH, *(mode.choices for mode in self._modes.values()))
        results = Panel("", top, *((mode, 1) for mode in self._modes.values()))
        main = column(self.notice, (results, 2), (self.faults, 1), gap=theme.GAP)
        self.setLayout(row((main, 1), self._build_side(), gap=theme.GAP))
        self._show_entrants()
        self._show_button()
        self.open_mode(settings.get("monkeystud.arena", "tournament"))

    def open_mode(self, name: str) -> None:
        self.modes.set_value(name)
        self._settings.set("monkeystud.arena", self.modes.value)
        for each, mode in sorted(self._modes.items(), key=lambda item: item[0] == self.modes.value):
            for part in (mode, mode.choices, mode.options):
                part.setVisible(each == self.modes.value)
        self._show_side()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """A bot's own folder joins the entrants, and any other holds a contest's hand-ins."""
        dropped = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if all((each / "bot.py").is_file() for each in dropped):
            for each in dropped:
                self.roster.add_folder(str(each))
            if self.modes.value == "contest":
                self.open_mode("tournament")
        elif len(dropped) > 1:
            self.notice.say("Drop the one folder that holds all the hand-ins.", "warning")
        elif self.job.running:
            self.notice.say("Stop this run first, and then drop the folder again.", "warning")
        else:
            self.open_mode("contest")
            if self.contest.choose(dropped[0]):
                self.start()

    def main_action(self) -> None:
        if self.job.running:
            self.cancel()
        else:
            self.start()

    def start(self) -> None:
        """Start a run. Each loads the bots afresh, so this also reloads an edited bot."""
        mode, typed = self._modes[self.modes.value], self.seed.text().strip()
        try:
            plan = mode.plan(int(typed) if typed.strip("-") else random.randrange(SEEDS))
        except GameLabError as error:
            self.notice.complain(error)
            return
        if plan.warning:
            detail = f"{plan.warning} You can stop it at any time."
            confirm(self, plan.question, detail, "Run", partial(self._run, mode, plan))
        else:
            self._run(mode, plan)

    def cancel(self) -> None:
        if self.job.running:
            self.job.cancel()
            self._end()

    def _build_side(self) -> QWidget:
        self.seed = QLineEdit(placeholderText="A new one each run")
        self.seed.setAccessibleName("Seed")
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression(" *-?[0-9]{0,30} *")))
        self.seed.returnPressed.connect(self.start)
        set_tip(self.seed, "The same seed deals the same cards, here and in the commands.")
        self.run_button = Button(kind="primary", action=self.main_action)
        self.run_button.setMinimumHeight(44)
        self.reload_button = Button(
            "Reload bots",
            "fa6s.rotate",
            tip="Read edited bots again and start over (Ctrl+R)",
            action=self.start,
        )
        options = [mode.options for mode in self._modes.values()]
        seed = row(Label("Seed"), (self.seed, 1))
        side = QWidget()
        side.setFixedWidth(280)
        controls = Panel("", *options, seed, self.reload_button, self.run_button)
        lists = (self.roster, 1), (self.contest.hand_ins, 1)
        side.setLayout(column(*lists, controls, gap=theme.GAP))
        return side

    def _run(self, mode: ArenaMode, plan: Plan) -> None:
        self.cancel()
        self._playing, self._warnings = mode, {}
        self._entrants = {entrant.id: entrant for entrant in plan.entrants}
        self.notice.clear()
        self.faults.reset({entrant.id: entrant.name for entrant in plan.entrants})
        mode.begin(plan)
        self.job.start(plan.run)
        self._show_button()

    def _show_entrants(self) -> None:
        for mode in self._modes.values():
            mode.set_entrants(self.roster.entrants)
        self._show_side()

    def _show_side(self) -> None:
        is_contest = self.modes.value == "contest"
        has_own = any(entrant.bot not in BUILT_IN for entrant in self.roster.entrants)
        self.roster.setVisible(not is_contest)
        self.contest.hand_ins.setVisible(is_contest)
        self.reload_button.setVisible(has_own and not is_contest)

    def _show_news(self, news: News) -> None:
        self._playing.show_news(news)
        for where, notes in news.notes:
            self.faults.add_faults(where, notes.faults)
            if notes.warnings:
                self._warnings |= dict.fromkeys(notes.warnings)  # Each job says the same.
                self.notice.say("\n".join(self._warnings), "warning")
        self.faults.add_output([line for _, notes in news.notes for line in notes.output])

    def _show_button(self) -> None:
        self.run_button.setText("Stop  (Esc)" if self.job.running else "Run  (Space)")

    def _end(self) -> None:
        self._playing.end()
        self._show_button()

    def _fail(self, error: GameLabError) -> None:
        self.notice.complain(error)
        self._end()

    def _open_fault(self, fault: Fault) -> None:
        player, _, history = fault.view
        names = {each: entrant.name for each, entrant in self._entrants.items()}
        title, note = f"{names[player]}’s fault", f"{names[player]}: {fault.trouble.summary}"
        hand = RecordedHand(history, fault.holes, names, player, len(history.split()))
        self.hand_wanted.emit(hand, title, note)

    def _ask_about_fault(self, fault: Fault) -> None:
        self._ask(self._entrants[fault.view.player_id], asking.Query(fault.view, None))

    def _ask(self, bot: Entrant, question: asking.Query) -> None:
        self.notice.say(f"Loading {bot.name} again…")
        work = partial(asking.ask, bot, [question], random.randrange(SEEDS), DEADLINE)
        self.asking.start(lambda: worker.stream(work))

    def _show_reply(self, reply: asking.Reply) -> None:
        printed = [f"It prints: {line[:200]}" for _, line in reply.notes.output[-3:]]
        words = "\n".join([f"{reply.question.words} {reply.words}", *printed])
        self.notice.say(words, "bad" if reply.notes.faults else "accent")
