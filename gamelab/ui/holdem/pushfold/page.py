"""The push-or-fold page. Every edit solves the table again."""

from functools import partial

from PySide6.QtWidgets import QApplication, QProgressBar, QWidget

from gamelab.errors import BadInput, GameLabError
from gamelab.holdem.pushfold.solution import Solution, range_text, read_hand
from gamelab.holdem.pushfold.solver import solve
from gamelab.holdem.pushfold.table import MOST_SEATS, Table, Turn
from gamelab.holdem.ranges import combos, parse
from gamelab.ui import theme
from gamelab.ui.holdem.field import Field
from gamelab.ui.holdem.pushfold.form import TableForm
from gamelab.ui.holdem.pushfold.grid import GainGrid
from gamelab.ui.holdem.pushfold.turns import TurnTree
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import row
from gamelab.ui.widgets.panels import Notice, Panel

HELP = """
*Push or fold*, on the *Decision* page, solves a table at which each seat goes all in or folds.
Choose a turn to see its range,
and each hand's gain over folding. *Lock* a turn to paint or type what that player really
does, and the other turns become the best reply.
"""
_SETTING = "holdem.pushfold"


class PushFoldPage(QWidget):
    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._settings = lab.settings
        self.solution: Solution | None = None
        self.turn = Turn(0)
        self.locks: dict[Turn, str] = {}
        self._brush = 1.0
        self.job = lab.job()

        self.form, self.turns, self.grid = TableForm(), TurnTree(), GainGrid()
        self.verdict, self.legend = Label(kind="title"), Label(kind="small")
        self.summary = Label(kind="small", wrap=True)
        self.range = Field("The turn's range", "No hand", parse.MAX_LENGTH)
        self.lock = Button(action=self._toggle_lock)
        self.unlock_all = Button("Unlock all", "fa6s.lock-open", action=self._unlock_all)
        self.copy = Button("Copy", tip="Copy the table and this turn's range", action=self._copy)
        self.notice = Notice()
        self._progress = QProgressBar(textVisible=False)
        self._progress.setFixedSize(90, 6)
        turns = Panel("Turns", (self.turns, 1), self.unlock_all, self.summary)
        turns.header.addWidget(self._progress)
        turns.setFixedWidth(270)
        self.spot_panel = Panel(
            "Solving…",
            self.verdict,
            self.notice,
            (self.grid, 1),
            row((self.range, 1), self.lock, self.copy),
        )
        self.spot_panel.header.addWidget(self.legend)
        self.setLayout(row(self.form, turns, (self.spot_panel, 1), gap=theme.GAP))

        self.form.changed.connect(self._solve)
        self.form.reseated.connect(self.locks.clear)
        self.turns.chosen.connect(self._choose)
        self.grid.pointed.connect(self._show_verdict)
        self.grid.pressed.connect(self._start_stroke)
        self.grid.dragged.connect(self._paint)
        self.range.typed.connect(self._lock_to)
        self.range.refused.connect(self.notice.complain)
        self.job.progressed.connect(lambda done: self._progress.setValue(round(100 * done)))
        self.job.finished.connect(self._show_solution)
        self.job.failed.connect(self._complain)
        self._restore()

    def open(self, table: Table, turn: Turn | None = None, hand: str = "") -> None:
        """Solve a table, and show one turn with the verdict on one hand, such as "Ah5h"."""
        self.form.show_table(table)
        self.locks.clear()
        self.turn = turn or Turn(0)
        if hand:
            self.grid.current = read_hand(hand)
        self._solve()

    def _restore(self) -> None:
        texts: list[str] = self._settings.get(_SETTING, [])
        if 2 <= len(texts) - len(self.form.fields) <= MOST_SEATS:
            self.form.show_texts(list(map(str, texts)))
        else:
            self.form.show_table(Table([10, 10, 10]))
        self._solve()

    def _solve(self) -> None:
        self.unlock_all.setVisible(bool(self.locks))
        self._settings.set(_SETTING, self.form.texts)
        try:
            table = self.form.read()
        except BadInput as error:
            self.job.cancel()
            self._complain(error)
            return
        if self.solution is None or self.solution.table != table:
            self._set_current(False)
        self.copy.setEnabled(False)
        self.verdict.setText("Solving…")
        self._progress.setValue(0)
        self._progress.show()
        self.job.start(partial(solve, table, dict(self.locks)))

    def _set_current(self, is_current: bool) -> None:
        """Grey out the figures while they belong to another table than the one typed."""
        for widget in (self.turns, self.grid, self.lock, self.copy):
            widget.setEnabled(is_current)
        self.range.setEnabled(is_current or self.range.hasFocus())
        if not is_current:
            self.summary.clear()

    def _complain(self, error: GameLabError) -> None:
        self._progress.hide()
        self._set_current(False)
        self.verdict.setText("Not solved")
        self.notice.complain(error)

    def _show_solution(self, solution: Solution) -> None:
        self.solution = solution
        if self.turn not in (spot.turn for spot in solution.spots):
            self.turn = solution.spots[0].turn
        self._progress.hide()
        self._set_current(True)
        self.summary.setText(solution.summary)
        self.turns.show_solution(solution, self.turn)
        self._show_spot()

    def _choose(self, turn: Turn) -> None:
        self.turn = turn
        self._show_spot()

    def _show_spot(self) -> None:
        if self.solution is None:
            return
        solution, spot = self.solution, self.solution.spot(*self.turn)
        is_locked = self.turn in self.locks
        self.spot_panel.title.setText(solution.heading(self.turn))
        self.legend.setText(f"Gain over folding, in {solution.unit}")
        self.grid.show_spot(solution, spot)
        self.range.show_text(self.locks.get(self.turn, spot.range))
        self.lock.setText("Unlock" if is_locked else "Lock and edit")
        self.lock.set_icon("fa6s.lock-open" if is_locked else "fa6s.lock")
        self.notice.say(solution.caveat(self.turn), "warning")
        self._show_verdict(self.grid.current)

    def _show_verdict(self, cell: int) -> None:
        if self.solution and not self.job.running:
            self.verdict.setText(self.solution.verdict(combos.cell_name(cell), *self.turn).sentence)
        self.grid.update()

    def _toggle_lock(self) -> None:
        if self.locks.pop(self.turn, None) is None:
            self.locks[self.turn] = self.range.toPlainText()
        self._solve()

    def _unlock_all(self) -> None:
        self.locks.clear()
        self._solve()

    def _lock_to(self, text: str) -> None:
        self.locks[self.turn] = text
        self._solve()

    def _start_stroke(self, cell: int) -> None:
        self._brush = 0.0 if self.grid.all_in[cell] > 0.5 else 1.0
        self._paint(cell)

    def _paint(self, cell: int) -> None:
        if self.turn in self.locks:
            self.grid.all_in[cell] = self._brush
            self.range.show_text(text := range_text(self.grid.all_in))
            self._lock_to(text)

    def _copy(self) -> None:
        if self.solution:
            hand = combos.cell_name(self.grid.current)
            QApplication.clipboard().setText(self.solution.as_text(self.turn, hand))
