import random
from contextlib import closing

import pytest

from gamelab.monkeystud.coaching.fresh_puzzles import fresh_puzzle
from gamelab.monkeystud.coaching.puzzles import Puzzle
from gamelab.monkeystud.coaching.records import REST, CoachRecords
from gamelab.monkeystud.coaching.review import review
from gamelab.monkeystud.hosting.entrants import PERSON
from gamelab.monkeystud.rules.hand_state import CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.table import schema
from gamelab.monkeystud.table.records import Records
from gamelab.storage import Database
from gamelab.work import finish
from tests.monkeystud.coaching.games import fold_a_straight_flush

SEEDS = (4, 5, 7, 11)


@pytest.fixture
def stores():
    with closing(Database.open(schema.NAME, schema.SCHEMA)) as database:
        yield (games := Records(database, player=5)), CoachRecords(database, games)


def keep_review(kept, game):
    [judged] = filter(None, review(kept.unreviewed(game.id, "a")))
    for _ in range(2):  # As when two windows review one game.
        kept.keep(game, "a", judged)
    return judged


def test_a_review_is_kept_and_goes_with_its_game(stores):
    games, kept = stores
    judged = keep_review(kept, game := fold_a_straight_flush(games))
    assert kept.unreviewed(game.id, "a") == {}
    assert kept.reviews(game.id, "a") == [judged._replace(puzzles=())]
    assert kept.tally().waiting == len(judged.puzzles) > 0
    games.delete(game.id, now=0)
    kept.keep(game, "a", judged)
    assert (kept.reviews(game.id, "a"), kept.due_puzzle()) == ([], None)


def test_a_costly_decision_comes_back_until_it_is_got_right(stores):
    games, kept = stores
    keep_review(kept, game := fold_a_straight_flush(games))
    puzzle = kept.due_puzzle()
    assert (puzzle.game, puzzle.number, puzzle.advice.best.move) == (game.id, 1, CALL_INDEX)
    set_at = []
    for turn in range(16):
        due = kept.due_puzzle() or Puzzle(puzzle.advice)
        set_at += [turn] * (due.id == puzzle.id)
        kept.answer(
            due, FOLD_INDEX if due.id == puzzle.id and due.misses < 2 else due.advice.best.move
        )
    assert set_at == [0, REST + 1, 2 * (REST + 1)]
    assert kept.tally()[:4] == (14, 16, 11, 0)
    games.player = 6
    assert kept.tally() == (0, 0, 0, 0, 1000)


def test_a_shared_game_gives_nobody_puzzles(stores):
    games, kept = stores
    assert keep_review(kept, fold_a_straight_flush(games, rival=PERSON)).puzzles
    assert (kept.due_puzzle(), kept.latest_games()) == (None, [])


def test_fresh_puzzles_are_clear_and_come_from_every_round():
    puzzles = [finish(fresh_puzzle(random.Random(seed), 1100)) for seed in SEEDS]
    assert {puzzle.advice.turn.round for puzzle in puzzles} == {0, 1, 2}
    assert len({puzzle.theme for puzzle in puzzles}) > 1
    for puzzle in puzzles:
        assert puzzle.advice.margin >= puzzle.advice.turn.pot / 10
        assert {each.id: each.bot for each in puzzle.entrants} == puzzle.advice.bots
        assert puzzle.theme not in puzzle.label(answered=False)
        assert 700 <= puzzle.rating <= 1600


def test_a_missed_puzzle_is_kept_and_only_a_first_try_is_rated(stores):
    games, kept = stores
    game = fold_a_straight_flush(games)
    puzzle = Puzzle(keep_review(kept, game).puzzles[-1].advice)
    games.delete(game.id, now=0)
    assert (puzzle.rating, puzzle.theme) == (700, "Pot odds")
    kept.answer(puzzle, FOLD_INDEX)
    rating = pytest.approx(1000 - 40 / (1 + 10 ** (-300 / 400)))
    assert kept.tally() == (0, 1, 0, 1, rating)
    kept.answer(puzzle._replace(id=1, misses=1), CALL_INDEX)
    assert kept.tally().rating == rating
