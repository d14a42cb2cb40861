from contextlib import closing

import pytest

from gamelab.players import Player
from gamelab.rps.match.tells import Tells
from gamelab.rps.players import records
from gamelab.rps.players.profile import Profile
from gamelab.rps.players.records import Records
from gamelab.rps.players.versus import Versus
from gamelab.rps.rules import FIVE, THREE, Move
from gamelab.storage import Database
from gamelab.work import finish
from tests.rps.match.table import PAPER, ROCK, Table


def sit(profile, level="adaptive"):
    table = Table()
    versus = Versus(profile, lambda: table.now)
    table.match = versus.match
    opponent = finish(profile.meet(level))
    versus.begin(profile, opponent)
    return table, versus


def odds(opponent):
    opponent.choose(Tells(hand=0.9))
    return opponent.thinking.odds


@pytest.mark.parametrize("moves", [THREE, FIVE])
def test_a_round_taken_out_leaves_the_score_the_record_and_the_learning(moves):
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        saved = Records(database, moves)
        ada = Player(1, "Ada")
        table, versus = sit(Profile(saved, ada, moves))
        for shown in (ROCK, PAPER, ROCK):
            table.wait(shown, 0.5)
            table.pump(shown)
        before = odds(versus.opponent)
        table.pump(PAPER)
        assert odds(versus.opponent) != before
        versus.take_out()
        versus.take_out()  # Only the last round can be put right.
        assert odds(versus.opponent) == before
        assert [played.player for played in saved.rounds(ada)] == ["rock", "paper", "rock"]
        assert (len(versus.match.score.rounds), versus.reason) == (3, "")


def test_a_key_cannot_have_been_misread():
    table, versus = sit(Profile())
    table.match.press(Move.ROCK)
    versus.take_out()
    assert versus.profile.total == 1


def test_classic_starts_with_no_strikes_from_another_level():
    profile = Profile()
    for _ in range(3):
        profile.add(Move.SCISSORS, Move.ROCK, Tells(weights=(0.1, 0.8, 0.1)), "adaptive")
    _, versus = sit(profile, "classic")
    assert versus.opponent.strikes == (0, False)
