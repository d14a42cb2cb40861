"""Names chosen from the list of players, or typed in for someone new."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from gamelab.errors import GameLabError
from gamelab.players import LONGEST_NAME, Player
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.stage import SIDES
from gamelab.ui.widgets.layout import row


class NameChoice(QComboBox):
    def __init__(self, lab: Lab, hint: str) -> None:
        super().__init__()
        self._lab = lab
        self.field = QLineEdit(maxLength=LONGEST_NAME, placeholderText=hint)
        self.setLineEdit(self.field)
        # Completing as one types would turn a new Al into the Alice who is in the list.
        self.setCompleter(None)  # type: ignore[arg-type]
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(hint)
        self.list_players()

    def list_players(self) -> None:
        typed = self.currentText()
        try:
            names = [each.name for each in self._lab.players.everyone() if not each.is_guest]
        except GameLabError as error:
            self._lab.warn(error)
            return
        self.blockSignals(True)
        self.clear()
        self.addItems(names)
        self.setCurrentIndex(self.findText(typed))
        self.setEditText(typed)
        self.blockSignals(False)

    def showPopup(self) -> None:
        self.list_players()
        super().showPopup()


class Seats(QWidget):
    """Who is on the left and who is on the right. Both hand games remember the same two."""

    changed = Signal()

    def __init__(self, lab: Lab, back_to_play: Callable[[], object]) -> None:
        super().__init__()
        self._lab = lab
        self.choices = [NameChoice(lab, f"Who is on the {side.lower()}?") for side in SIDES]
        self._seated: list[Player | None] = [None, None]
        for side, choice in enumerate(self.choices):
            choice.editTextChanged.connect(self.changed)
            choice.field.editingFinished.connect(partial(self._remember, side))
            choice.field.returnPressed.connect(back_to_play)
            choice.activated.connect(lambda _: back_to_play())
            self.seat(side, lab.settings.get(_key(side), ""))
        self.setLayout(row(*((choice, 1) for choice in self.choices), gap=6))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        lab.players.renamed.connect(lambda player: self._replace(player, player.name))
        lab.players.forgotten.connect(lambda player: self._replace(player, ""))
        lab.players.changed.connect(self.look_up)

    @property
    def typed(self) -> tuple[str, str]:
        left, right = (" ".join(choice.currentText().split()) for choice in self.choices)
        return left, right

    @property
    def names(self) -> list[str]:
        return [name or side for name, side in zip(self.typed, SIDES, strict=True)]

    def seat(self, side: int, name: str) -> None:
        self.choices[side].setEditText(name)
        self._remember(side)

    def look_up(self) -> None:
        """Find who has each name, so that a seat follows them if they are renamed or forgotten."""
        try:
            self._seated = [self._lab.players.names.with_name(name) for name in self.typed]
        except GameLabError as error:
            self._lab.warn(error)

    def _remember(self, side: int) -> None:
        self._lab.settings.set(_key(side), self.typed[side])
        self.look_up()

    def _replace(self, player: Player, name: str) -> None:
        for side in [side for side, seated in enumerate(self._seated) if seated == player]:
            self.seat(side, name)


def _key(side: int) -> str:
    return f"rounds.{SIDES[side].lower()}"
