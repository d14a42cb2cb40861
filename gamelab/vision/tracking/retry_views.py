"""Other ways to look at one picture, for when the hand detector misses at first sight."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import FINGERS, WRIST, Hand

BORDER = 0.25
DIM = 128
CLOSE_UP_PIXELS = 320
CLOSE_UP_HANDS = 2.6
"""How many hands would fit across a close-up. The detector likes some room."""


@dataclass(frozen=True, eq=False)
class View:
    picture: Image
    placing: NDArray[np.float64] = field(default_factory=lambda: np.eye(2, 3))
    """The affine map from the original's pixels to this picture's."""

    def in_original(self, hand: Hand) -> Hand:
        """Carry a hand that was found in this picture back to the original."""
        back = np.linalg.inv(self.placing[:, :2])
        zoom = math.sqrt(np.linalg.det(back))
        points = hand.points * zoom
        points[:, :2] = (hand.points[:, :2] - self.placing[:, 2]) @ back.T
        if hand.world is None:
            return replace(hand, points=points)
        world = hand.world.copy()
        world[:, :2] = hand.world[:, :2] @ back.T / zoom
        return replace(hand, points=points, world=world)


def well_lit(image: Image) -> Image:
    """Brighten a dim picture, smoothing it first so that the grain does not grow too."""
    brightest = float(np.percentile(image[::8, ::8], 99))
    if brightest >= DIM:
        return image
    smooth = cv2.GaussianBlur(image, (0, 0), 1)
    return np.asarray(cv2.convertScaleAbs(smooth, alpha=220 / max(brightest, 55)), np.uint8)


def retries(image: Image) -> Iterator[View]:
    """For a hand that fills the picture, lies at an odd angle, or is in tinted light."""
    yield padded(image)
    yield turned(image, 270)
    yield padded(_white_balanced(image))
    yield turned(image, 135)


def padded(image: Image) -> View:
    border = round(BORDER * max(image.shape[:2]))
    picture = cv2.copyMakeBorder(image, border, border, border, border, cv2.BORDER_REPLICATE)
    return View(np.asarray(picture, np.uint8), np.array([[1.0, 0, border], [0, 1, border]]))


def turned(image: Image, degrees: float) -> View:
    height, width = image.shape[:2]
    return _warped(image, (width / 2, height / 2), degrees, 1, round(1.4 * max(width, height)))


def close_up(image: Image, hand: Hand) -> View:
    """The hand upright in the middle, which is how the landmarks come out best."""
    flat = hand.points[:, :2].astype(float)
    x, y = (flat.min(axis=0) + flat.max(axis=0)) / 2
    across, down = flat[FINGERS[1][0]] - flat[WRIST]
    scale = CLOSE_UP_PIXELS / (CLOSE_UP_HANDS * max(1.0, np.ptp(flat, axis=0).max()))
    zoom = max(1.0, 1 / scale)  # Never shrink: warping would skip pixels, not average them.
    degrees = math.degrees(math.atan2(across, -down))
    return _warped(image, (x, y), degrees, scale * zoom, min(round(CLOSE_UP_PIXELS * zoom), 2500))


def above(image: Image, hand: Hand) -> View:
    """The picture with this hand, and all that is as low, painted out."""
    picture = image.copy()
    picture[max(0, round(float(hand.points[:, 1].min()) - hand.size / 2)) :] = 0
    return View(picture)


def _warped(
    image: Image, centre: tuple[float, float], degrees: float, scale: float, side: int
) -> View:
    placing = np.asarray(cv2.getRotationMatrix2D(centre, degrees, scale), np.float64)
    placing[:, 2] += side / 2 - np.array(centre)
    picture = cv2.warpAffine(image, placing, (side, side), borderMode=cv2.BORDER_REPLICATE)
    return View(np.asarray(picture, np.uint8), placing)


def _white_balanced(image: Image) -> Image:
    """Assume that the scene is grey on average."""
    means = np.maximum(cv2.mean(image)[:3], 1.0)
    return np.asarray(cv2.transform(image, np.diag(means.mean() / means)), np.uint8)
