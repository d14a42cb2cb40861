import numpy as np
import pytest

from gamelab.vision.tracking import retry_views
from gamelab.vision.tracking.finder import agreeing
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.lighting import relit
from tests.vision.props import FIST, hand


def test_a_dim_picture_is_brightened_and_its_grain_does_not_grow():
    dim = np.random.default_rng(0).normal(50, 4, (80, 80, 3)).astype(np.uint8)
    lit = relit(dim)
    assert lit.mean() > 150
    assert lit.std() / lit.mean() < dim.std() / dim.mean()


def test_a_picture_in_good_light_is_left_alone():
    ramp = np.tile(np.linspace(70, 240, 80).astype(np.uint8)[:, None], (60, 1, 3))
    assert relit(ramp) is ramp


def test_a_tint_is_taken_out():
    grey = np.tile(np.linspace(70, 240, 80)[:, None], (60, 1, 3))
    blue, _, red = relit((grey * (0.45, 0.75, 1)).astype(np.uint8)).mean(axis=(0, 1))
    assert blue / red > 0.85


@pytest.mark.parametrize("level", [0, 255])
@pytest.mark.parametrize("shape", [(1, 1), (2, 300)])
def test_a_blank_picture_has_views(level, shape):
    views = retry_views.searches(np.full((*shape, 3), level, np.uint8))
    assert all(view.picture.dtype == np.uint8 and view.picture.size for view in views)


def test_every_view_leads_back_to_the_original():
    image = np.zeros((200, 300, 3), np.uint8)
    image[68:73, 138:143] = 255
    close_ups = retry_views.close_ups(image, hand(at=(150, 150), scale=40))
    for view in (*retry_views.searches(image), *close_ups):
        rows, columns = np.nonzero(view.picture[..., 0] > view.picture.max() / 2)
        wrist = view.in_original(hand(at=(columns.mean(), rows.mean()))).points[0]
        assert wrist[:2] == pytest.approx((140, 70), abs=0.7)


def test_world_landmarks_turn_back_with_the_picture_and_keep_their_size():
    seen = hand().points
    view = retry_views.mirrored(retry_views.turned(np.zeros((99, 99, 3), np.uint8), 40))
    back = view.in_original(Hand(seen, seen / 1000))
    assert 1000 * back.world == pytest.approx(back.points - back.points[0], abs=0.01)


def test_the_odd_sighting_out_is_dropped():
    one, near, elsewhere, other_shape = hand(), hand(at=(5, 5)), hand(at=(90, 0)), hand(FIST)
    assert agreeing([elsewhere, one, other_shape, near]) == [one, near]
    assert agreeing([]) == []
