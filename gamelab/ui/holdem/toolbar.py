"""The row above the table: players, undo, saved scenarios, copying, and dealing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QMenu, QToolTip, QWidget

from gamelab.errors import BadInput
from gamelab.holdem.editor import Editor
from gamelab.holdem.saved import clipboard
from gamelab.holdem.spot import MIN_SEATS
from gamelab.holdem.study.advice import Advice, advise
from gamelab.holdem.study.question import Question, read_question
from gamelab.ui.holdem.calculator import SEED, Calculator
from gamelab.ui.holdem.menus import add_named, attach_menu
from gamelab.ui.holdem.saved import add_saving, ask_to_save
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import STRETCH, row
from gamelab.ui.widgets.painting import CENTRE

COPIES = {"text": "As text", "csv": "As CSV", "command": "As the command that repeats it"}


class Toolbar(QWidget):
    def __init__(self, calculator: Calculator, review: Callable[[], object]) -> None:
        super().__init__()
        self._calculator = calculator
        self._adviser = calculator.lab.job()
        self._adviser.finished.connect(self._add_verdict)
        self._copied: tuple[str, Callable[[Advice | None], str]] | None = None
        """What was copied before its verdict was known, and how to write it again."""
        act = self._action
        self.fewer = Button("", "fa6s.minus", tip="One player fewer (−)", action=act(_drop_last))
        self.more = Button("", "fa6s.plus", tip="One player more (+)", action=act(Editor.add_seat))
        self.undo = Button("", "fa6s.rotate-left", "quiet", "Undo (Ctrl+Z)", act(Editor.undo))
        self.redo = Button(
            "", "fa6s.rotate-right", "quiet", "Redo (Ctrl+Shift+Z)", act(Editor.redo)
        )
        self.copy_button = attach_menu(Button("Copy"), self._list_copies)
        self.saved = attach_menu(Button("Saved"), self._list_saved)
        self.review = Button("Review", tip="Review hands that you played (Ctrl+R)", action=review)
        self.clear = Button("Clear", tip="Take every card back (Ctrl+N)", action=self._clear)
        self.deal = Button("", "", "primary", "Deal at random (Space)", act(Editor.deal))
        self.deal.setMinimumWidth(124)
        self._players = Label(kind="heading")
        self._players.setAlignment(CENTRE)
        self._players.setMinimumWidth(76)
        self.setLayout(
            row(self.fewer, self._players, self.more, STRETCH, self.undo, self.redo,
                self.copy_button, self.saved, self.review, self.clear, self.deal, gap=4)
        )  # fmt: skip
        calculator.edited.connect(self._refresh)
        self._refresh()

    def save(self) -> None:
        ask_to_save(self, self._calculator, "scenario")

    def copy(self, form: str = "text") -> None:
        """Copy the answer. A verdict that is not on show yet joins it once it is worked out."""
        calculator, scenario = self._calculator, self._calculator.scenario
        spot, update = calculator.spot, calculator.update
        if spot is None or update is None:
            return
        try:
            question: Question | None = read_question(scenario, spot, "best")
        except BadInput:
            question = None
        is_exact = calculator.method == "exact"

        def write(advice: Advice | None) -> str:
            if form == "text":
                return clipboard.as_text(scenario, spot, update, advice)
            if form == "csv":
                return clipboard.as_csv(scenario, spot, update.result, advice)
            if question:
                return clipboard.as_decision_command(question, advice)
            return clipboard.as_command(scenario, spot, update.result, SEED, is_exact)

        advice = calculator.advice.get(scenario)
        QApplication.clipboard().setText(text := write(advice))
        self._adviser.cancel()
        if question and not advice:
            self._copied = text, write
            self._adviser.start(partial(advise, question, 1))
        self._say("Copied. The verdict follows…" if self._adviser.running else "Copied")

    def _add_verdict(self, advice: Advice) -> None:
        if self._copied and QApplication.clipboard().text() == self._copied[0]:
            QApplication.clipboard().setText(self._copied[1](advice))
            self._say("Copied, with the verdict")

    def _say(self, words: str) -> None:
        QToolTip.showText(self.copy_button.mapToGlobal(self.copy_button.rect().center()), words)

    def _action(self, change: Callable[[Editor], None]) -> Callable[[], None]:
        def act() -> None:
            with self._calculator.editing() as editor:
                change(editor)

        return act

    def _list_saved(self, menu: QMenu) -> None:
        calculator = self._calculator
        add_saving(menu, self, calculator, "scenario")
        add_named(
            menu, calculator.library.names("scenario"), partial(calculator.open_saved, "scenario")
        )

    def _list_copies(self, menu: QMenu) -> None:
        for form, title in COPIES.items():
            menu.addAction(title, partial(self.copy, form))

    def _clear(self) -> None:
        self._calculator.opened.clear()
        self._action(Editor.clear)()

    def _refresh(self) -> None:
        editor = self._calculator.editor
        players = len(editor.scenario.seats)
        self._players.setText(f"{players} players")
        self.fewer.setEnabled(players > MIN_SEATS)
        self.more.setEnabled(players < editor.most_seats)
        self.undo.setEnabled(editor.can_undo)
        self.redo.setEnabled(editor.can_redo)
        self.copy_button.setEnabled(
            self._calculator.problem is None and not self._calculator.is_blank
        )
        self.deal.setText(f"Deal {'a' if editor.next_deal == 'hand' else 'the'} {editor.next_deal}")


def _drop_last(editor: Editor) -> None:
    editor.remove_seat(len(editor.scenario.seats) - 1)
