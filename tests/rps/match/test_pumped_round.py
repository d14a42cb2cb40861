import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.rps.match.attempt import BROKEN_OFF
from gamelab.rps.match.gestures import Reading, read_throw
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Pumping
from gamelab.rps.match.tells import Tells
from gamelab.rps.match.words import describe, tally
from gamelab.rps.rules import Move
from tests.rps.match.table import PAPER, POINTING, ROCK, SCISSORS, Table

HANDS = st.sampled_from([ROCK, PAPER, SCISSORS, POINTING, None])


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def pumper():
    """A player who has shown that they pump, so that their hand may be a tell."""
    table = Table()
    table.pump(ROCK)
    table.rounds.clear()
    return table


def test_it_chants_along_and_the_next_round_needs_only_a_pump(table):
    table.begin_pump()
    said = []
    for _ in range(4):
        table.beat()
        said.append(describe(table.match, True).headline)
    table.land(Reading(Move.ROCK))
    assert said == ["Rock…", "Paper…", "Scissors…", "Shoot!"]
    assert describe(table.match, True)[:2] == ("You win", "Rock crushes scissors")
    table.wait(ROCK, 1)  # The same throw is still reported, and is not played again.
    table.pump(SCISSORS)
    assert [(x.player, x.rival) for x in table.rounds] == [
        ("rock", "scissors"),
        ("scissors", "paper"),
    ]


@given(st.sampled_from([(ROCK, "paper"), (None, "scissors")]), st.lists(HANDS, max_size=3), HANDS)
def test_no_frame_after_the_second_beat_changes_the_move(waiting, later, thrown):
    table, (shown, answer) = Table(rate=6), waiting
    table.pump(ROCK)
    table.wait(shown)
    table.begin_pump()
    table.beat(thrown)
    table.beat(thrown)
    digest, asked = table.match.seal.digest, len(table.asked)
    for each in later:
        table.frame(each, pumping=Pumping(99, table.now, 1, table.now, 0, True))  # Another pump.
        assert table.match.seal.digest == digest
        table._pumping = table._pumping._replace(beats=2)
        table.beat(each)
    assert len(table.asked) == asked
    table.land(Reading(read_throw(thrown).move or Move.ROCK))
    _, played = table.rounds
    assert hashlib.sha256(f"{answer}:{played.seal.nonce}".encode()).hexdigest() == digest
    assert played.rival == answer


def test_a_pump_first_seen_at_its_throw_meets_the_seal_that_stood(pumper):
    table = pumper
    table.wait(ROCK)
    seal = table.match.seal
    table.begin_pump()
    table._pumping = table._pumping._replace(beats=2)
    table.beat(PAPER)
    table.land(Reading(Move.PAPER))
    assert (table.rounds[0].seal, table.rounds[0].tells) == (seal, Tells())


@pytest.mark.parametrize("how", ["void", "escape", "stray"])
def test_breaking_off_shows_nothing_and_its_tells_reach_no_later_round(pumper, how):
    table = pumper
    table.wait(ROCK)
    table.begin_pump()
    table.beat()
    sealed = table.match.seal
    assert sealed.move == "paper"
    if how == "void":
        table.land(Reading(None, BROKEN_OFF))
    elif how == "escape":
        table.match.cancel()
    else:
        table.frame(None)
    assert table.rounds == []
    assert "paper" not in " ".join(describe(table.match, True)[:2]).lower()
    table.match.press(Move.ROCK)
    assert table.rounds[0].seal != sealed
    assert table.rounds[0].tells == Tells()


def test_tells_run_from_the_last_reveal(pumper):
    pumper.wait(ROCK, 10)
    pumper.pump(PAPER)
    pumper.wait(None, 0.5)
    pumper.pump(PAPER)
    assert [played.tells.hand is None for played in pumper.rounds] == [False, True]


def test_a_hand_that_has_not_pumped_is_no_tell(pumper):
    pumper.wait(ROCK, is_theirs=False)
    pumper.pump(PAPER)
    assert pumper.rounds[0].tells.hand is None


def test_a_fist_held_ready_leans_nowhere_and_a_looser_hand_is_noted(pumper):
    for waiting in [ROCK] * 6 + [POINTING]:
        pumper.wait(waiting)
        pumper.pump(SCISSORS)
    *ready, looser = (played.tells for played in pumper.rounds)
    assert [tells.weights for tells in ready] == [None] * 6
    assert looser.hand < ready[0].hand


@pytest.mark.parametrize(("resting", "hint"), [(ROCK, "Pump when"), (PAPER, "Pump again")])
def test_a_hand_that_rests_after_a_pumped_round_starts_nothing(pumper, resting, hint):
    pumper.wait(resting, 8)
    assert (pumper.match.phase, pumper.rounds) == (Phase.REVEALED, [])
    assert hint in pumper.match.hint


@pytest.mark.parametrize(("away", "shown", "rounds"), [(1, PAPER, 1), (1, ROCK, 0), (5, ROCK, 1)])
def test_a_hand_raised_anew_after_a_pumped_round(pumper, away, shown, rounds):
    pumper.wait(None, away)
    pumper.wait(shown, 4)
    assert len(pumper.rounds) == rounds


def test_the_true_throw_meets_the_move_that_was_sealed_and_marks_the_match(table):
    table.pump(ROCK)
    table.match.take_out()
    table.match.put_right(Move.ROCK)  # That is what was read.
    assert table.match.score.rounds == []
    table.match.put_right(Move.PAPER)
    table.match.put_right(Move.SCISSORS)
    misread, true = table.rounds
    assert (true.player, true.rival, true.seal) == ("paper", "scissors", misread.seal)
    assert (table.match.score.rounds, table.match.score.may_take_out) == ([true], False)
    assert (table.match.corrected, tally(table.match.score)) == (True, "1 corrected")


def test_a_key_in_mid_pump_plays_the_round_once(table):
    table.begin_pump()
    table.beat()
    table.match.press(Move.PAPER)
    table.beat()
    table.beat()
    table.land(Reading(Move.ROCK))
    assert [played.player for played in table.rounds] == ["paper"]


def test_a_round_taken_out_is_counted_as_that(table):
    table.pump(ROCK)
    table.pump(SCISSORS)
    assert not table.match.corrected
    table.match.take_out()
    assert table.match.corrected
    score = table.match.score
    assert (score.wins, score.ties, score.may_take_out, tally(score)) == (
        1,
        0,
        False,
        "1 taken out",
    )


def test_a_won_match_stays_up_a_moment_and_then_a_pump_begins_the_next(table):
    table.match.score.first_to = 1
    table.pump(ROCK)
    table.pump(PAPER)
    assert (describe(table.match, True).headline, len(table.rounds)) == ("You win the match!", 1)
    table.wait(None, 3)
    table.pump(SCISSORS)
    assert (table.match.score.wins, table.match.score.ties) == (0, 1)


def test_a_camera_that_stops_in_mid_pump_is_the_reason(table):
    table.begin_pump()
    table.beat()
    table.match.lose_camera("Unplugged.")
    assert (table.match.phase, table.match.why_void) == (Phase.VOID, "Unplugged.")
