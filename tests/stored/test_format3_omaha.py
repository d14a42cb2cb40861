"""The files in `format3/omaha/` were written once. Never write them again."""

import shutil
from contextlib import closing
from pathlib import Path

from gamelab.holdem.records import NAME, SCHEMA, Library
from gamelab.holdem.saved.files import read_work
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.storage import Database

STORED = Path(__file__).parent / "format3" / "omaha"
SAVED = {"Wrap": Scenario((Seat("Qs Js Th 7h 2c"), Seat("KK***")), "Kh 9s 8d", game="omaha5")}


def test_a_scenario_keeps_its_game(home):
    home.mkdir()
    shutil.copy(STORED / "holdem.sqlite3", home)
    with closing(Database.open(NAME, SCHEMA)) as database:
        assert Library(database).scenarios() == SAVED
    assert dict(read_work(STORED / "holdem.json").scenarios) == SAVED
