"""`format3/rps.sqlite3` and `format3/players.sqlite3` were written once. Never write them again."""

import shutil
from contextlib import closing
from pathlib import Path

from gamelab import players
from gamelab.rps import FIVE, THREE, Tells
from gamelab.rps.players import records
from gamelab.rps.players.matches import Matches
from gamelab.storage import Database


def test_players_rounds_and_matches_open_whole(home):
    home.mkdir()
    for name in ("rps", "players"):
        shutil.copy(Path(__file__).parent / "format3" / f"{name}.sqlite3", home)
    with closing(Database.open(players.NAME, players.SCHEMA)) as database:
        everyone = guest, bo, zoe = players.PlayerList(database).everyone()
    assert (bo.name, zoe.name) == ("Bo", "Zoë")
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        assert records.Records(database).rounds(zoe) == [
            ("rock", "paper", Tells(smile=0.5), "adaptive", "2026-12-31T05:00:00Z")
        ]
        assert [each.player for each in records.Records(database, FIVE).rounds(bo)] == ["spock"]
        matches = Matches(database, THREE)
        board = matches.leaderboard(everyone, "adaptive", 3)
        assert [(each.player, each.best) for each in board] == [(zoe, (3, 1)), (guest, (2, 3))]
        assert matches.rivalries(everyone) == [((bo, zoe), (1, 0))]
        assert database.read("SELECT count(*), sum(corrected) FROM matches") == [(5, 1)]
