import hashlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.rps.match.attempt import BROKEN_OFF
from gamelab.rps.match.gestures import NO_HAND, NO_THROW, Reading, read_throw
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.posture import Posture
from gamelab.rps.match.seen import Seen
from gamelab.rps.match.showing import Showing
from gamelab.rps.match.style import AT_THE_HEAD, CROWDED, TOO_LOW
from gamelab.rps.match.tells import Tells
from gamelab.rps.match.words import describe
from gamelab.rps.rules import FIVE, THREE, Move
from tests.rps.match.table import OVER, PAPER, POINTING, ROCK, SCISSORS, Table
from tests.vision.props import FIST, FLAT, face, hand

MOVED_ROCK, PALM = hand(FIST, at=(2 * ROCK.size, 0)), ROCK.size


@pytest.fixture
def table():
    return Table()


@pytest.mark.parametrize(
    ("shown", "move"), [(ROCK, "rock"), (PAPER, "paper"), (SCISSORS, "scissors")]
)
def test_a_hand_that_is_held_up_is_counted_in_and_read_once(table, shown, move):
    assert table.show(shown, Phase.COUNTING) < 1
    digest = table.match.seal.digest
    assert table.show(shown, *OVER) < 2.2
    table.wait(shown, 8)
    (played,) = table.rounds
    assert played.player == move
    assert hashlib.sha256(f"{played.rival}:{played.seal.nonce}".encode()).hexdigest() == digest
    assert "To play again" in table.match.hint


@pytest.mark.parametrize(
    ("between", "then"), [(None, ROCK), (PAPER, PAPER), (MOVED_ROCK, MOVED_ROCK)]
)
def test_the_next_round_begins_when_the_hand_has_left_changed_or_moved(table, between, then):
    table.wait(ROCK, 4)
    table.wait(between, 0.8)
    table.wait(then, 4)
    assert len(table.rounds) == 2


@pytest.mark.parametrize(
    ("shown", "seen", "answer"),
    [
        (ROCK, {"posture": Posture.AT_THE_HEAD}, AT_THE_HEAD),
        (PAPER, {"posture": Posture.LOWERED}, TOO_LOW),
        (ROCK, {"is_crowded": True}, CROWDED),
        (POINTING, {}, NO_THROW),
    ],
)
def test_a_hand_that_starts_nothing_is_told_why_at_once(table, shown, seen, answer):
    table.wait(shown, 0.2, **seen)
    assert answer in describe(table.match, True).detail
    table.wait(shown, 5, **seen)
    assert (table.match.phase, table.rounds) == (Phase.READY, [])


def test_a_wave_starts_nothing(table):
    for frame in range(100):
        table.frame(hand(FLAT, at=(PALM * math.sin(frame / 2) / 2, 0)))
    assert table.asked == [Tells()]
    assert "Keep it still" in table.match.hint


def test_a_hand_that_leaves_before_the_call_is_no_void(table):
    table.show(PAPER, Phase.COUNTING)
    table.show(None, Phase.READY)
    assert "left before the call" in describe(table.match, True).detail


@pytest.mark.parametrize("think", [0, 5])
def test_a_pump_takes_over(think):
    table = Table(think=think)
    table.show(ROCK, Phase.COUNTING, Phase.WATCHING)
    table.begin_pump()
    table.beat(ROCK)
    table.beat()
    assert table.match.phase is Phase.PUMPING
    table.beat()
    table.land(Reading(Move.SCISSORS))
    assert [(played.player, played.tells.hand) for played in table.rounds] == [("scissors", None)]


def test_a_fist_that_begins_to_pump_on_the_call_is_no_rock_yet(table):
    table.show(ROCK, Phase.THROWING)
    table.wait(ROCK, 0.4)
    table.begin_pump()
    for _ in range(3):
        table.beat(ROCK)
    table.land(Reading(Move.PAPER))
    assert [played.player for played in table.rounds] == ["paper"]


def test_one_who_joins_in_late_with_the_count_is_still_read(table):
    table.show(ROCK, Phase.COUNTING)
    table.begin_pump()
    table.beat()
    table.beat()
    table.land(Reading(None, BROKEN_OFF), ROCK, is_a_round=False)
    table.show(ROCK, *OVER)
    assert [played.player for played in table.rounds] == ["rock"]


def test_time_to_think_watches_the_face_and_lets_the_hand_rest():
    table = Table(think=5)
    table.show(ROCK, Phase.WATCHING)
    assert table.show(None, Phase.COUNTING) == pytest.approx(5, abs=0.1)
    table.show(None, Phase.THROWING)
    assert table.show(SCISSORS, *OVER) < 0.5
    (played,) = table.rounds
    assert (played.player, played.tells.hand, played.tells.mouth) == ("scissors", None, 1)


@given(st.lists(st.sampled_from([ROCK, PAPER, SCISSORS, POINTING, None]), min_size=1, max_size=8))
def test_no_frame_after_the_seal_changes_the_move(later):
    table = Table(rate=6)
    table.show(ROCK, Phase.COUNTING)
    seal, asked = table.match.seal, len(table.asked)
    table.show(lambda t: later[int(t * 2) % len(later)], Phase.READY, *OVER)
    assert all(played.seal == seal for played in table.rounds)
    assert all(tells == Tells() for tells in table.asked[asked:])


