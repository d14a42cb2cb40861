"""Choices and last state, saved as they change."""

import json
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from gamelab.errors import StorageError
from gamelab.storage import Database

Value = TypeVar("Value")

SCHEMA = ["CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)"]


class Settings(QObject):
    """JSON values by key. A tab's keys start with its name, as in "holdem.board"."""

    changed = Signal(str)
    failed = Signal(str)

    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._texts: dict[str, str] = dict(database.read("SELECT key, value FROM settings"))

    def get(self, key: str, default: Value) -> Value:
        """The saved value, if it is of the same type as the default."""
        try:
            value: Any = json.loads(self._texts[key])
        except (KeyError, ValueError):
            return default
        return value if type(value) is type(default) else default

    def set(self, key: str, value: object) -> None:
        text = json.dumps(value)
        if self._texts.get(key) == text:
            return
        self._texts[key] = text
        try:
            with self._database.writing() as sql:
                sql.execute("REPLACE INTO settings VALUES (?, ?)", (key, text))
        except StorageError as error:
            self.failed.emit(str(error))
        self.changed.emit(key)

    @property
    def theme(self) -> str:
        return self.get("theme", "system")

    @property
    def sound(self) -> bool:
        return self.get("sound", True)

    @property
    def animations(self) -> bool:
        return self.get("animations", True)

    @property
    def four_colours(self) -> bool:
        return self.get("four_colours", True)
