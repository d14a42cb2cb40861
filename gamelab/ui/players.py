"""Who is playing. Every tab keeps its records for this one person."""

import pkgutil
from collections.abc import Sequence
from contextlib import closing

from PySide6.QtCore import QObject, Signal

from gamelab.rps.players import records
from gamelab.rps.players.records import GUEST, Player, Records
from gamelab.storage import Database
from gamelab.ui.jobs import Job
from gamelab.ui.settings import Settings

ERASERS: Sequence[str] = (
    "gamelab.vision.samples.folders:forget_player",
    "gamelab.monkeystud.table.schema:forget_player",
)
"""Each game's function that deletes what it keeps for a player's id, whether or not it is open."""


class Players(QObject):
    changed = Signal(Player)
    forgotten = Signal(Player)
    failed = Signal(str)

    def __init__(self, settings: Settings, database: Database, erasing: Job) -> None:
        super().__init__()
        self._settings, self._records, self._erasing = settings, Records(database), erasing
        last = settings.get("rps.player", 0)
        self.current = next((each for each in self.everyone() if each.id == last), GUEST)
        erasing.finished.connect(self.forgotten)
        erasing.failed.connect(self.failed)

    @property
    def is_busy(self) -> bool:
        return self._erasing.running

    def everyone(self) -> list[Player]:
        return [GUEST, *self._records.players()]

    def choose(self, player: Player) -> None:
        if player != self.current:
            self.current = player
            self._settings.set("rps.player", player.id)
            self.changed.emit(player)

    def add(self, name: str) -> None:
        self.choose(self._records.add_player(name))

    def forget(self, player: Player) -> None:
        """Delete a named player and all that any game keeps for them."""
        if player == self.current:
            self.choose(GUEST)
        if self._records.is_in_a_file:
            self._erasing.call(lambda: _erase(player))
        else:
            self._records.forget(player)
            self.forgotten.emit(player)


def _erase(player: Player) -> Player:
    """The name goes last, so that whatever could not be deleted can be tried again."""
    for eraser in ERASERS:
        pkgutil.resolve_name(eraser)(player.id)
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        Records(database).forget(player)
    return player
