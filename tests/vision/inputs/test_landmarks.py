import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.transform import Rotation

from gamelab.vision.cnn.synthetic.poses import pose_hands, split_ratio
from gamelab.vision.cnn.synthetic.render import silhouettes, tracked_hands
from gamelab.vision.inputs.landmarks import draw_hands, upright
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.stills import ready_made


@given(st.sampled_from(LABELS), st.integers(0, 999), st.floats(5, 500), st.sampled_from([1, -1]))
def test_size_place_angle_and_side_do_not_change_the_drawing(label, seed, size, side):
    hands = tracked_hands(label, 1, np.random.default_rng(seed))
    moved = hands * (side, 1, 1) @ Rotation.random(random_state=seed).as_matrix() * size + 300
    assert upright(moved) == pytest.approx(upright(hands), abs=1e-6)
    assert abs(draw_hands(moved).astype(int) - draw_hands(hands)).mean() < 0.1


@given(arrays(np.float32, (1, 21, 3), elements=st.floats(-4096, 4096, width=32)))
def test_any_landmarks_can_be_drawn(hands):
    assert draw_hands(hands).any()


def test_a_lizard_reaches_out_of_its_palm_and_a_flat_hand_does_not():
    def reach(label):
        return np.median(upright(pose_hands(label, 200, np.random.default_rng(0)))[:, 12, 2])

    assert reach("lizard") > 0.7 > 0.4 > reach("paper")


def test_generated_spocks_are_often_narrow_and_papers_seldom_wide():
    random = np.random.default_rng(0)
    spocks, papers = (split_ratio(tracked_hands(name, 500, random)) for name in ("spock", "paper"))
    assert spocks.min() > 1
    assert (spocks < 1.3).mean() > 0.25
    assert (papers < 1).mean() > 0.9


@pytest.mark.parametrize("label", LABELS)
def test_drawings_and_masks_are_told_apart(label):
    random = np.random.default_rng(0)
    drawings, masks = draw_hands(tracked_hands(label, 150, random)), silhouettes(label, 50, random)
    assert {ready_made(picture).input for picture in drawings} == {Input.LANDMARKS}
    assert {ready_made(picture).input for picture in masks} == {Input.MASK}
