import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamelab import players
from gamelab.errors import BadInput
from gamelab.players import GUEST, PlayerList
from gamelab.storage import Database

STORED = Path(__file__).parent / "stored"


def opened():
    return closing(Database.open(players.NAME, players.SCHEMA))


@pytest.fixture
def names():
    with opened() as database:
        yield PlayerList(database)


def test_names_are_tidied_and_stay_text(names):
    typed = ["Robert'); DROP TABLE players;--", "<b>x</b>", "  Zoe\u0308   B "]
    assert [names.add(name).name for name in typed] == [*typed[:2], "Zoë B"]
    assert len(names.everyone()) == 4


@pytest.mark.parametrize(
    ("name", "why"),
    [
        (" ", "Type a name"),
        ("ZOË", "already a player called Zoë"),
        ("guest", "not given a name"),
        ("x" * 41, "at most 40"),
        ("a\x1b[2J", "control characters"),
    ],
)
def test_a_bad_name_is_refused_for_a_new_player_and_an_old_one(names, name, why):
    names.add("Zoë")
    ada = names.add("Ada")
    for attempt in (names.add, lambda name: names.rename(ada, name)):
        with pytest.raises(BadInput, match=why):
            attempt(name)


def test_a_renamed_player_is_the_same_player(names):
    ada = names.add("ada")
    assert names.rename(ada, "Ada") == ada
    assert names.with_name("ADA ").name == "Ada"


def test_a_removed_name_is_gone_from_the_disk_and_its_id_is_not_reused(names, home):
    gone = names.add("Zebediah")
    names.remove(gone)
    assert b"Zebediah" not in b"".join(file.read_bytes() for file in home.iterdir())
    assert names.add("New") != gone


def test_an_older_releases_players_are_copied_once(home):
    shutil.copytree(STORED / "format2", home)
    with opened() as database:
        names = PlayerList(database)
        names.remove(names.with_name("Zoë"))
    with opened() as database:
        assert PlayerList(database).everyone() == [GUEST]
