import numpy as np
import pytest

from gamelab.rps.match import camera_advice as say
from gamelab.rps.match.camera_advice import advice
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.tracking.finder import HandFinder
from tests.vision.props import hand

MIDDLE = hand(at=(320, 340))


def room(wall=(170, 175, 180), skin=(110, 130, 180), window=False):
    image = np.full((480, 640, 3), wall, np.uint8)
    if window:
        image[:300, 100:540] = 255
    image[140:350, 260:380] = skin
    return image


@pytest.mark.parametrize(
    ("image", "shown", "expected"),
    [
        (room(), MIDDLE, ""),
        (room(), None, ""),
        (room(skin=(25, 35, 55)), MIDDLE, ""),
        (room(window=True), MIDDLE, ""),
        (room() // 4, None, say.MORE_LIGHT),
        (room(skin=(25, 35, 55), window=True), MIDDLE, say.LESS_WINDOW),
        (room((40, 40, 40), (25, 35, 55), window=True), None, say.LESS_WINDOW),
        (room((50, 130, 220), (30, 90, 200)), MIDDLE, say.WHITER_LIGHT),
        (room(), hand(at=(320, 470), scale=240), say.FURTHER_BACK),
        (room(), hand(at=(320, 120)), say.TO_THE_MIDDLE),
        (room(), hand(at=(320, 240), scale=20), say.NEARER),
        (room(), hand(at=(320, 560)), ""),
        (room(), hand(at=(320, 500)), say.TO_THE_MIDDLE),
        (room((40, 200, 60)), MIDDLE, ""),
        (np.zeros((1, 1, 3), np.uint8), None, say.MORE_LIGHT),
    ],
    ids=[
        "all well", "no hand yet", "dark skin in good light", "a window, and light in front",
        "dim", "backlit", "backlit, nobody found", "tinted", "too near", "cut off", "too far",
        "a hand resting below", "palm cut off below", "a green wall", "one pixel",
    ],
)  # fmt: skip
def test_advice_names_what_is_wrong_and_only_that(image, shown, expected):
    assert advice(image, shown, None) == expected


def test_real_photos_get_advice_only_against_a_window(shared):
    def said(folder):
        with HandFinder() as finder:
            images = map(read_image, list(find_images([shared / "hands" / folder]))[::6])
            return {advice(image, finder.find(image), None) for image in images}

    assert said("hard/backlit") == {say.LESS_WINDOW}
    assert said("photos/handpose") == {""}
