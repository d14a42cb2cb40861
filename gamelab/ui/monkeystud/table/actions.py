"""Fold, call and bet, with their prices on them."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.rules.hand import Hand
from gamelab.monkeystud.rules.history import BET, CALL, FOLD
from gamelab.monkeystud.table.move_labels import offers
from gamelab.ui.widgets.controls import Button, set_tip
from gamelab.ui.widgets.layout import row

GUARD_MILLISECONDS = 450
_RESTING = {FOLD: "Fold", CALL: "Check", BET: "Bet"}


def big(button: Button) -> Button:
    """Size a button for the bar under the table."""
    button.setMinimumSize(168, 46)
    button.setStyleSheet(
        "QPushButton { font-size: 15px; font-weight: 700 }"
        "QPushButton:disabled { border-color: rgba(128, 138, 160, 60) }"
    )
    return button


class MoveButtons(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {
            move: big(
                Button(
                    kind="primary" if move == CALL else "plain", action=partial(self.press, move)
                )
            )
            for move in _RESTING
        }
        self.setLayout(row(*self.buttons.values()))
        self._offered: Hand | None = None
        self._guard = QTimer(self, singleShot=True, interval=GUARD_MILLISECONDS)
        self._guard.timeout.connect(self._refresh)
        self._refresh()

    def offer(self, hand: Hand | None, after_cover: bool = False) -> None:
        """Show the choices of the player to act, or rest when it is no person's turn."""
        if hand is self._offered:
            return
        self._offered = hand
        self._guard.stop()
        # A click or key that was meant for a free check, or for the cover, must not land here.
        if hand is not None and (hand.to_call or after_cover):
            self._guard.start()
        self._refresh()

    def press(self, move: str) -> None:
        """F checks when that is free, as the rules have it, though its button is off."""
        hand = self._offered
        if hand is None or self._guard.isActive():
            return
        if move == FOLD or offers(hand)[move].is_open:
            self.chosen.emit(move)

    def _refresh(self) -> None:
        offered = offers(self._offered) if self._offered else {}
        for move, button in self.buttons.items():
            offer = offered.get(move)
            button.setText(f"{offer.words if offer else _RESTING[move]}  ({move})")
            button.setEnabled(offer is not None and offer.is_open and not self._guard.isActive())
            set_tip(button, offer.meaning if offer else "")
