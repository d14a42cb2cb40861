import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from gamelab import storage
from gamelab.errors import BadInput, StorageError
from gamelab.rps import THREE, Opponent, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players.profile import LESSONS, RECALL, Profile
from gamelab.rps.players.records import NAME, SCHEMA, Records
from gamelab.storage import Database

R, P, S = THREE


@pytest.fixture
def records():
    with closing(Database.open(NAME, SCHEMA)) as database:
        yield Records(database)


def test_a_returning_player_meets_the_opponent_that_they_left(records):
    luck, seat, live = Random(1), Profile(records, records.add_player("Ada")), Opponent()
    for _ in range(40):
        tells = Tells(hand=round(luck.random(), 4), smile=0.0, weights=(0.5, 0.25, 0.25))
        player, computer = luck.choices(THREE, k=2)
        seat.add(player, computer, tells, "adaptive")
        live.observe(player, computer, tells)
    with closing(Database.open(NAME, SCHEMA)) as database:
        again = Profile(Records(database), *Records(database).players())
    assert again.rounds == seat.rounds
    *_, recalled = again.meet("adaptive")
    live.choose(tells), recalled.choose(tells)
    assert recalled.thinking.odds == live.thinking.odds


def test_only_the_latest_of_a_long_record_is_loaded(records):
    player = records.add_player("Ada")
    records.save(player, [Played(R, R)] * 5000 + [Played(S, R)] * LESSONS)
    seat = Profile(records, player)
    assert (seat.total, len(seat.rounds)) == (5000 + LESSONS, RECALL)
    *_, opponent = seat.meet("adaptive")
    assert opponent.choose() == "rock"


def test_a_guest_leaves_no_record(records, home):
    seat = Profile(records)
    seat.add(R, P, Tells(), "adaptive")
    assert seat.total == 1
    with closing(sqlite3.connect(home / "rps.sqlite3")) as sql:
        assert sql.execute("SELECT count(*) FROM rounds").fetchone() == (0,)


def test_names_are_tidied_and_stay_text(records):
    names = ["Robert'); DROP TABLE rounds;--", "<b>x</b>", "  Zoe\u0308   B "]
    assert [records.add_player(name).name for name in names] == [*names[:2], "Zoë B"]
    assert len(records.players()) == 3
    for name, why in [
        (" ", "Type a name"),
        ("ZOË b", "already a player called Zoë B"),
        ("guest", "not given a name"),
        ("x" * 41, "at most 40"),
        ("a\x1b[2J", "control characters"),
    ]:
        with pytest.raises(BadInput, match=why):
            records.add_player(name)


def test_a_forgotten_player_is_gone_from_the_disk(records, home):
    kept, gone = records.add_player("Kept"), records.add_player("Zebediah")
    records.save(kept, [Played(R, P)])
    records.save(gone, [Played(S, P, time="a telling moment")])
    records.forget(gone)
    assert records.players() == [kept]
    assert records.rounds(kept) == [Played(R, P)]
    stored = b"".join(file.read_bytes() for file in home.iterdir())
    assert b"Zebediah" not in stored
    assert b"a telling moment" not in stored
    assert records.add_player("New").id != gone.id
    with pytest.raises(StorageError, match="forgotten in another window"):
        records.save(gone, [Played(R, R)])


def test_two_windows_can_share_a_player(records):
    player = records.add_player("Ada")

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
        seat = Profile(records, records.add_player("Ada"))
        with other.writing(), pytest.raises(StorageError, match="locked"):
            seat.add(R, R, Tells(), "classic")
        seat.add(P, R, Tells(), "classic")
        assert [played.player for played in records.rounds(seat.player)] == [R, P]
