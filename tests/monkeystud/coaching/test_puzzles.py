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
    games.delete(game.id)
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
    assert kept.tally() == (14, 16, 11, 0)
    games.player = 6
    assert kept.tally() == (0, 0, 0, 0)


def test_a_shared_game_gives_nobody_puzzles(stores):
    games, kept = stores
    assert keep_review(kept, fold_a_straight_flush(games, rival=PERSON)).puzzles
    assert (kept.due_puzzle(), kept.puzzle_sources()) == (None, [])


def test_a_fresh_puzzle_has_one_clear_answer_and_is_kept_if_missed(stores):
    _, kept = stores
    puzzle = finish(fresh_puzzle(random.Random(1)))
    best, second, *_ = puzzle.advice.ranked
    assert best.worth - second.worth >= puzzle.advice.turn.pot / 10
    assert best.share >= 0.9
    assert set(puzzle.names.values()) == {"You", "Professor"}
    kept.answer(puzzle, best.move)
    kept.answer(puzzle, second.move)
    assert kept.tally() == (1, 2, 0, 1)
