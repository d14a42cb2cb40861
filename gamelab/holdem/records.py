"""The user's saved ranges and scenarios, and the table as it was left."""

import json
import sqlite3
from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Literal

from gamelab.errors import BadInput
from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.ranges.built_in import BUILT_IN
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.storage import Database

NAME = "holdem"
SCHEMA = [
    """
    CREATE TABLE ranges (name TEXT PRIMARY KEY, text TEXT NOT NULL);
    CREATE TABLE scenarios (name TEXT PRIMARY KEY, board TEXT NOT NULL, dead TEXT NOT NULL);
    CREATE TABLE seats (
        scenario TEXT NOT NULL REFERENCES scenarios ON DELETE CASCADE,
        number INTEGER NOT NULL,
        text TEXT NOT NULL,
        folded INTEGER NOT NULL,
        PRIMARY KEY (scenario, number)
    );
    """,
    """
    ALTER TABLE scenarios ADD COLUMN pot TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN to_call TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN bet TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN folded_on INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE seats ADD COLUMN player TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN position TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN stack TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN paid TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN calls TEXT NOT NULL DEFAULT '';
    ALTER TABLE seats ADD COLUMN filters TEXT NOT NULL DEFAULT '[]';
    """,
    """
    ALTER TABLE scenarios ADD COLUMN blinds TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN ante TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN prizes TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN bet_width TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN call_width TEXT NOT NULL DEFAULT '';
    ALTER TABLE scenarios ADD COLUMN advised INTEGER NOT NULL DEFAULT 0;
    """,
    "ALTER TABLE scenarios ADD COLUMN game TEXT NOT NULL DEFAULT 'holdem';",
]
MAX_NAME = 200

Kind = Literal["range", "scenario"]

_COLUMNS = [field.name for field in fields(Scenario) if field.name != "seats"]
"""The columns of `scenarios` are named after the fields."""
_NO_NAME = ""
"""The scenario on the table is saved under this, which no user can choose."""


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    def names(self, kind: Kind) -> list[str]:
        rows = self._database.read(f"SELECT name FROM {kind}s ORDER BY lower(name)")
        return [name for (name,) in rows if name != _NO_NAME]

    def ranges(self) -> dict[str, str]:
        return dict(self._database.read("SELECT name, text FROM ranges ORDER BY lower(name)"))

    def range(self, name: str) -> str | None:
        rows = self._database.read("SELECT text FROM ranges WHERE name = ?", (name,))
        return str(rows[0][0]) if rows else None

    def scenarios(self) -> dict[str, Scenario]:
        found = {name: self.scenario(name) for name in self.names("scenario")}
        return {name: scenario for name, scenario in found.items() if scenario}

    def scenario(self, name: str = _NO_NAME) -> Scenario | None:
        """A saved scenario; with no name, the one that was last on the table."""
        rows = self._database.read(
            "SELECT text, folded, folded_on, player, position, stack, paid, calls, filters,"
            f" {', '.join(_COLUMNS)}"
            " FROM scenarios JOIN seats ON scenario = name WHERE name = ? ORDER BY number",
            (name,),
        )
        return Scenario(tuple(_seat(*row[:9]) for row in rows), *rows[0][9:]) if rows else None

    def save_range(self, name: str, text: str) -> str:
        """Save under a new name, and return that as it is stored."""
        name = self._new_name("range", name)
        self.update({name: text}, {})
        return name

    def save_scenario(self, name: str, scenario: Scenario) -> str:
        name = self._new_name("scenario", name)
        self.update({}, {name: scenario})
        return name

    def update(self, ranges: Mapping[str, str], scenarios: Mapping[str, Scenario]) -> None:
        """Save all of these or none, in place of whatever has their names."""
        with self._database.writing() as sql:
            sql.executemany("REPLACE INTO ranges VALUES (?, ?)", map(_storable, ranges.items()))
            for name, scenario in scenarios.items():
                _write(sql, name, scenario)

    def remember(self, scenario: Scenario) -> None:
        self.update({}, {_NO_NAME: scenario})

    def rename(self, kind: Kind, old: str, new: str) -> str:
        self._check_saved(kind, old)
        new = self._new_name(kind, new, but=old)
        with self._database.writing() as sql:
            sql.execute("PRAGMA defer_foreign_keys = ON")
            sql.execute(f"UPDATE {kind}s SET name = ? WHERE name = ?", (new, old))
            if kind == "scenario":
                sql.execute("UPDATE seats SET scenario = ? WHERE scenario = ?", (new, old))
        return new

    def delete(self, kind: Kind, name: str) -> None:
        self._check_saved(kind, name)
        with self._database.writing() as sql:
            sql.execute(f"DELETE FROM {kind}s WHERE name = ?", (name,))

    def _taken(self, kind: Kind) -> list[str]:
        return [*(BUILT_IN if kind == "range" else ()), *self.names(kind)]

    def _check_saved(self, kind: Kind, name: str) -> None:
        if name not in self.names(kind):
            raise BadInput(f"No saved {kind} is named “{name}”.")

    def _new_name(self, kind: Kind, name: str, but: str = _NO_NAME) -> str:
        name = tidy_name(name)
        if name.casefold() in (each.casefold() for each in self._taken(kind) if each != but):
            raise BadInput(f"“{name}” is taken. Choose another name, or update that one.")
        return name


def tidy_name(name: str) -> str:
    tidied = " ".join(name.encode(errors="replace").decode().split())
    if not 0 < len(tidied) <= MAX_NAME:
        raise BadInput(f"Give it a name of 1 to {MAX_NAME} characters.")
    return tidied


def _seat(text: str, folded: int, folded_on: int, *texts: str) -> Seat:
    name, position, stack, paid, calls, filters = texts
    hits = tuple(Filter(*each) for each in json.loads(filters))
    return Seat(text, bool(folded), folded_on, name, position, stack, paid, calls, hits)


def _write(sql: sqlite3.Connection, name: str, scenario: Scenario) -> None:
    values = [name, *(getattr(scenario, column) for column in _COLUMNS)]
    sql.execute(
        f"REPLACE INTO scenarios (name, {', '.join(_COLUMNS)}) VALUES (?{', ?' * len(_COLUMNS)})",
        _storable(values),
    )
    rows = (
        (name, number, seat.text, seat.folded, seat.folded_on, seat.name, seat.position,
         seat.stack, seat.paid, seat.calls, json.dumps(seat.filters))
        for number, seat in enumerate(scenario.seats)
    )  # fmt: skip
    sql.executemany(f"INSERT INTO seats VALUES ({','.join('?' * 11)})", map(_storable, rows))


def _storable(row: Collection[object]) -> list[object]:
    """Half an emoji, as a bad paste can leave, is not valid UTF-8."""
    return [
        each.encode(errors="replace").decode() if isinstance(each, str) else each for each in row
    ]
