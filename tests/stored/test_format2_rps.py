"""`format2/rps.sqlite3` was written once. Never write it again."""

import shutil
from contextlib import closing
from pathlib import Path

from gamelab import players
from gamelab.rps import FIVE, Move, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.players.records import NAME, SCHEMA, Records
from gamelab.storage import Database

HERE = Path(__file__).parent
TELLS = Tells(smile=0.25, weights=(0.5, 0.25, 0.25))
SPOCK = Played(Move.SPOCK, Move.LIZARD, TELLS, "adaptive", "2026-12-26T08:00:03Z")


def opened(home, folder):
    home.mkdir()
    shutil.copy(HERE / folder / "rps.sqlite3", home)
    return closing(Database.open(NAME, SCHEMA))


def named_players():
    with closing(Database.open(players.NAME, players.SCHEMA)) as database:
        return players.PlayerList(database).everyone()[1:]


def test_both_games_rounds_open_whole(home):
    with opened(home, "format2") as database:
        (player,) = named_players()
        assert player.name == "Zoë"
        assert Records(database).rounds(player) == [
            ("rock", "paper", Tells(hand=0.9), "classic", "2026-12-26T08:00:00Z")
        ]
        assert Records(database, FIVE).rounds(player) == [SPOCK]


def test_a_format_1_player_keeps_their_rounds_and_can_play_five_moves(home):
    with opened(home, "format1") as database:
        three, five = Records(database), Records(database, FIVE)
        (player,) = named_players()
        five.save(player, [SPOCK])
        assert (three.count(player), five.rounds(player)) == (2, [SPOCK])
