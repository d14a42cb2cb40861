import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from random import Random

import pytest

from gamelab import storage
from gamelab.errors import StorageError
from gamelab.players import Player
from gamelab.rps import THREE, Opponent, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players.profile import LESSONS, RECALL, Profile
from gamelab.rps.players.records import KEEPER, NAME, SCHEMA, Records
from gamelab.storage import Database
from gamelab.work import finish

R, P, S = THREE
IDS = count(1)


@pytest.fixture
def records():
    with closing(Database.open(NAME, SCHEMA)) as database:
        yield Records(database)


def test_a_returning_player_meets_the_opponent_that_they_left(records):
    luck, seat, live = Random(1), Profile(records, Player(next(IDS), "Ada")), Opponent()
    for _ in range(40):
        tells = Tells(hand=round(luck.random(), 4), smile=0.0, weights=(0.5, 0.25, 0.25))
        player, computer = luck.choices(THREE, k=2)
        seat.add(player, computer, tells, "adaptive")
        live.observe(player, computer, tells)
    with closing(Database.open(NAME, SCHEMA)) as database:
        again = Profile(Records(database), seat.player)
    assert again.rounds == seat.rounds
    recalled = finish(again.meet("adaptive"))
    live.choose(tells), recalled.choose(tells)
    assert recalled.thinking.odds == live.thinking.odds


def test_only_the_latest_of_a_long_record_is_loaded(records):
    player = Player(next(IDS), "Ada")
    records.save(player, [Played(R, R)] * 5000 + [Played(S, R)] * LESSONS)
    seat = Profile(records, player)
    assert (seat.total, len(seat.rounds)) == (5000 + LESSONS, RECALL)
    opponent = finish(seat.meet("adaptive"))
    assert opponent.choose() == "rock"


def test_a_guest_leaves_no_record(records, home):
    seat = Profile(records)
    seat.add(R, P, Tells(), "adaptive")
    assert seat.total == 1
    with closing(sqlite3.connect(home / "rps.sqlite3")) as sql:
        assert sql.execute("SELECT count(*) FROM rounds").fetchone() == (0,)


def test_a_forgotten_player_is_gone_from_the_disk(records, home):
    kept, gone = Player(next(IDS), "Kept"), Player(next(IDS), "Zebediah")
    records.save(kept, [Played(R, P)])
    records.save(gone, [Played(S, P, time="a telling moment")])
    KEEPER.forget(gone.id)
    assert records.rounds(kept) == [Played(R, P)]
    stored = b"".join(file.read_bytes() for file in home.iterdir())
    assert b"a telling moment" not in stored


def test_two_windows_can_share_a_player(records):
    player = Player(next(IDS), "Ada")

    def window(move):
        with closing(Database.open(NAME, SCHEMA)) as database:
            seat = Profile(Records(database), player)
            for _ in range(50):
                seat.add(move, R, Tells(), "classic")

    with ThreadPoolExecutor() as pool:
        list(pool.map(window, (P, S)))
    assert sorted(played.player for played in records.rounds(player)) == [P] * 50 + [S] * 50


def test_a_round_that_could_not_be_saved_is_saved_with_the_next(home, monkeypatch):
    monkeypatch.setattr(storage, "BUSY_SECONDS", 0.01)
    with (
        closing(Database.open(NAME, SCHEMA)) as mine,
        closing(Database.open(NAME, SCHEMA)) as other,
    ):
        records = Records(mine)
        seat = Profile(records, Player(next(IDS), "Ada"))
        with other.writing(), pytest.raises(StorageError, match="locked"):
            seat.add(R, R, Tells(), "classic")
        seat.add(P, R, Tells(), "classic")
        assert [played.player for played in records.rounds(seat.player)] == [R, P]
