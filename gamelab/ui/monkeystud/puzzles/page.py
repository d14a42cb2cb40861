"""The Puzzles page: one decision at a time, from the player's own games or freshly dealt."""

import random
from collections.abc import Iterator

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gamelab.errors import GameLabError
from gamelab.monkeystud.coaching.puzzles import Puzzle
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.rules.history import MOVES
from gamelab.monkeystud.rules.narration import Step, tell
from gamelab.monkeystud.table.move_labels import offers_at
from gamelab.monkeystud.table.rating import FIRST_RATING
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.monkeystud import chimes
from gamelab.ui.monkeystud.actions import ActionBar, Choice
from gamelab.ui.monkeystud.coach.advice_view import AdviceView
from gamelab.ui.monkeystud.coach.reviewer import Reviewer
from gamelab.ui.monkeystud.felt.banner import Banner
from gamelab.ui.monkeystud.felt.view import Felt
from gamelab.ui.monkeystud.log import Log
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Notice, Panel

SIDE_WIDTH = 330


class PuzzlesPage(QWidget):
    def __init__(self, lab: Lab, records: CoachRecords) -> None:
        super().__init__()
        self.rng = random.Random()
        self.puzzle: Puzzle | None = None
        self._lab, self._records = lab, records
        self._fresh: Puzzle | None = None
        """Found while the player thinks about the one before."""
        self._rating: float = FIRST_RATING
        self._finder = lab.job()
        self._finder.finished.connect(self._found)
        self._finder.failed.connect(self._complain)
        self.reviewer = Reviewer(lab, records)
        self.reviewer.reviewed.connect(self._show_tally)
        self.reviewer.failed.connect(self._complain)

        self.notice = Notice(closable=True)
        self.felt = Felt(lab.settings)
        self.bar = ActionBar()
        self.bar.moved.connect(self._answer)
        self.tools = Label(kind="muted")
        """Goes in the tab's top row."""
        self.tools.setMinimumWidth(1)
        self.verdict, self.detail = Label(kind="title"), Label(kind="muted", wrap=True)
        self.label = Label(kind="small")
        self.advice = AdviceView()
        self.log = Log("The hand so far is written here.")
        side = QWidget()
        side.setFixedWidth(SIDE_WIDTH)
        question = Panel("", self.label, self.verdict, self.detail, self.advice)
        side.setLayout(column(question, (Panel("", self.log), 1)))
        table = column(self.notice, (self.felt, 1), self.bar)
        self.setLayout(row((table, 1), side, gap=theme.GAP))
        lab.sounds.prepare(chimes.WON, chimes.LOST)

    def next_puzzle(self) -> None:
        self.puzzle = None
        self.felt.seat([])
        self.felt.show_banner(Banner("Dealing…", "Looking for a spot with one clear answer."))
        self._say("Puzzle", "Your costly decisions come back here, among fresh spots.")
        self.label.setText("")
        self.log.clear()
        self.bar.offer_moves({})
        try:
            due = self._records.due_puzzle()
        except GameLabError as error:
            self._complain(error)
            return
        if due is None:
            due, self._fresh = self._fresh, None
        if due is not None:
            self._set(due)
        if self._fresh is None and not self._finder.running:
            self._finder.start(self._find_fresh)

    def follow_player(self) -> None:
        self.puzzle = None
        if self.isVisible():
            self._catch_up()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def hideEvent(self, event: QHideEvent) -> None:
        self._finder.cancel()
        self.reviewer.stop()

    def _catch_up(self) -> None:
        try:
            self.reviewer.start(self._records.latest_games())
        except GameLabError as error:
            self._complain(error)
        self._show_tally()
        if self.puzzle is None:
            self.next_puzzle()

    def _find_fresh(self) -> Iterator[None]:
        from gamelab.monkeystud.coaching.fresh_puzzles import fresh_puzzle  # It loads numba.

        return fresh_puzzle(self.rng, self._rating)

    def _found(self, puzzle: Puzzle) -> None:
        self._fresh = puzzle
        if self.puzzle is None:
            self.next_puzzle()

    def _set(self, puzzle: Puzzle) -> None:
        self.puzzle, (person, _, _), steps = puzzle, puzzle.advice.view, _steps(puzzle)
        self.felt.seat(puzzle.entrants, person)
        self.felt.show_step(steps[-1], 700)
        self.felt.show_turn(person, "Your turn")
        for step in steps:
            self.log.add_step(step, "The hand so far")
        self._say("Find the best move", puzzle.source)
        self.label.setText(puzzle.label(answered=False))
        self.bar.offer_moves(offers_at(puzzle.advice.turn, steps[-1].scene.seats[person].chips))

    def _answer(self, letter: str) -> None:
        if (puzzle := self.puzzle) is None or MOVES.index(letter) not in puzzle.advice.turn.moves:
            return
        move = MOVES.index(letter)
        try:
            self._records.answer(puzzle, move)
        except GameLabError as error:
            self._lab.warn(error)
        self._lab.sounds.play(chimes.WON if puzzle.is_answer(move) else chimes.LOST)
        self._say(*puzzle.verdict(move))
        self.label.setText(puzzle.label(answered=True))
        self.advice.show_advice(puzzle.advice, puzzle.names)
        self.advice.show()
        self.felt.show_turn(None)
        self.bar.offer_choices(Choice("Next puzzle", self.next_puzzle))
        self._show_tally()

    def _say(self, verdict: str, detail: str) -> None:
        self.verdict.setText(verdict)
        self.detail.setText(detail)
        self.advice.hide()

    def _show_tally(self) -> None:
        try:
            tally = self._records.tally()
        except GameLabError as error:
            self._lab.warn(error)
            return
        looking = " Looking through your games for more…" if self.reviewer.hands_left else ""
        self.tools.setText(tally.words + looking)
        self._rating = tally.rating

    def _complain(self, trouble: str | GameLabError) -> None:
        self.notice.complain(trouble)
        if self.puzzle is None:
            self.bar.offer_choices(Choice("Try again", self.next_puzzle))


def _steps(puzzle: Puzzle) -> list[Step]:
    person, cards, history = puzzle.advice.view
    return tell(history, puzzle.names, {person: cards[0]})
