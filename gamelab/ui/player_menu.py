"""The header's button that shows who is playing, and changes it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from gamelab.errors import GameLabError
from gamelab.ui import dialogs
from gamelab.ui.lab import Lab
from gamelab.ui.players import Players
from gamelab.ui.widgets.controls import Button
from gamelab.ui.widgets.panels import Notice

WIDEST_NAME = 130


class PlayerMenu(Button):
    def __init__(self, lab: Lab) -> None:
        super().__init__("", "fa6s.circle-user", tip="Who is playing (Ctrl+U)")
        self._lab, self._players = lab, lab.players
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self.list_choices)
        self.setMenu(self.choices)
        self._players.changed.connect(self._show_name)
        self._players.renamed.connect(self._show_name)
        self._show_name()

    def list_choices(self) -> None:
        players, current = self._players, self._players.current
        self.choices.clear()
        try:
            everyone = players.everyone()
        except GameLabError as error:
            self._lab.warn(error)
            return
        for player in everyone:
            choice = self.choices.addAction(_plain(player.name), partial(players.choose, player))
            choice.setCheckable(True)
            choice.setChecked(player == current)
        self.choices.addSeparator()
        self.choices.addAction("New player…", self._ask_name)
        if not current.is_guest:
            self.choices.addAction(f"Rename {_plain(current.name)}…", self._ask_new_name)
            take_over = partial(players.offer_guests_records, say_if_none=True)
            self.choices.addAction("Take over what Guest has…", take_over)
            forget = self.choices.addAction(f"Forget {_plain(current.name)}…", self._ask_to_forget)
            forget.setEnabled(not players.is_busy)

    def _show_name(self) -> None:
        name = self._players.current.name
        self.setText(
            _plain(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, WIDEST_NAME))
        )

    def _ask_name(self) -> None:
        dialogs.ask_text(self.window(), "New player", "Your name", "Add", self._players.add)

    def _ask_new_name(self) -> None:
        name, rename = self._players.current.name, self._players.rename
        dialogs.ask_text(self.window(), f"Rename {name}", "The new name", "Rename", rename, name)

    def _ask_to_forget(self) -> None:
        player = self._players.current
        detail = (
            "This deletes their rounds and matches, their RPSLS samples and models, and their "
            "MonkeyStud games and rating. It cannot be undone."
        )
        forget = partial(self._players.forget, player)
        dialogs.confirm(self.window(), f"Forget {player.name}?", detail, "Forget", forget)


class GuestOffer(Notice):
    """Asks whether what was played or recorded as the guest is the current player's."""

    def __init__(self, players: Players) -> None:
        claim = Button("Yes, they are mine", kind="primary", action=players.claim_guests_records)
        super().__init__(claim, closable=True)
        self.claim = claim
        claim.clicked.connect(self.clear)
        players.offered.connect(self.say)
        players.changed.connect(self.clear)


def _plain(name: str) -> str:
    """Qt takes an ampersand to mark a shortcut."""
    return name.replace("&", "&&")
