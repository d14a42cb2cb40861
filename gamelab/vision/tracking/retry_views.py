"""Other ways to look at one picture, for when the hand detector misses at first sight."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import FINGERS, WRIST, Hand
from gamelab.vision.tracking.lighting import lit_for, relit

BORDER, WIDE_BORDER = 0.25, 0.6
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
        zoom = math.sqrt(abs(np.linalg.det(back)))
        points = hand.points * zoom
        points[:, :2] = (hand.points[:, :2] - self.placing[:, 2]) @ back.T
        if hand.world is None:
            return replace(hand, points=points)
        world = hand.world.copy()
        world[:, :2] = hand.world[:, :2] @ back.T / zoom
        return replace(hand, points=points, world=world)


def well_lit(image: Image) -> Image:
    """The picture to look at first. Cheap enough for every frame of video."""
    return relit(image)


def searches(image: Image) -> Iterator[View]:
    """Views of an unlit picture that each find hands which the others miss, likeliest first."""
    lit = well_lit(image)
    yield View(lit)
    lifted = relit(image, shadows=0.6)
    yield padded(lifted, border=WIDE_BORDER)
    yield mirrored(padded(image, cv2.BORDER_CONSTANT))
    yield turned(lifted, 270)
    yield padded(lit)
    yield mirrored(View(lifted))
    in_own_colours = relit(image, shadows=0.5, untint=False)
    yield turned(in_own_colours, 180)
    yield View(in_own_colours)
    yield turned(image, 90)
    yield mirrored(turned(lit, 45))
    yield turned(lifted, 135)


def close_ups(image: Image, hand: Hand) -> Iterator[View]:
    """Second looks at a hand in an unlit picture. MediaPipe errs differently in each."""
    lit, exposed = well_lit(image), lit_for(hand, image)
    yield close_up(lit, hand)
    yield mirrored(close_up(image, hand, 25, 2))
    yield mirrored(close_up(exposed, hand))
    yield close_up(image, hand, 60, 3.2)


def padded(image: Image, fill: int = cv2.BORDER_REPLICATE, border: float = BORDER) -> View:
    """The picture with a border, for a hand that fills it or that its edge cuts off."""
    pixels = round(border * max(image.shape[:2]))
    picture = cv2.copyMakeBorder(image, pixels, pixels, pixels, pixels, fill)
    return View(np.asarray(picture, np.uint8), np.array([[1.0, 0, pixels], [0, 1, pixels]]))


def mirrored(view: View) -> View:
    placing = view.placing * [[-1], [1]]
    placing[0, 2] += view.picture.shape[1] - 1
    return View(view.picture[:, ::-1], placing)


def steadied(view: View, drift: complex) -> View:
    """The view moved along with something that has drifted by so many of the original's pixels."""
    if not drift:
        return view
    back = np.eye(2, 3)
    back[:, 2] = np.round(view.placing[:, :2] @ (-drift.real, -drift.imag))
    size, how = view.picture.shape[1::-1], cv2.INTER_NEAREST
    picture = cv2.warpAffine(view.picture, back, size, flags=how, borderMode=cv2.BORDER_REPLICATE)
    return View(np.asarray(picture, np.uint8), view.placing + back - np.eye(2, 3))


def turned(image: Image, degrees: float) -> View:
    height, width = image.shape[:2]
    return _warped(image, (width / 2, height / 2), degrees, 1, round(1.4 * max(width, height)))


def close_up(image: Image, hand: Hand, tilt: float = 0, room: float = CLOSE_UP_HANDS) -> View:
    """The hand upright in the middle, which is how the landmarks come out best."""
    flat = hand.points[:, :2].astype(float)
    x, y = (flat.min(axis=0) + flat.max(axis=0)) / 2
    across, down = flat[FINGERS[1][0]] - flat[WRIST]
    scale = CLOSE_UP_PIXELS / (room * max(1.0, np.ptp(flat, axis=0).max()))
    zoom = max(1.0, 1 / scale)  # Never shrink: warping would skip pixels, not average them.
    degrees = math.degrees(math.atan2(across, -down)) + tilt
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
