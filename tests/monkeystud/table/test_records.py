import random
from contextlib import closing

import pytest

from gamelab.monkeystud.hosting.entrants import PERSON, enter
from gamelab.monkeystud.table.records import Records, stacks_over_time
from gamelab.monkeystud.table.schema import SCHEMA
from gamelab.monkeystud.table.session import Session
from gamelab.storage import Database

TABLE = enter([("Zoë'); --", PERSON), ("p_caller", "p_caller")])


@pytest.fixture
def records():
    with closing(Database.open("monkeystud", SCHEMA)) as database:
        yield Records(database)


def play(records, game, session, moves):
    for move in moves:
        if session.hand.to_act is None:
            session.next_hand()
        session.act(move)
        game = records.save(game, session, now=0)
    return game


def test_a_game_resumes_at_any_turn_and_keeps_every_hand(records):
    rng = random.Random(4)
    session, game, ended = Session.new(TABLE, rng), None, []
    while True:
        game = play(records, game, session, [rng.choice(["F", "C", "B"])])
        if session.hand.to_act is None:
            ended.append(session.played)
        if session.game.winner:
            break
        before, session = session, records.resume(game, rng)
        if before.hand.to_act is None:
            assert (session.number, session.game.chips) == (before.number + 1, before.game.chips)
        else:
            assert session.hand.view("b") == before.hand.view("b")
            assert session.hand.to_act == before.hand.to_act

    [saved] = records.games()
    assert records.hands(game) == ended
    assert (saved.entrants, saved.winner.id) == (TABLE, session.game.winner)
    assert all(set(hand.holes) == {"a"} for hand in ended)
    stacks = stacks_over_time(saved, ended)
    assert {a + b for a, b in zip(*stacks.values(), strict=True)} == {2000}
    assert records.resume(game, rng) is None
    records.delete(game, now=0)
    assert records.games() == records.hands(game) == []


def test_two_copies_playing_one_game_lose_nothing(records):
    first = Session.new(TABLE, random.Random(1))
    game = play(records, None, first, "BF")
    with closing(Database.open("monkeystud", SCHEMA)) as database:
        other = Records(database)
        assert play(other, game, other.resume(game, random.Random(2)), "BFBF") == game
    branch = play(records, game, first, "CCCCCC")
    assert [len(records.hands(each)) for each in (game, branch)] == [3, 2]
    assert records.hands(game)[0] == records.hands(branch)[0]
