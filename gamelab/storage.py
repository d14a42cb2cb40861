"""SQLite files that survive crashes, damage, upgrades and a second copy of the program.

Each game keeps its own file, so damage to one costs no other. A schema is a list of SQL scripts:
a file at version N has run the first N. A released script is never edited; add another.
"""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from typing import Any, Self
from urllib.parse import quote

from gamelab import paths
from gamelab.errors import StorageError

BUSY_SECONDS = 2.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """One open file. Use it from the thread that opened it."""

    def __init__(
        self, connection: sqlite3.Connection, place: Path | None, notice: str = ""
    ) -> None:
        self._connection = connection
        self._place = place or "memory"
        self.is_in_a_file = place is not None
        """False if changes last only until the database closes."""
        self.notice = notice
        """What the user should be told about how the file opened, if anything."""

    @classmethod
    def open(cls, name: str, schema: Sequence[str]) -> Self:
        """Open `name` in the data folder, creating or upgrading it."""
        path = file_of(name)
        with _explained(f"Could not open {path}"):
            path.parent.mkdir(parents=True, exist_ok=True)
            notice = "" if _is_sound(path, len(schema)) else _set_aside(path)
            return cls(_connect(path, schema), path, notice)

    @classmethod
    def in_memory(cls, schema: Sequence[str], notice: str = "") -> Self:
        """A database that is gone when it closes."""
        return cls(_connect(":memory:", schema), None, notice)

    @classmethod
    def open_or_memory(cls, name: str, schema: Sequence[str]) -> Self:
        """Like `open`, but a file that cannot be written is copied into memory, so that all in it
        can still be read. One that cannot even be read gives an empty database."""
        try:
            return cls.open(name, schema)
        except StorageError as error:
            reason = paths.why_unwritable(paths.home())
            cause = f"Nothing can be saved in {paths.home()}: {reason}." if reason else str(error)
        try:
            notice = f"{cause} You can play, and export what you have, but nothing new is saved."
            return cls(_connect(":memory:", schema, copy_of=file_of(name)), None, notice)
        except (OSError, sqlite3.Error, StorageError):
            return cls.in_memory(schema, f"{cause} You can play, but this will not be saved.")

    def read(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        """The rows of one query."""
        with _explained(f"Could not read {self._place}"):
            return self._connection.execute(sql, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction: all of it is saved, or none."""
        with _explained(f"Could not save to {self._place}"), _transaction(self._connection):
            yield self._connection

    def wipe_log(self) -> None:
        """After deleting someone's records: the write-ahead log still holds copies of them."""
        self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._connection.close()


def file_of(name: str) -> Path:
    return paths.home() / f"{name}.sqlite3"


def open_without_writing(path: Path) -> sqlite3.Connection:
    """Read a file in a folder where SQLite cannot make the helper files that it usually does."""
    address, log = read_only_address(path.resolve()), path.with_name(f"{path.name}-wal")
    if not (log.exists() and log.stat().st_size):
        return sqlite3.connect(f"{address}&immutable=1", uri=True)
    # The log holds the latest changes. Without locks, and alone, SQLite indexes it in memory.
    no_locks = "win32-none" if sys.platform == "win32" else "unix-none"
    connection = sqlite3.connect(f"{address}&vfs={no_locks}", uri=True)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


@contextmanager
def _explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def read_only_address(path: PurePath) -> str:
    """The URI that opens a file read-only. SQLite refuses a host there, so a Windows share's server
    goes into the path."""
    place = path.as_posix()
    rooted = place if place.startswith("/") else f"/{place}"
    return f"file://{quote(os.fsencode(rooted), '/:')}?mode=ro"


def _is_sound(path: Path, newest: int) -> bool:
    """Check the file read-only, so that one from a newer release stays untouched."""
    if not path.exists():
        return True
    address = read_only_address(path.resolve())
    try:
        with closing(sqlite3.connect(address, timeout=BUSY_SECONDS, uri=True)) as connection:
            if _version(connection) > newest:
                raise StorageError(f"{path} was saved by a newer Game Lab. Update to open it.")
            return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes.
        return False
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK:
            return True  # Killed while being created; opening it to write rolls that back.
        if error.sqlite_errorcode & 0xFF in _DAMAGE:
            return False
        raise


def _set_aside(path: Path) -> str:
    stem = f"{path.name}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
    aside = path.with_name(stem)
    while aside.exists():
        aside = aside.with_name(f"{aside.name}+")
    for suffix in ("-wal", "-shm", ""):
        part = path.with_name(path.name + suffix)
        if part.exists():
            part.rename(aside.with_name(aside.name + suffix))
    return f"{path.name} was damaged, so a new one was started. The old one is kept as {aside}."


def _connect(
    path: Path | str, schema: Sequence[str], copy_of: Path | None = None
) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        if copy_of is not None:
            with closing(open_without_writing(copy_of)) as original:
                original.backup(connection)
            if _version(connection) > len(schema):
                raise StorageError(f"{copy_of} was saved by a newer Game Lab.")
        _use_log(connection)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # Forgotten means gone.
        if _version(connection) < len(schema):
            _migrate(connection, schema)
    except BaseException:
        connection.close()
        raise
    return connection


def _use_log(connection: sqlite3.Connection) -> None:
    """Turn on the write-ahead log, with which a commit survives a kill without waiting for the
    disk."""
    deadline = time.monotonic() + BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here when two copies create the file at once.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")


def _migrate(connection: sqlite3.Connection, schema: Sequence[str]) -> None:
    with _transaction(connection):
        # Read the version again under the lock: another copy may have got there first.
        for script in schema[_version(connection) :]:
            for statement in _statements(script):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(schema)}")


def _statements(script: str) -> Iterator[str]:
    """Split a script, because `executescript` would commit halfway through a migration."""
    statement = ""
    for piece in script.split(";"):
        statement += piece + ";"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
