"""The buttons under the felt: the three moves with their prices, or else ways to go on."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.rules.history import BET, CALL, FOLD
from gamelab.monkeystud.table.move_labels import Offer
from gamelab.ui.widgets.controls import Button, restyle, set_tip
from gamelab.ui.widgets.layout import STRETCH, row

GUARD_MILLISECONDS = 500
"""How long the buttons are locked: as long as a double click may take."""
MOST_CHOICES = 4

_RESTING = {FOLD: "Fold", CALL: "Check", BET: "Bet"}
_STYLE = """
QPushButton { font-size: 15px; font-weight: 700; min-width: 142px }
QPushButton[all_in="true"]:enabled { background: #a3203c; color: white }
QPushButton:disabled { border-color: rgba(128, 138, 160, 60) }
"""


class Choice(NamedTuple):
    words: str
    action: Callable[[], object]
    guarded: bool = False
    """Whether a stray press would do harm, so that it is locked for a moment when it appears."""


class ActionBar(QWidget):
    """The row of buttons. A press or a new price locks it briefly, so that no click lands on
    whatever replaced a button."""

    moved = Signal(str)

    def __init__(self, *beside: QWidget) -> None:
        super().__init__()
        self._offers: Mapping[str, Offer] = {}
        self._choices: Sequence[Choice] = ()
        self.guard = QTimer(self, singleShot=True, interval=GUARD_MILLISECONDS)
        self.guard.timeout.connect(self._show)
        self.moves = {move: _big(partial(self.press, move), move == CALL) for move in _RESTING}
        self.buttons = [_big(partial(self.choose, at), at == 0) for at in range(MOST_CHOICES)]
        # Equal sides keep the buttons under the middle of the table, whatever else shows.
        left, right = QWidget(), QWidget()
        left.setLayout(row(STRETCH, *beside, 8))
        for side in (left, right):
            side.setMinimumWidth(1)
        self.setLayout(row((left, 1), *self.moves.values(), *self.buttons, (right, 1)))
        self.setFixedHeight(46)
        self._show()

    def offer_moves(self, offers: Mapping[str, Offer]) -> None:
        """Show the three moves. With no offers, their buttons are disabled."""
        if offers and offers != self._offers and offers[FOLD].is_open:
            self.guard.start()
        self._offers, self._choices = offers, ()
        self._show()

    def offer_choices(self, *choices: Choice) -> None:
        """Show these choices in place of the moves. The first is the main one."""
        showing = [choice.words for choice in self._choices]
        if any(choice.guarded and choice.words not in showing for choice in choices):
            self.guard.start()
        self._offers, self._choices = {}, choices
        self._show()

    def press(self, move: str) -> None:
        """Make a move by its key. F checks when that is free, as the rules say, though its button
        is off."""
        if self._offers and (move == FOLD or self._offers[move].is_open) and self._take_press():
            self.moved.emit(move)

    def choose(self, place: int = 0) -> None:
        if place < len(self._choices) and self._take_press():
            self._choices[place].action()

    def _take_press(self) -> bool:
        if self.guard.isActive():
            return False
        self.guard.start()
        self._show()
        return True

    def _show(self) -> None:
        ready = not self.guard.isActive()
        # Hide before showing: both sets of buttons at once would widen the window.
        for button in self.buttons[len(self._choices) :]:
            button.hide()
        for move, button in self.moves.items():
            offer = self._offers.get(move, Offer(_RESTING[move], "", is_open=False))
            button.setVisible(not self._choices)
            button.setText(f"{offer.words}  ({move})")
            button.setEnabled(ready and offer.is_open)
            restyle(button, "all_in", offer.all_in)
            set_tip(button, offer.meaning)
        for place, (button, choice) in enumerate(zip(self.buttons, self._choices, strict=False)):
            button.setText(choice.words + ("  (Space)" if place == 0 else ""))
            button.setEnabled(ready)
            button.show()


def big(button: Button) -> Button:
    """Size a button for the bar under the table."""
    button.setMinimumHeight(46)
    button.setStyleSheet(_STYLE)
    return button


def _big(action: Callable[[], object], main: bool) -> Button:
    return big(Button(kind="primary" if main else "plain", action=action))
