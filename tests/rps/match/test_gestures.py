from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamelab.rps.match.gestures import CUT_OFF, NO_HAND, read_throw, unless_cut_off
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.tracking.finder import HandFinder
from gamelab.vision.tracking.hands import Hand, clench
from tests.vision.props import FIST, FLAT, VEE, hand
from tools.hands.hard_photos import SPOILERS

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
        ((0.6, 0.6, 0.7, 0.7), False, "rock"),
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


def test_landmarks_that_all_coincide_are_no_throw():
    assert read_throw(Hand(np.zeros((21, 3), np.float32))).move is None


@pytest.mark.parametrize(
    ("curls", "wrist", "why"),
    [
        (VEE, (320, 300), ""),
        (VEE, (320, 530), ""),
        (VEE, (12, 300), CUT_OFF),
        (FIST, (320, 110), CUT_OFF),
        (FLAT, (320, 110), ""),
    ],
    ids=["whole", "wrist out", "last two fingers out", "fingers out", "seen to be straight"],
)
def test_fingers_beyond_the_edge_are_not_taken_for_folded(curls, wrist, why):
    shown = hand(curls, at=wrist)
    assert unless_cut_off(read_throw(shown), shown, np.zeros((480, 640, 3))).why == why


@pytest.fixture(scope="module")
def finder(shared):
    with HandFinder() as finder:
        yield finder


@pytest.mark.parametrize("folder", ["backlit", "knuckles_first"])
def test_photos_that_are_hard_to_read(shared, finder, folder):
    paths = list(find_images([shared / "hands/hard" / folder]))[::2]
    read = [read_throw(finder.find(read_image(path))).move for path in paths]
    assert read == [path.parent.name for path in paths]


def test_spoilt_photos_are_mostly_read_and_never_misread(shared, finder):
    random, right = np.random.default_rng(0), []
    for move in THROWS.values():
        photo = read_image(next(iter(find_images([shared / "hands/photos/hagrid" / move]))))
        found = finder.find(photo)
        for spoil in SPOILERS.values():
            read = read_throw(finder.find(spoil(photo, found, random))).move
            assert read in (move, None)
            right.append(read == move)
    assert np.mean(right) > 0.8
