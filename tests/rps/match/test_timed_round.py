import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.rps.match.gestures import NO_HAND, NO_THROW, Reading, read_throw
from gamelab.rps.match.match import CROWDED
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Seen
from gamelab.rps.match.tells import Tells
from gamelab.rps.rules import FIVE, THREE, Move
from tests.rps.match.table import OVER, PAPER, POINTING, ROCK, SCISSORS, Table
from tests.vision.props import FIST, face, hand


@pytest.fixture
def table():
    return Table(is_timed=True)


def test_a_round_watches_chants_and_reveals(table):
    table.match.start()
    assert table.show(ROCK, Phase.COUNTING) == pytest.approx(5, abs=0.1)
    digest = table.match.seal.digest
    assert table.match.beats == 1
    table.show(ROCK, Phase.THROWING)
    assert table.show(SCISSORS, *OVER) < 0.5
    (played,) = table.rounds
    assert (played.player, played.rival, played.by_key) == ("scissors", "paper", False)
    assert played.tells.hand > 0.9
    assert hashlib.sha256(f"paper:{played.seal.nonce}".encode()).hexdigest() == digest
    assert (table.match.score.wins, table.match.score.losses, table.match.score.ties) == (1, 0, 0)


@given(
    st.sampled_from([(ROCK, "paper"), (PAPER, "scissors")]),
    st.lists(st.sampled_from([ROCK, PAPER, SCISSORS, POINTING, None]), min_size=1, max_size=8),
)
def test_no_frame_after_the_seal_changes_the_move(thought, later):
    table, (shown, answer) = Table(rate=6, is_timed=True), thought
    table.match.start()
    table.show(shown, Phase.COUNTING)
    seal, asked = table.match.seal, len(table.asked)
    # Even a frame that claims to be from before the lock is too late now.
    table.match.see(table.now - 1, Seen(read_throw(later[0]), later[0], True), face(mouth=0.5))
    table.show(lambda t: later[int(t * 2) % len(later)], *OVER)
    assert seal.move == answer
    assert all(played.seal == seal for played in table.rounds)
    assert all(tells == Tells() for tells in table.asked[asked:])


def test_a_frame_that_beats_the_timer_to_the_deadline_is_no_tell(table):
    table.match.start()
    table.now += 5.01
    table.match.see(table.now, Seen(read_throw(ROCK), ROCK, True))
    assert (table.match.phase, table.asked[-1]) == (Phase.COUNTING, Tells())


@pytest.mark.parametrize("rate", [4, 15, 60])
def test_a_fist_that_opens_late_is_not_a_rock(rate):
    table = Table(rate=rate, is_timed=True)
    table.timed_throw(lambda t: ROCK if t < 0.6 else PAPER)
    assert table.rounds[0].player == "paper"


def test_a_hand_held_all_along_counts_but_may_still_change(table):
    table.timed_throw(PAPER, before=PAPER)
    table.timed_throw(lambda t: PAPER if t < 0.7 else SCISSORS, before=PAPER)
    assert [played.player for played in table.rounds] == ["paper", "scissors"]


def test_a_fist_still_moving_is_waited_for(table):
    def pumping(t):
        return hand(FIST, at=(0, 1500 * t))

    table.timed_throw(lambda t: pumping(t) if t < 1.8 else SCISSORS)
    assert table.rounds[0].player == "scissors"
    table.timed_throw(pumping)
    assert "kept moving" in table.match.why_void


def test_one_bad_frame_does_not_spoil_a_hold(table):
    table.timed_throw(lambda t: None if round(t * 20) % 6 == 3 else PAPER)
    assert table.rounds[0].player == "paper"


@pytest.mark.parametrize(
    ("shown", "why"),
    [
        (None, NO_HAND),
        (POINTING, NO_THROW),
        (lambda t: (PAPER, SCISSORS, ROCK)[int(t * 12) % 3], "did not settle"),
    ],
)
def test_an_unreadable_throw_voids_the_round_and_says_why(table, shown, why):
    table.timed_throw(shown, before=None)
    assert (table.match.phase, table.rounds, table.match.score.last) == (Phase.VOID, [], None)
    assert why in table.match.why_void


def test_a_camera_that_freezes_or_stops_voids_the_round(table):
    table.match.start()
    while table.match.phase is not Phase.VOID:
        table.now += 1
        table.match.tick()
    assert "showed nothing" in table.match.why_void
    table.match.hands_free = True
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


def test_hands_free_goes_on_until_the_player_leaves(table):
    table.match.hands_free = True
    table.timed_throw(PAPER)
    for _ in range(3):
        table.show(None, Phase.WATCHING)
        table.show(None, Phase.VOID)
    assert not table.match.is_running


def test_five_moves_need_no_hand():
    table = Table(FIVE, is_timed=True)
    table.match.start()
    table.show(None, Phase.THROWING)
    for _ in range(10):
        table.now += 0.05
        table.match.see(table.now, Seen(Reading(Move.SPOCK)))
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


def test_there_is_one_count_down_from_the_key_to_the_call(table):
    table.match.start()
    left = []
    while table.match.phase is not Phase.THROWING:
        left.append(table.match.time_left)
        table.frame(ROCK)
    assert left == sorted(left, reverse=True)
    assert (left[0], left[-1]) == pytest.approx((1, 0), abs=0.02)


def test_a_throw_that_lands_on_the_call_may_be_taken_back_at_once(table):
    table.match.start()
    table.show(ROCK, Phase.THROWING)
    table.begin_pump()
    table.beat(PAPER)
    assert table.rounds[0].player == "paper"


def test_a_called_off_rounds_tells_do_not_meet_the_next_key(table):
    table.match.start()
    table.show(ROCK, Phase.COUNTING)
    assert table.match.seal.move == "paper"
    table.match.cancel()
    table.match.press(Move.ROCK)
    assert (table.rounds[0].rival, table.rounds[0].tells) == ("scissors", Tells())


def test_of_two_hands_that_do_not_pump_neither_plays(table):
    table.match.start()
    table.show(ROCK, *OVER, is_theirs=False, is_crowded=True)
    assert table.match.why_void == CROWDED
    assert all(tells.hand is None for tells in table.asked)
