"""`format2/holdem.sqlite3` and its export were written once. Never write them again."""

import shutil
from contextlib import closing
from pathlib import Path

from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.records import NAME, SCHEMA, Library
from gamelab.holdem.saved.files import read_work
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.storage import Database

STORED = Path(__file__).parent / "format2"
RANGES = {"Mine / Early": "QQ+,AKs:0.5"}
HAND = Scenario(
    (
        Seat("AhKh", name="Zoë", position="CO", stack="50", paid="1.5"),
        Seat("QQ+", calls="set+", filters=(Filter(3, "Overpair", True),)),
        Seat("7c2d", folded=True, folded_on=3),
    ),
    "7h2h9c", "3s", "43.5", "28.5", "40",
)  # fmt: skip


def test_the_database_opens_whole(home):
    home.mkdir()
    shutil.copy(STORED / "holdem.sqlite3", home)
    with closing(Database.open(NAME, SCHEMA)) as database:
        library = Library(database)
        assert (library.ranges(), library.scenarios()) == (RANGES, {"Side pot": HAND})


def test_the_export_opens_whole():
    work = read_work(STORED / "holdem.json")
    assert (dict(work.ranges), dict(work.scenarios)) == (RANGES, {"Side pot": HAND})
