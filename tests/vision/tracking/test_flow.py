import numpy as np
import pytest

from gamelab.vision.opencv import cv2
from gamelab.vision.tracking import flow, retry_views
from gamelab.vision.tracking.hands import Hand


@pytest.fixture
def scene():
    rng = np.random.default_rng(3)
    picture = cv2.resize(rng.integers(0, 256, (40, 54, 3), np.uint8), (640, 480))
    return picture, Hand(rng.uniform((260, 180, 0), (380, 300, 0), (21, 3)).astype(np.float32))


@pytest.mark.parametrize(("right", "down"), [(0, 0), (9, -4), (-3, 14)])
def test_a_picture_that_slides_carries_the_hand_unbent(scene, right, down):
    picture, hand = scene
    step = flow.step(hand, picture, np.roll(picture, (down, right), (0, 1)))
    assert step.moved == pytest.approx(complex(right, down), abs=1)
    assert step.bent < 0.05


def test_a_hand_is_not_followed_into_another_picture(scene):
    picture, hand = scene
    assert flow.step(hand, picture, picture[::-1, ::-1].copy()) is None


def test_a_steadied_view_keeps_a_drifting_thing_in_place_and_maps_it_back(scene):
    picture, hand = scene
    drifted = np.roll(picture, (20, 30), (0, 1))
    view = retry_views.steadied(retry_views.mirrored(retry_views.View(drifted)), 30 + 20j)
    assert (view.picture[100:300, 100:500] == picture[:, ::-1][100:300, 100:500]).all()
    before = retry_views.mirrored(retry_views.View(picture)).in_original(hand).centre
    assert view.in_original(hand).centre - before == pytest.approx((30, 20), abs=0.01)
