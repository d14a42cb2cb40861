import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.rps.match.tells import SIGNS, TellCollector, Tells, clench_in_words
from gamelab.vision.tracking.face import Expression
from gamelab.vision.tracking.hands import clench
from tests.vision.props import VEE, hand

REST = Expression(False, False, False, 0, 0, 0, 0)


def watch(grip=lambda t: None, face=lambda t: None, rate=30, usual=None):
    notebook = TellCollector(0)
    for frame in range(1, 5 * rate + 1):
        notebook.note(frame / rate, grip(frame / rate), face(frame / rate))
    return notebook.tells(5, usual)


def lean(tells):
    return ("rock", "paper", "scissors")[tells.weights.index(max(tells.weights))]


def test_nothing_seen_is_no_evidence():
    assert watch() == Tells()
    assert Tells._fields[:7] == SIGNS


def test_closed_leans_rock_open_paper_and_mixed_scissors():
    assert lean(watch(lambda t: 0.95, usual=0.3)) == "rock"
    assert lean(watch(lambda t: 0.05, usual=0.9)) == "paper"
    assert lean(watch(lambda t: float(t % 1 < 0.5), usual=0.9)) == "scissors"
    assert lean(watch(lambda t: clench(hand(VEE)), usual=0.9)) == "scissors"


@pytest.mark.parametrize(
    ("usual", "words"), [(None, "no habit yet"), (0.95, "as usual"), (0.5, "tighter")]
)
def test_a_fist_leans_only_if_it_is_unusual(usual, words):
    tells = watch(lambda t: 0.99, usual=usual)
    assert clench_in_words(tells.hand, usual) == words
    assert (tells.weights is not None) == (words == "tighter")


def test_a_resting_face_that_blinks_casts_no_vote():
    tells = watch(face=lambda t: REST._replace(eyes_shut=t % 2.5 > 2.35))
    assert (tells.weights, tells.mouth) == (None, 1)
    assert 0 < tells.eyes < 0.1


@pytest.mark.parametrize(
    ("change", "move"),
    [("eyes_shut", "rock"), ("press", "rock"), ("mouth_open", "paper"), ("eyes_wide", "paper")],
)
def test_a_face_that_leaves_its_rest_votes(change, move):
    assert lean(watch(face=lambda t: REST._replace(**{change: True}))) == move


def test_later_longer_and_harder_each_count_for_more():
    assert watch(lambda t: float(t > 3)).hand > watch(lambda t: float(t <= 2)).hand + 0.2
    in_one_go = watch(lambda t: float(2 < t <= 3 or t % 0.4 < 0.1))
    in_bits = watch(lambda t: float(t % 0.4 < 0.16))
    assert in_one_go.hand > in_bits.hand + 0.05
    assert watch(lambda t: 1.0).hand > watch(lambda t: 0.7).hand


def test_an_early_glimpse_says_less_than_a_long_look():
    glimpse, look = (
        watch(lambda t: 1.0 if t < 1.5 else None, usual=0),
        watch(lambda t: 1.0, usual=0),
    )
    assert 1 / 3 < glimpse.weights[0] < look.weights[0] - 0.15


def test_the_frame_rate_changes_little():
    slow, fast = (watch(lambda t: float(t > 3), rate=rate, usual=0) for rate in (10, 60))
    assert slow.hand == pytest.approx(fast.hand, abs=0.01)
    assert slow.weights == pytest.approx(fast.weights, abs=0.02)


def test_finer_movements_are_kept_apart_and_a_blink_is_no_squint():
    tells = watch(face=lambda t: REST._replace(smile=0.8, eyes_shut=t > 4, squint=float(t > 4)))
    assert (tells.brow, tells.squint, tells.press, tells.smile) == pytest.approx((0, 0, 0, 0.8))


SHARES = st.floats(0, 1)
FACES = st.builds(Expression, *[st.booleans()] * 3, *[SHARES] * 4)


@given(st.lists(st.tuples(st.floats(-1, 30), st.none() | SHARES, st.none() | FACES), max_size=12))
def test_any_frames_in_any_order_give_sound_numbers(frames):
    notebook = TellCollector(0)
    for frame in frames:
        notebook.note(*frame)
    *levels, weights = notebook.tells(30, 0.5)
    assert all(level is None or 0 <= level <= 1 for level in levels)
    assert weights is None or (sum(weights) == pytest.approx(1) and min(weights) > 0)


@pytest.mark.parametrize(
    "wrong",
    [{"hand": 5}, {"eyes": -0.1}, {"smile": "1"}, {"weights": (1, 0)}, {"weights": (2, 0, 0)}],
)
def test_a_tell_out_of_range_is_refused(wrong):
    with pytest.raises(BadInput, match=next(iter(wrong))):
        Tells(**wrong)
