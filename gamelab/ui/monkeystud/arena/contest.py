"""The Arena's contest: a folder of hand-ins goes in, and standings and reports come out."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDoubleSpinBox

from gamelab.errors import BadInput
from gamelab.monkeystud.arena import tournament
from gamelab.monkeystud.arena.contest import legs, papers
from gamelab.monkeystud.arena.contest.hand_ins import list_hand_ins
from gamelab.monkeystud.arena.contest.ranking import Place
from gamelab.monkeystud.arena.contest.results import NOT_SANDBOXED, Entry, Results
from gamelab.system import cores
from gamelab.ui.dialogs import ask_folder
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud.arena.mode import ArenaMode, Plan, count_box, scrolling
from gamelab.ui.monkeystud.arena.runs import CONTEST_STEPS, News, play_contest
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.figures import HEADER_HEIGHT, Column, Figure, FigureTable
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Panel
from gamelab.words import counted

_ROW_HEIGHT = 22
_WHAT_COMES_OUT = "You get a page to publish, a sheet of marks, and a report for each student."
_HINT = (
    "Drop a folder of hand-ins here.\n\n"
    f"Each can be a folder, a zip or a lone Python file. {_WHAT_COMES_OUT}"
)
_COLUMNS = (
    Column("", fits_text=True),
    Column("Bot", is_words=True, fits_text=True),
    Column(""),
    *(Column(f"  {each}", fits_text=True) for each in ("Won", "95% interval", "Could be", "")),
)


class ContestMode(ArenaMode):
    failed = Signal(object)
    folder_chosen = Signal()

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.folder: Path | None = None
        self.results: Results | None = None
        self._names: list[str] = []
        self.page_button = Button(
            "Open the page", "fa6s.globe", action=partial(self._open, papers.PAGE)
        )
        self.reports_button = Button("Marks and reports", "fa6s.folder-open", action=self._open)
        self.choices.setLayout(row(self.page_button, self.reports_button))

        counts = range(2, legs.MOST_GAMES + 1, 20)
        self.games = count_box(
            "Games a pair", counts, lab.settings, "monkeystud.contest.games", legs.GAMES
        )
        self.clock = QDoubleSpinBox(minimum=0.01, maximum=3600, singleStep=0.25, suffix=" s")
        self.clock.setValue(legs.CLOCK)
        self.clock.setAccessibleName("Time a game")
        set_tip(self.clock, "A bot that is slower on average forfeits the games that it has left.")
        for box in (self.games, self.clock):
            box.setFixedWidth(128)
        self.options.setLayout(
            column(
                row((Label("Games a pair"), 1), self.games),
                row((Label("Time a game"), 1), self.clock),
            )
        )

        self.listing = Label(kind="muted", wrap=True)
        self.listing.setMinimumWidth(1)
        self.listing.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.hand_ins = Panel("Hand-ins", (scrolling(self.listing, STRETCH), 1))
        self.hand_ins.header.addWidget(Button("Choose…", "fa6s.folder-open", action=self._ask))
        self.table = FigureTable("Standings", _HINT, _ROW_HEIGHT)
        self.lay_out((scrolling((self.table, 1)), 1))
        self._show_results(None)
        self.end()

    def choose(self, folder: Path) -> bool:
        """Take the hand-ins in this folder, if it has any."""
        try:
            self._names = [each.name for each in list_hand_ins(folder)]
        except BadInput as error:
            self.failed.emit(error)
            return False
        self.folder, self.table.hint = folder, _WHAT_COMES_OUT
        self._show_results(None)
        self.end()
        self.folder_chosen.emit()
        return True

    def plan(self, seed: int) -> Plan:
        if self.folder is None:
            raise BadInput("Drop a folder of hand-ins here first, or choose one on the right.")
        out = papers.new_folder(self.folder, self.folder.resolve().parent)
        rules = legs.Rules.of(seed, self.games.value(), self.clock.value())
        run = partial(play_contest, self.folder, out, rules, cores(tournament.MAX_JOBS))
        warning = f"{NOT_SANDBOXED} The results go to {out}."
        return Plan([], CONTEST_STEPS, seed, run, warning, f"Run the bots in “{self.folder.name}”?")

    def begin(self, plan: Plan) -> None:
        super().begin(plan)
        self._show_results(None)
        self.say("Starting…")

    def show_news(self, news: News) -> None:
        super().show_news(news)
        if isinstance(news.result, Results):
            self._show_results(news.result)
        elif news.result is not None:
            self.say(f"{news.result.doing}…", "The standings appear when every pair has met.")

    def end(self) -> None:
        if (results := self.results) is not None:
            self.say(results.verdict, results.summary, f"Saved in {results.saved_in}.")
            return
        self.bar.setValue(0)
        ready = self.folder and f"{counted(len(self._names), 'hand-in')} in “{self.folder.name}”"
        self.say(
            ready or "Rank a whole class", "Everyone meets everyone heads-up, on the same deals."
        )

    def _show_results(self, results: Results | None) -> None:
        self.results = results
        standings = results.standings if results else []
        self.table.setMinimumHeight(HEADER_HEIGHT + _ROW_HEIGHT * len(standings))
        self.table.show_rows(_COLUMNS if standings else (), [_figures(*each) for each in standings])
        for button in (self.page_button, self.reports_button):
            button.setVisible(results is not None)
        if results is None:
            self.listing.setText("\n".join(self._names) or "No folder is chosen yet.")
        else:
            entered = f"{len(standings)} of {len(standings) + len(results.rejected)} were entered."
            reasons = (f"{name}: {reason}" for name, reason in results.rejected)
            self.listing.setText("\n\n".join([entered, *reasons]))

    def _ask(self) -> None:
        ask_folder(self, "Choose the folder that holds the hand-ins", self.choose)

    def _open(self, name: str = "") -> None:
        if self.results is not None:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self.results.saved_in / name))


def _figures(entry: Entry, place: Place) -> list[Figure]:
    leads, share = place.rank == 1, place.share
    return [
        Figure(place.rank_in_words, ink="warning" if leads else "muted", strong=True),
        Figure(entry.name, strong=leads),
        Figure("", share.value, strong=leads, interval=(share.low, share.high)),
        Figure(f"{share.value:.1%}", strong=leads),
        Figure(f"{share.low * 100:.1f}–{share.high:.1%}"),
        Figure(place.span_in_words),
        Figure(entry.trouble_in_words, ink="bad"),
    ]
