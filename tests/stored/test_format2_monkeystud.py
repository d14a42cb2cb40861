"""`format2/monkeystud.sqlite3` was written once, on top of format 1's. Never write it again."""

import random
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gamelab.monkeystud.coaching.reasons import reason
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.coaching.review import review as judge
from gamelab.monkeystud.table import schema
from gamelab.monkeystud.table.ladder import HEADS_UP
from gamelab.monkeystud.table.records import Records
from gamelab.storage import Database


def open_stored(home, folder):
    home.mkdir()
    shutil.copy(Path(__file__).parent / folder / "monkeystud.sqlite3", home)
    return closing(Database.open(schema.NAME, schema.SCHEMA))


@pytest.mark.parametrize("folder", ["format1", "format2"])
def test_games_from_before_there_were_players_are_the_guests(home, folder):
    with open_stored(home, folder) as database:
        [game] = Records(database).games()
        assert (game.names, game.hands, game.quick) == ({"a": "You", "b": "p_caller"}, 1, False)
        assert Records(database).career().results == []
        assert not database.notice


def test_a_players_games_rating_review_and_puzzles(home):
    with open_stored(home, "format2") as database:
        records = Records(database, player=7)
        coaching = CoachRecords(database, records)
        quick, won, reviewed = records.games()
        assert records.career().results == [(won.id, ("p_caller",), True, 1000, 1020, 1, None)]
        assert records.career().has_won(HEADS_UP[0])
        assert records.at_stake() == []

        session = records.resume(quick.id, random.Random())
        history = "a:S:900 b:S:1100 a:A:2 b:A:2 a:D:xx b:D:xx a:U:8s b:U:3h a:B:4"
        assert (session.game.quick, session.hand.view("a")) == (True, ("a", [59, 51], history))

        [review] = coaching.reviews(reviewed.id, "a")
        slip = review.slips[-1]
        assert (review.decisions, slip.made.name, slip.cost) == (4, "Fold", pytest.approx(40))
        assert reason(slip.advice) == "Call: you win 100%, and need only 33%."
        assert coaching.tally()[:3] == (0, 1, 0)
        for _ in range(3):
            with database.writing() as sql:
                sql.execute("INSERT INTO answers (player, was_right) VALUES (7, 1)")
        assert coaching.due_puzzle()[::2] == (slip.advice, reviewed.id, 1)
        puzzle = coaching.due_puzzle()
        assert (puzzle.rating, puzzle.theme, puzzle.names["b"]) == (700, "Pot odds", "Professor")

        bots = {each.id: each.bot for each in reviewed.entrants}
        [again] = filter(None, judge(coaching.unreviewed(reviewed.id, "a"), bots))
        coaching.keep(reviewed, "a", again)
        assert coaching.reviews(reviewed.id, "a")[0].weight > 0
        renewed = coaching.due_puzzle()
        assert (renewed.id, renewed.misses, renewed.names) == (puzzle.id, 1, reviewed.names)
