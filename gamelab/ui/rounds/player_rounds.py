"""The current player's rounds in one hand game, and an opponent who has learned from them."""

import re
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gamelab import paths
from gamelab.errors import GameLabError, StorageError
from gamelab.players import GUEST, Player
from gamelab.rps.match.words import rounds_in_words
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.players import records
from gamelab.rps.players.csv_games import write_game
from gamelab.rps.players.matches import Matches
from gamelab.rps.players.profile import Profile
from gamelab.rps.players.records import Records
from gamelab.rps.players.versus import Versus
from gamelab.rps.rules import Move
from gamelab.storage import Database
from gamelab.ui.lab import Lab


class PlayerRounds(QObject):
    changed = Signal()
    """The match has paused for another player or level, or has begun with them."""
    said = Signal(str, str)
    """A message for the player, and its level as a `Notice` takes it."""

    def __init__(self, lab: Lab, moves: Sequence[Move], level: str) -> None:
        super().__init__()
        self._lab, self._moves, self.level = lab, moves, level
        self._database = lab.database(records.NAME, records.SCHEMA)
        self._records = Records(self._database, moves)
        self.matches = Matches(self._database, moves)
        self.profile = Profile(moves=moves)
        self.versus = Versus(self.profile, time.monotonic)
        self._not_on_disk: dict[Player, Profile] = {}
        """Profiles with unsaved rounds, such as the guest's, kept until their player returns."""
        self._meeting, self._exporting = lab.job(), lab.job()
        self._meeting.finished.connect(self._begin)
        self._exporting.finished.connect(lambda message: self.said.emit(message, "accent"))
        for job in (self._meeting, self._exporting):
            job.failed.connect(lambda error: self.said.emit(str(error), "bad"))
        lab.players.changed.connect(self._load)
        lab.players.forgotten.connect(lambda player: self._not_on_disk.pop(player, None))
        lab.players.renamed.connect(self._rename)
        lab.players.keep_unstored(self._describe_guests_rounds)
        lab.players.claimed.connect(self._hand_over_guests_rounds)
        lab.on_close(self._save_all)
        QTimer.singleShot(0, self, self._load)  # A long record takes a moment: draw first.

    @property
    def file_name(self) -> str:
        game = "rps" if Move.SPOCK not in self._moves else "rpsls"
        return re.sub(r"\W+", "-", f"{game} {self.profile.player.name}").strip("-") + ".csv"

    def choose_level(self, level: str) -> None:
        if level != self.level:
            self.level = level
            self._meet()

    def forget_guest(self) -> None:
        if self.profile.player == GUEST:
            self.matches.forget(GUEST)
            self.profile = Profile(moves=self._moves)
            self._meet()

    def export(self, path: Path) -> None:
        """Save all the player's rounds as CSV. The record may be long, so a thread reads it."""
        player, unsaved = self.profile.player, list(self.profile.unsaved)
        in_memory = None if self._database.is_in_a_file else self._records.rounds(player)

        def work() -> str:
            paths.check_output(path)
            saved = in_memory
            if saved is None:
                with closing(Database.open(records.NAME, records.SCHEMA)) as database:
                    saved = Records(database, self._moves).rounds(player)
            write_game(path, player.name, saved + unsaved)
            return f"Saved {rounds_in_words(len(saved) + len(unsaved))} as {path}."

        self._exporting.call(work)

    def _rename(self, player: Player) -> None:
        for profile in (self.profile, self.versus.profile):
            if profile.player == player:
                profile.player = player
        self.versus.show_name()
        self.changed.emit()

    def _describe_guests_rounds(self) -> list[str]:
        guest = self._not_on_disk.get(GUEST)
        game = "RPSLS" if Move.SPOCK in self._moves else "rock-paper-scissors"
        return [f"{rounds_in_words(guest.total)} of {game}"] if guest else []

    def _hand_over_guests_rounds(self, player: Player) -> None:
        if self.profile.player == player and (guest := self._not_on_disk.pop(GUEST, None)):
            try:
                self.profile.adopt(guest.rounds)
            except StorageError as error:
                self.said.emit(f"{error} Play on: it tries again after each round.", "warning")

    def _load(self) -> None:
        player = self._lab.players.current
        if self.profile.unsaved:
            self._not_on_disk[self.profile.player] = self.profile
        try:
            waiting = self._not_on_disk.pop(player, None)
            self.profile = waiting or Profile(self._records, player, self._moves)
        except GameLabError as error:
            self.said.emit(f"{error} New rounds are not being saved.", "bad")
            self.profile = Profile(None, player, self._moves)
        self._meet()

    def _meet(self) -> None:
        profile, level = self.profile, self.level
        self.versus.match.pause()
        self._meeting.start(lambda: profile.meet(level))
        self.changed.emit()

    def _begin(self, opponent: Opponent) -> None:
        self.versus.begin(self.profile, opponent)
        self.changed.emit()

    def _save_all(self) -> None:
        """Try once more to save what could not be saved. The player was told when that first
        failed."""
        for profile in (self.profile, *self._not_on_disk.values()):
            with suppress(StorageError):
                profile.save()