def test_a_frame_that_beats_the_timer_to_the_deadline_is_no_tell():
    table = Table(think=5)
    table.match.start()
    table.now += 5.01
    table.match.see(table.now, Seen(read_throw(ROCK), ROCK), face())
    assert (table.match.phase, table.asked[-1]) == (Phase.COUNTING, Tells())


@pytest.mark.parametrize("rate", [5, 15, 60])
def test_a_fist_that_opens_late_is_not_a_rock(rate):
    table = Table(rate=rate)
    table.counted_throw(lambda t: ROCK if t < 0.55 else PAPER)
    assert table.rounds[0].player == "paper"


def test_a_hand_held_all_along_counts_but_may_still_change(table):
    table.counted_throw(PAPER, before=PAPER)
    table.counted_throw(lambda t: PAPER if t < 0.3 else SCISSORS, before=PAPER)
    assert [played.player for played in table.rounds] == ["paper", "scissors"]


def test_a_fist_still_moving_is_waited_for(table):
    def pumping(t):
        return hand(FIST, at=(0, 1500 * t))

    table.counted_throw(lambda t: pumping(t) if t < 1.2 else SCISSORS)
    assert table.rounds[0].player == "scissors"
    table.counted_throw(pumping)
    assert "kept moving" in table.match.why_void


def test_one_bad_frame_does_not_spoil_a_hold(table):
    table.counted_throw(lambda t: None if round(t * 20) % 6 == 3 else PAPER)
    assert table.rounds[0].player == "paper"


@pytest.mark.parametrize(
    ("shown", "why"),
    [
        (None, NO_HAND),
        (POINTING, NO_THROW),
        (lambda t: (PAPER, SCISSORS, ROCK)[int(t * 12) % 3], "Hold your throw"),
    ],
)
def test_an_unreadable_throw_voids_the_round_and_says_why(table, shown, why):
    table.counted_throw(shown, before=None)
    assert (table.match.phase, table.rounds, table.match.score.last) == (Phase.VOID, [], None)
    assert why in table.match.why_void


def test_a_camera_that_freezes_or_stops_voids_the_round(table):
    table.match.start()
    while table.match.phase is not Phase.VOID:
        table.now += 1
        table.match.tick()
    assert "showed nothing" in table.match.why_void
    table.match.start()
    table.match.lose_camera("Unplugged.")
    assert (table.match.why_void, table.match.is_running) == ("Unplugged.", False)


def test_a_key_meets_the_seal_that_was_on_show_and_no_seal_is_used_twice(table):
    shown = []
    for move in THREE:
        shown.append(table.match.seal.digest)
        table.match.press(move)
    assert [played.seal.digest for played in table.rounds] == shown
    assert len(set(shown)) == 3
    assert (table.match.score.wins, table.match.score.losses, table.match.score.ties) == (1, 1, 1)


def test_a_match_ends_at_its_length(table):
    table.match.score.first_to = 2
    for move in (Move.ROCK, Move.SCISSORS, Move.LIZARD, Move.ROCK, Move.PAPER):
        table.match.press(move)
    table.match.start()
    assert (len(table.rounds), table.match.score.is_final, table.match.is_running) == (
        3,
        True,
        False,
    )
    table.match.restart()
    assert (table.match.score.wins, table.match.score.is_final) == (0, False)


def test_five_moves_need_no_hand():
    table = Table(FIVE)
    table.match.start()
    table.show(None, Phase.THROWING)
    for _ in range(10):
        table.now += 0.05
        table.match.see(table.now, Seen(Reading(Move.SPOCK), None, Showing(Move.SPOCK, 1, 0, 0)))
    assert [(played.player, played.outcome) for played in table.rounds] == [("spock", "win")]


def test_nothing_is_played_while_waiting_for_an_opponent(table):
    table.match.pause()
    table.match.start()
    table.match.press(Move.ROCK)
    table.match.cancel()
    assert (table.match.phase, table.rounds) == (Phase.WAITING, [])


@pytest.mark.parametrize("seconds", [2, 31])
def test_thinking_time_has_limits(table, seconds):
    with pytest.raises(BadInput, match="3 to 30"):
        table.match.watch_seconds = seconds


def test_there_is_one_count_down_from_the_key_to_the_call():
    table = Table(think=5)
    table.match.start()
    left = []
    while table.match.phase is not Phase.THROWING:
        left.append(table.match.time_left)
        table.frame(ROCK)
    assert left == sorted(left, reverse=True)
    assert (left[0], left[-1]) == pytest.approx((1, 0), abs=0.02)


def test_a_called_off_rounds_tells_do_not_meet_the_next_key(table):
    table.show(ROCK, Phase.COUNTING)
    assert table.asked[-1] != Tells()
    table.match.cancel()
    table.match.press(Move.ROCK)
    assert (table.rounds[0].rival, table.rounds[0].tells) == ("scissors", Tells())


def test_of_two_hands_that_do_not_pump_neither_plays(table):
    table.match.start()
    table.show(ROCK, *OVER, is_theirs=False, is_crowded=True)
    assert table.match.why_void == CROWDED
    assert all(tells.hand is None for tells in table.asked)
