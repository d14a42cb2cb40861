"""One finished hand on the felt, a step at a time."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules import narration
from gamelab.monkeystud.rules.narration import Step
from gamelab.ui.monkeystud.felt.view import Felt
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.controls import Label
from gamelab.ui.widgets.layout import column, row
from gamelab.ui.widgets.stepper import Stepper

STEP_MILLISECONDS = 380


class HandPlayer(QWidget):
    moved = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.history = ""
        self.steps: list[Step] = []
        self._at = 0
        self.felt = Felt(settings)
        self.caption = Label(kind="heading")
        self.caption.setMinimumWidth(1)

        self.stepper = Stepper()
        self.stepper.setFixedWidth(430)
        self.stepper.moved.connect(self._show_step)
        self.setLayout(column((self.felt, 1), row(self.stepper, 6, (self.caption, 1))))

    def load(
        self,
        history: str,
        entrants: Sequence[Entrant],
        holes: Mapping[str, int],
        bottom: str | None,
    ) -> None:
        """Show a hand as its first cards lie."""
        self.history = history
        self.steps = narration.tell(history, {each.id: each.name for each in entrants}, holes)
        self.felt.seat(entrants, bottom)
        self._at = len(self.steps)
        self.stepper.show_steps(len(self.steps), 1)
        self._show_step()

    def go_to_token(self, tokens: int) -> None:
        """Show the table as it stood after this many tokens of the history."""
        self.stepper.go_to(sum(step.tokens <= tokens for step in self.steps) - 1)

    def _show_step(self) -> None:
        before, self._at = self._at, self.stepper.at
        self.caption.clear()
        self.felt.show_turn(None)
        if self.steps:
            step, *later = self.steps[self._at :]
            self.felt.show_step(step, STEP_MILLISECONDS if self._at == before + 1 else 0)
            if later and later[0].kind == narration.MOVE:
                self.felt.show_turn(later[0].player, "To act")
            self.caption.setText(_caption(step))
        self.moved.emit()


def _caption(step: Step) -> str:
    if step.kind == narration.DEAL:
        cards = max(len(seat.cards) for seat in step.scene.seats.values())
        return {3: "Third card", 4: "Last card"}.get(cards, "One down, one up")
    names = {narration.SHOWDOWN: "Showdown", narration.PAYOUT: "The pot is won"}
    return names.get(step.kind, step.lines[0])
