import random
from contextlib import closing

import pytest

from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.game import Deal, Game
from gamelab.monkeystud.table import schema
from gamelab.monkeystud.table.ending import ending
from gamelab.monkeystud.table.ladder import FULL_TABLES, HEADS_UP, LADDERS
from gamelab.monkeystud.table.monkeys import MONKEYS, seat
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.session import Session
from gamelab.storage import Database

BEST_FIRST = "9c 8c 7c 6c 9d 8d 7d 6d 9h 8h 7h 6h 9s 8s 7s 6s"
"""Four seats get four of a rank each, and the first seat the highest."""


@pytest.fixture
def database():
    with closing(Database.open(schema.NAME, schema.SCHEMA)) as database:
        yield database


def finish(records, entrants, order, chips=None):
    """Save a last hand that the first in `order` wins. Those left out of it are already out."""
    stacks = {each.id: int(each.id in order) for each in entrants} | (chips or {})
    deck = [card for place, card in enumerate(BEST_FIRST.split()) if place % 4 < len(order)]
    deal = Deal([(each, stacks[each]) for each in order], 1, deck)
    session = Session(entrants, Game(stacks, random.Random()), deal, "CCC" * len(order))
    game = records.save(None, session, now=0)
    assert records.save(game, session, now=1) == game
    return session, records.career().result_of(game)


def test_every_built_in_bot_is_a_monkey_and_the_ladders_rise():
    assert set(MONKEYS) == set(BUILT_IN)
    for ladder in LADDERS:
        ratings = [rung.rating for rung in ladder]
        assert ratings == sorted(set(ratings))
    names = [each.name for each in seat([("x", "p_odds"), ("Ann", PERSON), ("x", "p_odds")])]
    assert names == ["Abacus", "Ann", "Abacus II"]


def test_a_win_climbs_a_rung_and_counts_once(database):
    records, (first, second, *_) = Records(database), HEADS_UP
    assert records.career().next_rung(HEADS_UP) == first
    won = ending(*finish(records, first.entrants, "ab"))
    assert won == ("You win the game", "1 hand. Rating 1,020 (+20).", second)
    lost = ending(*finish(records, second.entrants, "ba"))
    career = records.career()
    expected = 1 / (1 + 10 ** ((second.rating - 1020) / 400))
    assert career.rating == pytest.approx(1020 - 40 * expected)
    assert (lost.title, lost.next_rung) == (f"{second.name} wins the game", None)
    assert (career.record(), career.record(second)) == ((1, 1), (0, 1))
    assert [career.next_rung(ladder) for ladder in LADDERS] == [second, FULL_TABLES[0]]

    for game in records.games():
        records.delete(game.id)
    assert records.career().rating == career.rating
    assert ending(*finish(records, HEADS_UP[-1].entrants, "ab")).title == "You top the ladder"


def test_outlasting_rivals_at_a_full_table_counts(database):
    entrants = FULL_TABLES[0].entrants
    _, first_out = finish(Records(database, 1), entrants, "bcda", {"c": 5, "d": 5})
    _, runner_up = finish(Records(database, 2), entrants, "ba")
    assert (first_out.won, runner_up.won) == (False, False)
    assert runner_up.after - first_out.after == pytest.approx(40 * 2 / 3)


@pytest.mark.parametrize("bots", [(PERSON, PERSON), (PERSON, "/my/bot"), ("p_odds", "p_odds")])
def test_only_one_person_against_monkeys_is_rated(database, bots):
    _, result = finish(Records(database), seat([("x", bot) for bot in bots]), "ab")
    assert result is None


def test_each_player_has_their_own_record_and_can_be_forgotten(database):
    ann, bo = Records(database, 2**50), Records(database, 7)
    for records in (ann, bo, bo):
        finish(records, HEADS_UP[0].entrants, "ab")
    schema.KEEPER.forget(bo.player)
    assert (len(ann.games()), ann.career().record(), ann.is_newcomer()) == (1, (1, 0), False)
    assert (bo.games(), bo.career().results, bo.is_newcomer()) == ([], [], True)
    assert database.read("SELECT COUNT(*) FROM hands") == [(1,)]


def test_a_quick_game_resumes_with_its_own_antes(database):
    records, antes = Records(database), []
    session, game = Session.new(HEADS_UP[0].entrants, random.Random(1), quick=True), None
    for _ in range(10):
        antes.append(session.deal.ante)
        for move in "BF":
            session.act(move)
        game = records.save(game, session, now=0)
        session = records.resume(game, random.Random(1))
    assert antes == [2, 3, 4, 5, 6, 8, 10, 12, 15, 20]
