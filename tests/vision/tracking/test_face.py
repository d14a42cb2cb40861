import pytest

from gamelab.vision.tracking.face import RestingFace
from tests.vision.props import face


def rested(**measures):
    resting = RestingFace()
    for frame in range(300):
        resting.read(face(**measures), frame / 15)
    return resting


@pytest.mark.parametrize(("rest", "shut"), [(0.36, True), (0.18, False)])
def test_narrow_eyes_are_not_shut_eyes(rest, shut):
    assert rested(eyes=rest).read(face(eyes=0.17), 21).eyes_shut is shut


def test_lips_that_rest_apart_are_not_an_open_mouth():
    assert rested().read(face(mouth=0.12), 21).mouth_open
    assert not rested(mouth=0.11).read(face(mouth=0.12), 21).mouth_open


def test_a_first_frame_may_catch_a_blink_and_a_word():
    look = RestingFace().read(face(eyes=0.05, mouth=0.2), 0)
    assert (look.eyes_shut, look.mouth_open) == (True, True)


def test_only_more_than_the_usual_smile_counts():
    resting = rested(smile=0.4)
    assert resting.read(face(smile=0.4), 21).smile == 0
    assert resting.read(face(smile=0.9), 22).smile == 1
