"""Named ranges, built in and the user's own, and saved scenarios."""

from gamelab.errors import BadInput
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
    """
]
MAX_NAME = 60

BUILT_IN = {
    "Premium": "QQ+,AK",
    "Strong": "99+,AJs+,KQs,AQo+",
    "Pairs": "22+",
    "Broadway": "TT+,AT+,KT+,QT+,JT",
    "Suited aces": "A2s+",
    "Suited connectors": "JTs-54s",
    "Early-seat raise": "66+,A9s+,A5s-A4s,KTs+,QTs+,JTs,T9s,AJo+,KQo",
    "Middle-seat raise": "33+,A2s+,K8s+,Q9s+,J9s+,T8s+,98s-65s,ATo+,KJo+,QJo",
    "Button raise": "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A3o+,K8o+,Q9o+,J9o+,T9o",
    "Re-raise": "TT+,AJs+,A5s-A4s:0.5,KQs,AKo,AQo:0.5",
}
"""Rules of thumb to start from, not solver output."""

_NO_NAME = ""
"""The scenario on the table is saved under this, which no user can choose."""


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ranges(self) -> dict[str, str]:
        return dict(self._database.read("SELECT name, text FROM ranges ORDER BY lower(name)"))

    def save_range(self, name: str, text: str) -> None:
        name = _new_name(name, [*BUILT_IN, *self.ranges()])
        with self._database.writing() as sql:
            sql.execute("INSERT INTO ranges VALUES (?, ?)", (name, text))

    def delete_range(self, name: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM ranges WHERE name = ?", (name,))

    def scenario_names(self) -> list[str]:
        rows = self._database.read("SELECT name FROM scenarios ORDER BY lower(name)")
        return [name for (name,) in rows if name != _NO_NAME]

    def scenario(self, name: str = _NO_NAME) -> Scenario | None:
        """A saved scenario; with no name, the one that was last on the table."""
        rows = self._database.read(
            "SELECT board, dead, text, folded FROM scenarios JOIN seats ON scenario = name"
            " WHERE name = ? ORDER BY number",
            (name,),
        )
        seats = tuple(Seat(text, bool(folded)) for _, _, text, folded in rows)
        return Scenario(seats, *rows[0][:2]) if rows else None

    def save_scenario(self, name: str, scenario: Scenario) -> None:
        self._write(_new_name(name, self.scenario_names()), scenario, "INSERT")

    def remember(self, scenario: Scenario) -> None:
        self._write(_NO_NAME, scenario, "REPLACE")

    def delete_scenario(self, name: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM scenarios WHERE name = ?", (name,))

    def _write(self, name: str, scenario: Scenario, verb: str) -> None:
        with self._database.writing() as sql:
            texts = map(_storable, (scenario.board, scenario.dead))
            sql.execute(f"{verb} INTO scenarios VALUES (?, ?, ?)", (name, *texts))
            sql.executemany(
                "INSERT INTO seats VALUES (?, ?, ?, ?)",
                [
                    (name, number, _storable(seat.text), seat.folded)
                    for number, seat in enumerate(scenario.seats)
                ],
            )


def _new_name(name: str, taken: list[str]) -> str:
    name = _storable(" ".join(name.split()))
    if not 0 < len(name) <= MAX_NAME:
        raise BadInput(f"Give it a name of 1 to {MAX_NAME} characters.")
    if name.casefold() in map(str.casefold, taken):
        raise BadInput(f"“{name}” is taken. Choose another name, or delete that one first.")
    return name


def _storable(text: str) -> str:
    """Half an emoji, as a bad paste can leave, is not valid UTF-8."""
    return text.encode(errors="replace").decode()
