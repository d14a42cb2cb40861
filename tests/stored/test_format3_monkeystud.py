"""`format3/monkeystud.sqlite3` was written once. Never write it again."""

import random

import pytest

from gamelab.monkeystud.coaching.accuracy import accuracy
from gamelab.monkeystud.coaching.reasons import reason
from gamelab.monkeystud.coaching.records import CoachRecords
from gamelab.monkeystud.table.ladder import HEADS_UP
from gamelab.monkeystud.table.records import Records
from tests.stored.test_format2_monkeystud import open_stored


def test_matches_and_games_that_are_at_stake_coached_or_given_up(home):
    with open_stored(home, "format3") as database:
        records = Records(database, player=7)
        waiting, coached, given_up, *_ = records.games()
        assert records.at_stake() == [waiting]
        assert records.resume(coached.id, random.Random()).coached
        assert records.resume(given_up.id, random.Random()) is None
        assert records.hands_as_dealt(given_up.id)[0].holes == {"a": 56, "b": 1}
        career = records.career()
        assert [career.match_under_way(rung)[1:3] for rung in HEADS_UP[:2]] == [(1, 1), (0, 1)]


def test_an_accuracy_a_review_and_a_puzzle_against_mango(home):
    with open_stored(home, "format3") as database:
        records = Records(database, player=7)
        coaching, result = CoachRecords(database, records), records.career().results[0]
        [review] = reviews = coaching.reviews(result.game, "a")
        assert coaching.unreviewed(result.game, "a") == {}
        assert 0 < result.accuracy == pytest.approx(accuracy(reviews))
        advice = review.slips[-1].advice
        assert (advice.exact, advice.bots["b"]) == (True, "p_caller")
        assert reason(advice, {"b": "Mango"}) == "Check: you win 0%, and Mango will not fold."
        tally = coaching.tally()
        assert (tally.answered, tally.waiting, round(tally.rating)) == (1, 1, 966)
