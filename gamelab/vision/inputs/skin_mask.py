"""The classic input: the outline of the largest patch of skin inside a square."""

from typing import NamedTuple

import numpy as np

from gamelab.errors import BadInput
from gamelab.vision.opencv import Image, cv2, shrink
from gamelab.vision.pictures import SIDE, Pictures
from gamelab.vision.tracking.hands import BONES, PALM, Hand

REGION_SIDE = 350
SMALLEST_REGION, LARGEST_REGION = 60, 720
_HUES = 180
_SMALLEST_HAND = 0.015
"""The smallest share of the region that counts as a hand. Anything less is a speck."""


class Skin(NamedTuple):
    """The least and most hue, saturation and value of skin, on OpenCV's scales.

    A first hue above the second is a range that passes through red.
    """

    low: tuple[int, int, int] = (2, 50, 60)
    high: tuple[int, int, int] = (25, 150, 255)


class Region(NamedTuple):
    """A square of the camera's picture: its middle as shares of the width and height, and its
    side in pixels."""

    x: float = 0.25
    y: float = 0.5
    side: int = REGION_SIDE

    def box(self, width: int, height: int) -> tuple[int, int, int]:
        """Its left, top and side, moved and shrunk to lie inside the picture."""
        side = min(max(self.side, SMALLEST_REGION), width, height)
        left = min(max(round(self.x * width - side / 2), 0), width - side)
        top = min(max(round(self.y * height - side / 2), 0), height - side)
        return left, top, side

    def cut(self, image: Image) -> Image:
        left, top, side = self.box(image.shape[1], image.shape[0])
        return image[top : top + side, left : left + side]


def skin_mask(image: Image, skin: Skin) -> Pictures | None:
    """The largest patch of skin as a 50×50 mask, or None if there is none."""
    speckled = _threshold(_hsv(image), skin)
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (3, 3))
    mask = cv2.morphologyEx(cv2.medianBlur(speckled, 5), cv2.MORPH_CLOSE, brush)
    patch = largest_patch(np.asarray(mask, np.uint8))
    return fit_square(patch) if _SMALLEST_HAND < patch.mean() / 255 < 0.95 else None


def largest_patch(mask: Image) -> Image:
    """What lies inside the largest contour. Its holes stay, since a lizard has one."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    largest = sorted(outlines, key=cv2.contourArea)[-1:]
    inside = cv2.drawContours(np.zeros_like(mask), largest, -1, 255, cv2.FILLED)
    return np.asarray(cv2.bitwise_and(mask, inside), np.uint8)


def fit_square(mask: Image) -> Pictures:
    """Crop a mask to its shape and scale that, in proportion, to fill 50×50."""
    left, top, width, height = cv2.boundingRect(mask)
    side = max(width, height, 1)
    square = np.zeros((side, side), np.uint8)
    x, y = (side - width) // 2, (side - height) // 2
    square[y : y + height, x : x + width] = mask[top : top + height, left : left + width]
    small = cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return (small > 127).astype(np.uint8) * np.uint8(255)


def learn_hand(image: Image, hand: Hand) -> tuple[Skin, Region]:
    """The colour of a tracked hand, and a square around it."""
    height, width = image.shape[:2]
    x, y, _ = ((hand.points.min(axis=0) + hand.points.max(axis=0)) / 2).tolist()
    region = Region(x / width, y / height, min(round(3.2 * hand.size), LARGEST_REGION))
    left, top, _ = region.box(width, height)
    return calibrate(region.cut(image), hand.points - (left, top, 0)), region


def calibrate(image: Image, landmarks: np.ndarray | None = None) -> Skin:
    """Learn the colour of a hand: along its landmarks, or else in the middle of the picture.

    The range is widened step by step for as long as it gains more hand than background.
    """
    hsv = _hsv(image)
    hand, background = _hand_and_background(hsv, landmarks, hsv.shape[1] / image.shape[1])
    if len(hand) == 0 or np.median(hand[:, 0, 2]) < 15:
        raise BadInput("It is too dark to learn your skin. Light your hand and try again.")
    turns = np.exp(2j * np.pi * hand[:, 0, 0] / _HUES)
    shift = round(np.angle(turns.mean()) * _HUES / (2 * np.pi)) - _HUES // 2
    colours = hand[:, 0].astype(int)
    colours[:, 0] = (colours[:, 0] - shift) % _HUES  # Centred, so the hues do not wrap.

    def as_skin(ends: np.ndarray) -> Skin:
        low, high = np.clip(ends, 0, (_HUES - 1, 255, 255)).astype(int).tolist()
        return Skin(((low[0] + shift) % _HUES, *low[1:]), ((high[0] + shift) % _HUES, *high[1:]))

    def merit(ends: np.ndarray) -> float:
        skin = as_skin(ends)
        return float(_threshold(hand, skin).mean() - 2 * _threshold(background, skin).mean()) / 255

    ends = np.percentile(colours, [20, 80], axis=0)
    for _ in range(16):
        for end, channel in np.ndindex(2, 3):
            wider = ends.copy()
            wider[end, channel] += (1, 5, 8)[channel] * (1 if end else -1)
            if merit(wider) >= merit(ends) - 0.001:
                ends = wider
    if merit(ends) < 0.3:
        raise BadInput(
            "Your hand and what is behind it look alike. Hold an open hand in the middle of the "
            "square, against something of another colour, and try again."
        )
    return as_skin(ends)


def _hand_and_background(
    hsv: Image, landmarks: np.ndarray | None, scale: float
) -> tuple[Image, Image]:
    """Pixels that are surely hand and pixels that are probably not, each as a column."""
    height, width = hsv.shape[:2]
    hand, near = np.zeros((2, height, width), np.uint8)
    if landmarks is None:
        cv2.circle(hand, (width // 2, height // 2), min(width, height) // 10, 255, cv2.FILLED)
        near[height // 10 :, width // 8 : width - width // 8] = 255
    else:
        joints = np.rint(landmarks[:, :2] * scale).astype(np.int32)
        palm = max(float(np.linalg.norm(joints[9] - joints[0])), 10)
        cv2.fillConvexPoly(hand, cv2.convexHull(joints[list(PALM)]), 255)
        cv2.polylines(hand, list(joints[np.array(BONES)]), False, 255, round(palm / 10))
        forearm = joints[[0, 0]] + np.outer([0, 4], joints[0] - joints[9]).astype(np.int32)
        cv2.polylines(near, [forearm], False, 255, round(palm))
        cv2.polylines(near, list(joints[np.array(BONES)]), False, 255, round(palm / 2))
    outside = hsv[(near | hand) == 0]
    return hsv[hand > 0][:, None], (outside if len(outside) else np.zeros_like(hsv[0]))[:, None]


def _hsv(image: Image) -> Image:
    smooth = cv2.GaussianBlur(shrink(image, REGION_SIDE), (3, 3), 0)
    return np.asarray(cv2.cvtColor(smooth, cv2.COLOR_BGR2HSV), np.uint8)


def _threshold(hsv: Image, skin: Skin) -> Image:
    low, high = np.array(skin.low), np.array(skin.high)
    if low[0] <= high[0]:
        return np.asarray(cv2.inRange(hsv, low, high), np.uint8)
    below_red = cv2.inRange(hsv, low, np.array([_HUES, *high[1:]]))
    above_red = cv2.inRange(hsv, np.array([0, *low[1:]]), high)
    return np.asarray(cv2.bitwise_or(below_red, above_red), np.uint8)
