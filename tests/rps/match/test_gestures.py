from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelab.rps.match.gestures import NO_HAND, read_throw
from gamelab.vision.tracking.hands import clench
from tests.vision.props import FIST, FLAT, VEE, hand

THROWS = {FIST: "rock", FLAT: "paper", VEE: "scissors"}


@settings(max_examples=20)
@given(st.integers(0, 2**32), st.floats(5, 2000))
def test_size_side_and_rotation_change_nothing(seed, scale):
    turn, _ = np.linalg.qr(np.random.default_rng(seed).normal(size=(3, 3)))
    for curls, side in product(product((0, 1), repeat=4), (1, -1)):
        shown = hand(curls, at=(300, -40), turn=turn * side, scale=scale)
        assert read_throw(shown).move == THROWS.get(curls)
        assert clench(shown) == pytest.approx(clench(hand(curls)), abs=1e-3)


@pytest.mark.parametrize(
    ("curls", "thumb_out", "move"),
    [
        ((0.4, 0.6, 0.7, 0.7), False, "rock"),
        ((0.2, 0.3, 0.3, 0.45), True, "paper"),
        ((0.1, 0.3, 0.6, 0.5), True, "scissors"),
        (FIST, True, None),
    ],
    ids=["loose fist", "lazy paper", "thumb out", "thumbs up"],
)
def test_hands_as_people_hold_them(curls, thumb_out, move):
    assert read_throw(hand(curls, thumb_out)).move == move


def test_no_hand_says_so():
    assert read_throw(None) == (None, NO_HAND)


def test_clench_grows_as_the_fingers_close():
    flat, relaxed, loose, tight = (clench(hand([curl] * 4)) for curl in (0, 0.35, 0.75, 1))
    assert 0 == flat < relaxed < 0.5 < loose < tight
