import numpy as np
import pytest

from gamelab.errors import BadInput
from gamelab.vision.cnn.synthetic.render import silhouettes
from gamelab.vision.inputs.skin_mask import Region, Skin, calibrate, fit_square, skin_mask
from gamelab.vision.opencv import cv2

SHAPE = fit_square(silhouettes("rock", 1, np.random.default_rng(3))[0])
PALE, DARK, UNDER_BLUE_LIGHT, EITHER_SIDE_OF_RED = (
    (140, 170, 220), (22, 34, 56), (190, 130, 140), (110, 110, 190),
)  # fmt: skip


def scene(skin, wall=(90, 140, 60)):
    """A noisy hand in the middle, and a smaller patch of the same colour in a corner."""
    image = np.full((350, 350, 3), wall, float)
    image[60:290, 60:290][cv2.resize(SHAPE, (230, 230)) > 127] = skin
    image[:25, :25] = skin
    return np.clip(image + np.random.default_rng(0).normal(0, 4, image.shape), 0, 255).astype("u1")


def test_the_usual_colours_find_the_largest_patch_of_pale_skin_only():
    assert (skin_mask(scene(PALE), Skin()) == SHAPE).mean() > 0.96
    assert skin_mask(scene(UNDER_BLUE_LIGHT), Skin()) is None
    assert skin_mask(scene(PALE, wall=PALE), Skin()) is None


@pytest.mark.parametrize("skin", [PALE, DARK, UNDER_BLUE_LIGHT, EITHER_SIDE_OF_RED])
def test_calibration_finds_any_skin(skin):
    image = scene(skin)
    assert (skin_mask(image, calibrate(image)) == SHAPE).mean() > 0.96


@pytest.mark.parametrize(("colour", "reason"), [(PALE, "look alike"), ((0, 0, 0), "too dark")])
def test_calibration_says_why_it_cannot(colour, reason):
    with pytest.raises(BadInput, match=reason):
        calibrate(scene(colour, wall=colour))


def test_the_square_stays_inside_the_picture():
    assert Region(0.5, 0.5).box(640, 480) == (145, 65, 350)
    assert Region(1, 0).box(640, 480) == (290, 0, 350)
    assert Region(0, 1).box(320, 240) == (0, 0, 240)
