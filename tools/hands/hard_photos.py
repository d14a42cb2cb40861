"""A good photo of a hand, as a poor webcam would have taken it in a poor place."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from gamelab.arrays import Floats
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import FINGERS, PALM, WRIST, Hand

Spoiler = Callable[[Image, Hand, Generator], Image]
"""Given a photo and where its hand is."""

TINTS = ((0.35, 0.7, 1.1), (1.15, 0.8, 0.5), (1, 0.55, 0.95), (0.6, 1, 0.7))
"""Blue, green and red under a bulb, a screen, a pink lamp and a strip light."""


def dim(photo: Image, hand: Hand, random: Generator) -> Image:
    light = _with_dark_skin(photo, hand, random) * random.uniform(0.22, 0.5)
    return _through_webcam(light, 3, random)


def tinted(photo: Image, hand: Hand, random: Generator) -> Image:
    light = _with_dark_skin(photo, hand, random) * random.choice(TINTS) * random.uniform(0.6, 1)
    return _through_webcam(light, 2, random)


def backlit(photo: Image, hand: Hand, random: Generator) -> Image:
    """The room burns out, its glare veils the lens, and the skin is left in shadow."""
    skin = _skin(photo, hand)
    shadow = _with_dark_skin(photo, hand, random) * random.uniform(0.35, 0.65)
    light = skin * shadow + (1 - skin) * photo * random.uniform(1.1, 1.8)
    return _through_webcam(light + 0.08 * cv2.blur(light, (41, 41)), 2, random)


def cut_off(photo: Image, hand: Hand, random: Generator) -> Image:
    """The frame's edge crosses the palm, a quarter to three quarters of the way up it."""
    wrist, knuckle = hand.points[[WRIST, FINGERS[1][0]], :2]
    along = knuckle - wrist
    axis = int(abs(along).argmax())
    edge = int(
        (wrist + random.uniform(0.25, 0.75) * along)[axis].clip(8, photo.shape[1 - axis] - 8)
    )
    kept = slice(edge, None) if along[axis] > 0 else slice(edge)
    return np.ascontiguousarray(photo[kept] if axis else photo[:, kept])


def blurred(photo: Image, hand: Hand, random: Generator) -> Image:
    """A hand that has not quite stopped."""
    smear = max(3, round(hand.size * random.uniform(0.08, 0.2)))
    return _through_webcam(cv2.blur(photo.astype(np.float32), (2, smear)), 2, random)


def washed_out(photo: Image, hand: Hand, random: Generator) -> Image:
    return _through_webcam(photo * random.uniform(1.1, 1.5) + random.uniform(10, 45), 1, random)


SPOILERS: dict[str, Spoiler] = {
    "dark skin, dim": dim,
    "dark skin, tinted": tinted,
    "dark skin, backlit": backlit,
    "palm cut off": cut_off,
    "blurred": blurred,
    "washed out": washed_out,
}


def _skin(photo: Image, hand: Hand) -> Floats:
    """How like the palm each pixel is. By colour alone, so that the pose is not drawn in."""
    lab = cv2.cvtColor(cv2.blur(photo, (3, 3)), cv2.COLOR_BGR2Lab).astype(np.float32)
    spots = (hand.points[PALM, :2] + hand.centre) / 2
    x, y = spots.clip(0, np.array(photo.shape[1::-1]) - 1).astype(int).T
    distance = (((lab - np.median(lab[y, x], axis=0)) / (110, 11, 16)) ** 2).sum(axis=2)
    return np.asarray(cv2.blur((1.8 - distance).clip(0, 1), (3, 3))[..., None], np.float32)


def _with_dark_skin(photo: Image, hand: Hand, random: Generator) -> Floats:
    darker = np.array((0.85, 0.9, 1)) * random.uniform(0.45, 0.75)
    return np.asarray(photo * (1 + _skin(photo, hand) * (darker - 1)), np.float32)


def _through_webcam(light: np.ndarray, grain: float, random: Generator) -> Image:
    noisy = (light + random.normal(0, grain, light.shape)).clip(0, 255).astype(np.uint8)
    _, packed = cv2.imencode(".jpg", noisy, (cv2.IMWRITE_JPEG_QUALITY, 85))
    return np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR), np.uint8)
