"""Who is playing: choose, add, export and forget players."""

import re
from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QWidget

from gamelab.errors import GameLabError
from gamelab.rps.players import records
from gamelab.rps.players.csv_games import write_game
from gamelab.rps.players.profile import Profile
from gamelab.rps.players.records import GUEST, Player, Records
from gamelab.storage import Database
from gamelab.ui import dialogs
from gamelab.ui.lab import Lab
from gamelab.ui.widgets.controls import Button, Label
from gamelab.ui.widgets.layout import row


class PlayerBar(QWidget):
    seated = Signal()
    """`seat` is now someone else's."""
    said = Signal(str, str)
    """A message for the player, and its level as a `Notice` takes it."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self._lab = lab
        self._players: list[Player | None] = []
        self._waiting: dict[Player | None, Profile] = {}
        self.seat = Profile()

        self.picker = QComboBox()
        self.picker.setAccessibleName("Player")
        self.picker.setFixedWidth(190)
        self.picker.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.picker.activated.connect(self._pick)
        self.add_button = Button("New player", "fa6s.user-plus", "quiet", action=self.ask_name)
        self.export_button = Button(
            "Export", "fa6s.file-export", "quiet", "Save these rounds as CSV", self.ask_where
        )
        self.forget_button = Button(
            "Forget", "fa6s.eraser", "quiet", "Delete this player's rounds", self.ask_to_forget
        )
        buttons = (self.add_button, self.export_button, self.forget_button)
        self.setLayout(row(Label("Player", "muted"), 4, self.picker, *buttons, gap=4))

        self._job = lab.job()
        self._job.finished.connect(self._finish)
        self._job.failed.connect(self._fail)
        # A long record takes a moment to check and another to read; the window draws in between.
        QTimer.singleShot(0, self, self._seat_last_player)

    def ask_name(self) -> None:
        dialogs.ask_text(self, "New player", "Your name", "Add", self.add)

    def add(self, name: str) -> None:
        self._sit(self._records.add_player(name))

    def ask_where(self) -> None:
        if not self.seat.total:
            self.said.emit(f"{self.seat.name} has no rounds to export yet.", "accent")
            return
        name = re.sub(r"\W+", "-", f"rps {self.seat.name}").strip("-")
        dialogs.ask_where_to_save(self, "Export rounds", f"{name}.csv", self.export)

    def export(self, path: Path) -> None:
        name, player = self.seat.name, self.seat.player
        unsaved = list(self.seat.unsaved)

        def work(saved: Records) -> str:
            rounds = (saved.rounds(player) if player else []) + unsaved
            write_game(path, name, rounds)
            return f"Saved {rounds_in_words(len(rounds))} as {path}."

        self._run(work)

    def ask_to_forget(self) -> None:
        detail = (
            f"This deletes {rounds_in_words(self.seat.total)}, and all that the computer has "
            "learned from them. It cannot be undone."
        )
        dialogs.confirm(self, f"Forget {self.seat.name}?", detail, "Forget", self.forget)

    def forget(self) -> None:
        name, player = self.seat.name, self.seat.player

        def work(saved: Records) -> str:
            if player:
                saved.forget(player)
            return f"The computer has forgotten {name}."

        self.seat.unsaved.clear()
        self._sit(None)
        self._run(work)

    @cached_property
    def _records(self) -> Records:
        return Records(self._lab.database(records.NAME, records.SCHEMA))

    def _seat_last_player(self) -> None:
        last = self._lab.settings.get("rps.player", 0)
        player = next((each for each in self._records.players() if each.id == last), None)
        QTimer.singleShot(0, self, lambda: self._sit(player))

    def _pick(self, place: int) -> None:
        if self._players[place] != self.seat.player:
            self._sit(self._players[place])

    def _sit(self, player: Player | None) -> None:
        # Rounds that are not on disk, as a guest's never are, wait for their player to return.
        if self.seat.unsaved:
            self._waiting[self.seat.player] = self.seat
        try:
            waited = player in self._waiting
            self.seat = self._waiting.pop(player) if waited else Profile(self._records, player)
        except GameLabError as error:
            self.said.emit(str(error), "bad")
        self._lab.settings.set("rps.player", self.seat.player.id if self.seat.player else 0)
        self._list_players()
        self.seated.emit()

    def _list_players(self) -> None:
        self._players = [None, *self._records.players()]
        if self.seat.player not in self._players:  # Forgotten in another window.
            self._players.append(self.seat.player)
        self.picker.clear()
        self.picker.addItems([player.name if player else GUEST for player in self._players])
        self.picker.setCurrentIndex(self._players.index(self.seat.player))

    def _run(self, work: Callable[[Records], str]) -> None:
        """Work through a whole record, which may be long: on a thread, if it is in a file."""

        def with_own_connection() -> str:
            with closing(Database.open(records.NAME, records.SCHEMA)) as database:
                return work(Records(database))

        self.setEnabled(False)
        if self._records.is_in_a_file:
            self._job.call(with_own_connection)
            return
        try:
            self._finish(work(self._records))
        except GameLabError as error:
            self._fail(str(error))

    def _finish(self, message: str) -> None:
        self.setEnabled(True)
        self._list_players()
        self.said.emit(message, "accent")

    def _fail(self, message: str) -> None:
        self.setEnabled(True)
        self.said.emit(message, "bad")


def rounds_in_words(count: int) -> str:
    return "1 round" if count == 1 else f"{count:,} rounds"
