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
TRIPS_FIRST = "9c 2d 9d 3h 9h 5s 8c 7d"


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


def play_rung(records, rung, outcomes):
    """Play the rung's next games, each won (W) or lost (L). Returns the last one's ending."""
    for outcome in outcomes:
        entrants = records.career().next_table(rung)
        session, result = finish(records, entrants, "ab" if outcome == "W" else "ba")
    return ending(session, records.career(), result.game)


def under_way(records, moves="BF"):
    """A saved game against Mango, in which the person has the first seat."""
    deal = Deal([("a", 1000), ("b", 1000)], 50, TRIPS_FIRST.split())
    session = Session(HEADS_UP[0].entrants, Game({"a": 1000, "b": 1000}, random.Random()), deal)
    for move in moves:
        session.act(move)
    return session, records.save(None, session, now=0)


def test_a_rung_takes_two_wins_of_three(database):
    records, (first, second, *_) = Records(database), HEADS_UP
    tally = "1 hand. Rating 1,020 (+20).\nThe match stands at 1–0."
    again = {"Next game": first.entrants}
    assert play_rung(records, first, "W") == ("You win the game", tally, again)
    lost = play_rung(records, first, "L")
    assert records.career().rating == pytest.approx(1020 - 40 / (1 + 10 ** (-20 / 400)))
    assert (lost.title, lost.next_games) == ("Mango wins the game", again)
    lost = play_rung(records, first, "L")
    assert (lost.tally.splitlines()[1], *lost.next_games) == ("Match lost 1–2.", "New match")
    assert "Next game" in play_rung(records, first, "WL").next_games
    won = play_rung(records, first, "W")
    assert (won.title, won.next_games["Next: Pip"]) == ("You win the match", second.entrants)
    career = records.career()
    assert [career.next_rung(ladder) for ladder in LADDERS] == [second, FULL_TABLES[0]]

    for game in records.games():
        records.delete(game.id, now=0)
    assert (records.career().rating, records.career().has_won(first)) == (career.rating, True)


def test_the_top_of_the_ladder_takes_every_rung(database):
    records = Records(database)
    for rung in HEADS_UP[:0:-1]:
        ended = play_rung(records, rung, "WLW")
        assert (ended.title, *ended.next_games) == ("You win the match", "Next: Mango", "New match")
    met = {bot for result in records.career().results for bot in result.bots}
    assert met == set(MONKEYS) - {"p_caller"}
    assert play_rung(records, HEADS_UP[0], "WW").title == "You top the ladder"


def test_putting_a_game_down_costs_nothing_and_giving_it_up_is_a_loss(database):
    records = Records(database)
    under_way(records, "")
    assert records.at_stake() == []
    _, game = under_way(records)
    assert ([each.id for each in records.at_stake()], records.career().results) == ([game], [])
    for _ in range(2):
        records.give_up(game, now=1)
    assert (records.career().record(), records.career().rating) == ((0, 1), 980)
    assert (records.at_stake(), records.resume(game, random.Random())) == ([], None)
    assert len(records.hands(game)) == 1
    records.delete(under_way(records)[1], now=2)
    assert records.career().record() == (0, 2)


@pytest.mark.parametrize(("moves", "record"), [("B", (0, 1)), ("C", (0, 0))])
def test_the_coach_unrates_a_game_but_is_no_way_out_of_a_loss(database, moves, record):
    records = Records(database)
    session, game = under_way(records, moves)
    session.coached = True
    records.save(game, session, now=1)
    session = records.resume(game, random.Random())
    while session.hand.to_act:
        session.act("B")
    records.save(game, session, now=2)
    assert (session.game.winner, records.career().record()) == ("a", record)
    assert "coach" in ending(session, records.career(), game).tally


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
