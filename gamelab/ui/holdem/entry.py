"""Where cards come in: a line of text for each place, the deck, and what to do next."""

from functools import partial

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem import report
from gamelab.holdem.games import SIZE_WORDS
from gamelab.holdem.ranges import parse
from gamelab.holdem.spot import MIN_SEATS, Misplaced, Place
from gamelab.ui.holdem.calculator import Calculator
from gamelab.ui.holdem.deck import Deck
from gamelab.ui.holdem.field import Field
from gamelab.ui.holdem.menus import literal
from gamelab.ui.holdem.seats import SeatDialog
from gamelab.ui.widgets.controls import Button, Label, set_tip
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.panels import Level, Notice, Panel

_HINTS = {
    2: "Type AhKd, QQ+ or AK vs QQ",
    4: "Type AhKhQdJd or AA**",
    5: "Type AhKhQdJd9c or AA***",
}
"""By the size of a hand."""
TYPING_MS = 700
"""Half a card is not yet a mistake: wait this long after a key before saying so."""


class Entry(Panel):
    def __init__(self, calculator: Calculator) -> None:
        super().__init__()
        self._calculator = calculator
        self.hand = Field("Hand or range", "", parse.MAX_LENGTH)
        self.board = Field("Board", "Up to five cards", cards.MAX_LENGTH)
        self.dead = Field("Dead cards", "None", cards.MAX_LENGTH)
        self.deck = Deck(calculator)
        self.notice = Notice()
        self.prompt = Label(kind="muted", wrap=True)
        self.fold = Button(
            "Fold", tip="Fold this seat on this street: its cards turn dead (Ctrl+F)"
        )
        self.fold.setCheckable(True)
        self.fold.clicked.connect(self.toggle_fold)
        self._remove = Button("", "fa6s.user-minus", "quiet", "Remove this seat", self._remove_seat)
        self.whose = Button(
            tip="Give this seat a name, a position and a stack (F2)", action=self.name_seat
        )
        self.whose.setMinimumWidth(68)
        self._complaint = ""
        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._typing.timeout.connect(self._show_problem)

        words = QWidget()
        words.setLayout(column(self.prompt, self.notice, gap=0))
        words.setMinimumHeight(32)
        self.prompt.setMinimumWidth(1)
        self.body.addLayout(
            row(self.whose, (self.hand, 9), self.fold, self._remove, 4, Label("Board", "heading"),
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
            field.refused.connect(self._complain)
        calculator.complained.connect(self._complain)
        calculator.edited.connect(self._refresh)
        calculator.answered.connect(self._show_problem)
        self._refresh()

    def start_typing(self, text: str) -> None:
        """Take a key that was pressed elsewhere. It replaces a hand, and adds to other cards."""
        field = self._focus_cursor()
        if field is not self.hand:
            field.moveCursor(QTextCursor.MoveOperation.End)
        field.insertPlainText(text)

    def paste(self, pasted: QMimeData) -> None:
        self._focus_cursor().insertFromMimeData(pasted)

    def name_seat(self) -> None:
        SeatDialog(self, self._calculator).open()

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
        with self._calculator.editing() as editor:
            editor.type_at(self._place_of(field), text)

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
        self.whose.setText(literal(report.hand_text(scenario.name(seat), 10)))
        self.hand.setPlaceholderText(_HINTS[scenario.rules.hand_size])
        self.fold.setChecked(seat in scenario.folded)
        self._remove.setEnabled(len(scenario.seats) > MIN_SEATS)
        self.prompt.setText(self._read_as(56) or self._next_step())
        set_tip(self.prompt, self._read_as(2000).replace(",", ", "))
        self._complaint = ""
        self._show_problem()

    def _read_as(self, width: int) -> str:
        """How the seat's text was taken, unless it is just cards."""
        editor = self._calculator.editor
        if editor.cards_at(editor.seat) is not None:
            return ""
        try:
            words = editor.scenario.how_read(editor.scenario.text(editor.seat), width)
        except BadInput:
            return ""
        narrowed = " Narrowed by its hits." if editor.scenario.seats[editor.seat].filters else ""
        return words and f"Read as {words}{'.' if words[-1] not in '.…' else ''}{narrowed}"

    def _complain(self, message: str) -> None:
        self._complaint = message
        self._show_problem()

    def _show_problem(self) -> None:
        problem = None if self._typing.isActive() else self._calculator.problem
        wrong = problem if isinstance(problem, Misplaced) else None
        for field in (self.hand, self.board, self.dead):
            field.mark(wrong.span if wrong and wrong.place == self._place_of(field) else None)
        if self._complaint or problem:
            self._say(self._complaint or str(problem), "bad")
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
        whose = editor.scenario.whose(int(editor.cursor))
        whose = {"Your": "your"}.get(whose, whose)
        size = editor.hand_size
        if held is None or len(held) == size:
            return (
                f"Click {SIZE_WORDS[size]} cards to replace {whose} hand, "
                "or a grey card to take it back."
            )
        coming = (
            ("second", "third", "fourth", "fifth")[len(held) - 1] + " card"
            if held
            else f"{SIZE_WORDS[size]} cards"
        )
        return f"Click {whose} {coming}, or just start typing."
