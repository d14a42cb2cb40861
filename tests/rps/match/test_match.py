import hashlib
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.rps.match.gestures import NO_HAND, NO_THROW, Reading, read_throw
from gamelab.rps.match.match import Match, Phase
from gamelab.rps.match.tells import Tells
from gamelab.rps.rules import FIVE, THREE, Move
from tests.vision.props import FIST, FLAT, VEE, face, hand

ROCK, PAPER, SCISSORS, POINTING = map(hand, (FIST, FLAT, VEE, (0, 1, 1, 1)))
OVER = (Phase.REVEALED, Phase.VOID)


class Table:
    """A match on a clock that we turn, against an opponent that trusts the hand's tell."""

    def __init__(self, moves=THREE, rate=20):
        self.now, self.rate = 100.0, rate
        self.asked, self.rounds = [], []
        self.match = Match(moves, self.choose, lambda: self.now, self.rounds.append)
        self.match.restart()

    def choose(self, tells):
        self.asked.append(tells)
        return Move.PAPER if (tells.hand or 0) > 0.5 else Move.SCISSORS

    def show(self, shown, *until):
        """Show a hand, or a function of the seconds gone, until one of these phases."""
        start = self.now
        while self.match.phase not in until:
            assert self.now < start + 60
            self.now += 1 / self.rate
            now_shown = shown(self.now - start) if callable(shown) else shown
            self.match.see(self.now, read_throw(now_shown), now_shown, face())
        return self.now - start

    def throw(self, shown, before=ROCK):
        self.match.start()
        self.show(before, Phase.THROWING)
        return self.show(shown, *OVER)


@pytest.fixture
def table():
    return Table()


def test_a_round_thinks_locks_counts_and_reveals(table):
    table.match.start()
    assert table.show(ROCK, Phase.LOCKED) == pytest.approx(5, abs=0.1)
    digest = table.match.seal.digest
    table.show(ROCK, Phase.COUNTING)
    assert table.match.count == 3
    table.show(ROCK, Phase.THROWING)
    assert table.show(SCISSORS, *OVER) < 0.5
    (played,) = table.rounds
    assert (played.player, played.computer, played.by_key) == ("scissors", "paper", False)
    assert played.tells.hand > 0.9
    assert hashlib.sha256(f"paper:{played.seal.nonce}".encode()).hexdigest() == digest
    assert (table.match.wins, table.match.losses, table.match.ties) == (1, 0, 0)


@given(
    st.sampled_from([(ROCK, "paper"), (PAPER, "scissors")]),
    st.lists(st.sampled_from([ROCK, PAPER, SCISSORS, POINTING, None]), min_size=1, max_size=8),
)
def test_no_frame_after_the_lock_changes_the_move(thought, later):
    table, (shown, answer) = Table(rate=6), thought
    table.match.start()
    table.show(shown, Phase.LOCKED)
    seal, asked = table.match.seal, len(table.asked)
    # Even a frame that claims to be from before the lock is too late now.
    table.match.see(table.now - 1, read_throw(later[0]), later[0], face(mouth=0.5))
    table.show(lambda t: later[int(t * 2) % len(later)], *OVER)
    table.match.press(Move.ROCK)  # In case the round was void.
    assert table.rounds[0].seal == seal
    assert (seal.move, table.rounds[0].tells) == (answer, table.asked[asked - 1])
    assert all(tells == Tells() for tells in table.asked[asked:])


def test_a_frame_that_beats_the_timer_to_the_deadline_is_no_tell(table):
    table.match.start()
    table.now += 5.01
    table.match.see(table.now, read_throw(ROCK), ROCK)
    assert (table.match.phase, table.asked[-1]) == (Phase.LOCKED, Tells())


@pytest.mark.parametrize("rate", [4, 15, 60])
def test_a_fist_that_opens_late_is_not_a_rock(rate):
    table = Table(rate=rate)
    table.throw(lambda t: ROCK if t < 0.7 else PAPER)
    assert table.rounds[0].player == "paper"


def test_a_hand_held_all_along_counts_but_may_still_change(table):
    table.throw(PAPER, before=PAPER)
    table.throw(lambda t: PAPER if t < 0.7 else SCISSORS, before=PAPER)
    assert [played.player for played in table.rounds] == ["paper", "scissors"]


def test_a_fist_still_pumping_is_waited_for(table):
    def pumping(t):
        return hand(FIST, at=(0, 90 * math.sin(10 * t)))

    table.throw(lambda t: pumping(t) if t < 1.8 else SCISSORS)
    assert table.rounds[0].player == "scissors"
    table.throw(pumping)
    assert "kept moving" in table.match.why_void


def test_one_bad_frame_does_not_spoil_a_hold(table):
    table.throw(lambda t: None if round(t * 20) % 6 == 3 else PAPER)
    assert table.rounds[0].player == "paper"


@pytest.mark.parametrize(
    ("shown", "why"),
    [
        (None, NO_HAND),
        (POINTING, NO_THROW),
        (lambda t: (PAPER, SCISSORS, ROCK)[int(t * 6) % 3], "did not settle"),
    ],
)
def test_an_unreadable_throw_voids_the_round_and_says_why(table, shown, why):
    table.throw(shown)
    assert (table.match.phase, table.rounds, table.match.last) == (Phase.VOID, [], None)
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
    assert (table.match.wins, table.match.losses, table.match.ties) == (1, 1, 1)


def test_a_match_ends_at_its_length(table):
    table.match.first_to = 2
    for move in (Move.ROCK, Move.SCISSORS, Move.LIZARD, Move.ROCK, Move.PAPER):
        table.match.press(move)
    table.match.start()
    assert (len(table.rounds), table.match.is_over, table.match.is_running) == (3, True, False)
    table.match.restart()
    assert (table.match.wins, table.match.is_over) == (0, False)


def test_hands_free_goes_on_until_the_player_leaves(table):
    table.match.hands_free = True
    table.throw(PAPER)
    for _ in range(3):
        table.show(None, Phase.THINKING)
        table.show(None, Phase.VOID)
    assert not table.match.is_running


def test_five_moves_need_no_hand():
    table = Table(FIVE)
    table.match.start()
    table.show(None, Phase.THROWING)
    for _ in range(10):
        table.now += 0.05
        table.match.see(table.now, Reading(Move.SPOCK))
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
        table.match.thinking_seconds = seconds
