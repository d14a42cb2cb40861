"""`format3/holdem.sqlite3` and its export were written once. Never write them again."""

import shutil
from contextlib import closing
from pathlib import Path

from gamelab.holdem.records import NAME, SCHEMA, Library
from gamelab.holdem.saved.files import read_work
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.storage import Database

STORED = Path(__file__).parent / "format3"
HAND = Scenario(
    (Seat(position="SB", stack="6000", paid="6000"), Seat("AhTd", position="BB", stack="3000")),
    blinds="200/400", ante="25", prizes="70,30", bet_width="25%", call_width="50%", advised=1,
)  # fmt: skip


def test_the_database_opens_whole(home):
    home.mkdir()
    shutil.copy(STORED / "holdem.sqlite3", home)
    with closing(Database.open(NAME, SCHEMA)) as database:
        assert Library(database).scenarios() == {"Bubble": HAND}


def test_the_export_opens_whole():
    assert dict(read_work(STORED / "holdem.json").scenarios) == {"Bubble": HAND}
