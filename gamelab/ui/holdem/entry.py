"""Where cards come in: a line of text for each place, the deck, and what to do next."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from gamelab import cards
from gamelab.holdem.ranges import parse
from gamelab.holdem.spot import MIN_SEATS, Misplaced, Place
from gamelab.ui.holdem.calculator import Calculator, seat_name, seats_own
from gamelab.ui.holdem.deck import Deck
from gamelab.ui.holdem.field import Field
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Level, Notice, Panel

TYPING_MS = 700
"""Half a card is not yet a mistake: wait this long after a key before saying so."""


class Entry(Panel):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.hand = Field("Hand or range", "Type AhKd, or a range like QQ+", parse.MAX_LENGTH)
        self.board = Field("Board", "Up to five cards", cards.MAX_LENGTH)
        self.dead = Field("Dead cards", "None", cards.MAX_LENGTH)
        self.deck = Deck(calculator)
        self.notice = Notice()
        self.prompt = Label(kind="muted", wrap=True)
        self.fold = Button("Fold", tip="Fold this seat: its cards turn dead (Ctrl+F)")
        self.fold.setCheckable(True)
        self.fold.clicked.connect(self.toggle_fold)
        self._remove = Button("", "fa6s.user-minus", "quiet", "Remove this seat", self._remove_seat)
        self._whose = Label(kind="heading")
        self._whose.setMinimumWidth(54)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._typing.timeout.connect(self._show_problem)

        words = QWidget()
        words.setLayout(column(self.prompt, self.notice, gap=0))
        words.setMinimumHeight(30)
        self.body.addLayout(
            row(self._whose, (self.hand, 9), self.fold, self._remove, 4, Label("Board", "heading"),
                (self.board, 5), 4, Label("Dead", "heading"), (self.dead, 3), gap=5)
        )  # fmt: skip
        self.body.addWidget(self.deck)
        self.body.addWidget(words)
        self.body.setSpacing(6)
        self.body.setContentsMargins(10, 10, 10, 6)

        for field in (self.hand, self.board, self.dead):
            field.typed.connect(partial(self._write, field))
            field.entered.connect(partial(self._point_at, field))
            field.stepped.connect(self._step)
            field.refused.connect(partial(self._say, level="bad"))
        calculator.edited.connect(self._refresh)
        calculator.answered.connect(self._show_problem)
        self._refresh()

    def start_typing(self, text: str) -> None:
        """Take a key that was pressed elsewhere. It replaces a hand, and adds to other cards."""
        field = self._focus_cursor()
        if field is not self.hand:
            field.moveCursor(QTextCursor.MoveOperation.End)
        field.insertPlainText(text)

    def paste(self) -> None:
        self._focus_cursor().paste()

    def toggle_fold(self) -> None:
        with self._calculator.editing() as editor:
            editor.toggle_fold()

    def _focus_cursor(self) -> Field:
        cursor = self._calculator.editor.cursor
        with self._calculator.editing() as editor:
            editor.point_at(cursor)
        field = self._field_for(cursor)
        field.setFocus()
        field.selectAll()
        return field

    def _field_for(self, place: Place) -> Field:
        return self.hand if isinstance(place, int) else getattr(self, place)

    def _place_of(self, field: Field) -> Place:
        if field is self.hand:
            return self._calculator.editor.seat
        return "board" if field is self.board else "dead"

    def _write(self, field: Field, text: str) -> None:
        self._typing.start()
        place = self._place_of(field)
        with self._calculator.editing() as editor:
            editor.cursor = place
            editor.write(place, text, gesture=("typing", place))

    def _point_at(self, field: Field) -> None:
        with self._calculator.editing() as editor:
            editor.point_at(self._place_of(field))

    def _step(self, steps: int) -> None:
        self._typing.stop()
        self._calculator.editor.step(steps)
        self._focus_cursor()

    def _remove_seat(self) -> None:
        with self._calculator.editing() as editor:
            editor.remove_seat(editor.seat)

    def _refresh(self) -> None:
        scenario, seat = self._calculator.scenario, self._calculator.editor.seat
        for field in (self.hand, self.board, self.dead):
            field.show_text(scenario.text(self._place_of(field)))
        self._whose.setText(seat_name(seat))
        self.fold.setChecked(scenario.seats[seat].folded)
        self._remove.setEnabled(len(scenario.seats) > MIN_SEATS)
        self.prompt.setText(self._next_step())
        self._show_problem()

    def _show_problem(self) -> None:
        problem = None if self._typing.isActive() else self._calculator.problem
        wrong = problem if isinstance(problem, Misplaced) else None
        for field in (self.hand, self.board, self.dead):
            field.mark(wrong.span if wrong and wrong.place == self._place_of(field) else None)
        if problem:
            self._say(str(problem), "bad")
        elif self._calculator.compiling:
            self._say("Compiling the engine, this first time only. Pick your cards meanwhile.")
        else:
            self._say("")

    def _say(self, text: str, level: Level = "accent") -> None:
        if text != self.notice.text:
            self.prompt.setVisible(not text)
            self.notice.say(text, level)

    def _next_step(self) -> str:
        editor = self._calculator.editor
        held = editor.cards_at(editor.cursor)
        if editor.cursor == "dead":
            return "Click the cards that are out of play, such as those you saw thrown away."
        if editor.cursor == "board":
            if len(held or ()) >= 5:
                return "Click a grey card to take it back, or a seat to change its hand."
            street = {3: "turn", 4: "river"}.get(len(held or ()), "flop")
            return f"Click cards for the {street}, or click a seat to give it a hand or a range."
        whose = seats_own(int(editor.cursor)).lower()
        if held is None or len(held) == 2:
            return f"Click two cards to replace {whose} hand, or a grey card to take it back."
        return f"Click {whose} {'second card' if held else 'two cards'}, or just start typing."
