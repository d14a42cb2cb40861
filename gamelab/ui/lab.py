"""What the tabs share while the program runs."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from PySide6.QtCore import QObject, Signal

from gamelab import players
from gamelab.errors import GameLabError
from gamelab.monkeystud.table import schema as card_room
from gamelab.rps.players import records
from gamelab.storage import Database
from gamelab.ui import settings
from gamelab.ui.jobs import Job, JobPool
from gamelab.ui.players import Players
from gamelab.ui.sounds import Sounds
from gamelab.vision.samples import folders as samples

KEEPERS = (records.KEEPER, samples.KEEPER, card_room.KEEPER)
"""Every game that stores something for a player."""


class Lab(QObject):
    """Settings, players, sounds, jobs and databases, handed to each tab."""

    warned = Signal(str)

    def __init__(self, source: str | None = None) -> None:
        super().__init__()
        self.source = source
        """The camera, video or folder named on the command line."""
        self.warnings: list[str] = []
        self._pool = JobPool()
        self._databases: dict[str, Database] = {}
        self._cleanups = ExitStack()
        self.settings = settings.Settings(self.database("settings", settings.SCHEMA))
        self.settings.failed.connect(self.warn)
        self.sounds = Sounds(self.settings, self.job())
        names = players.PlayerList(self.database(players.NAME, players.SCHEMA))
        self.players = Players(self.settings, names, KEEPERS, self.job)
        self.players.warned.connect(self.warn)

    def job(self) -> Job:
        return Job(self._pool)

    def database(self, name: str, schema: Sequence[str]) -> Database:
        """A game's database, or one in memory and a warning when the file cannot be used."""
        if name not in self._databases:
            self._databases[name] = database = Database.open_or_memory(name, schema)
            if database.notice:
                self.warn(database.notice)
        return self._databases[name]

    def warn(self, trouble: str | GameLabError) -> None:
        """Show trouble that belongs to no one panel, once, across the top of the window."""
        if (message := str(trouble)) not in self.warnings:
            self.warnings.append(message)
            self.warned.emit(message)

    def on_close(self, cleanup: Callable[[], object]) -> None:
        """Have `cleanup` stop a timer, thread or process when the window closes."""
        self._cleanups.callback(cleanup)

    def close(self) -> None:
        """Stop in a safe order: jobs are told, tabs clean up, threads end, files close."""
        self._pool.closing.set()
        try:
            self._cleanups.close()
        finally:
            self._pool.close()
            self.players.close()
            for database in self._databases.values():
                database.close()
