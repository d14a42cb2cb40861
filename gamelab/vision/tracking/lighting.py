"""Relight a picture for MediaPipe, whose hand detector needs skin in its usual colours.

Grain throws it off as much as darkness does, so whatever is brightened is smoothed first.
Equalising the histogram, locally or not, finds fewer hands than doing nothing.
"""

import math

import numpy as np

from gamelab.arrays import Floats
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import PALM, Hand

WHITE = 225
SHADOWS = 0.4
"""The darkest fifth of a picture is lifted towards this share of white."""
SLIGHT_TINT = 0.9
"""The weakest colour over the strongest in an ordinary room. So slight a tint is left alone."""
SLIGHT_GAIN = 1.3
SKIN = np.array((125, 142, 185))
"""The blue, green and red of a palm that is easy to track."""

_LEVELS = np.arange(256.0)[:, None]


def relit(image: Image, shadows: float = SHADOWS, untint: bool = True) -> Image:
    """The picture with its tint taken out and its shadows lifted. Good light is left alone."""
    step = max(1, min(image.shape[:2]) // 36)
    pixels = image[::step, ::step].reshape(-1, 3).astype(np.float32)
    white = _white(pixels)
    top = float(white.max())
    white = (white / SLIGHT_TINT).clip(0.35 * top, top) if untint else np.full(3, top)
    shares = pixels / white
    black = percentile(shares, 0.5) / 2
    shadow = np.clip((percentile(shares.max(axis=1), 20) - black) / (1 - black), 0.05, 0.99)
    gamma = np.clip(math.log(shadows) / math.log(shadow), 0.5, 1)
    brightest = max(top, WHITE)
    gain = brightest / white.min() * shadow ** (gamma - 1)
    if gain < SLIGHT_GAIN:
        return image
    curves = brightest * ((_LEVELS / white - black) / (1 - black)).clip(0) ** gamma
    return _through(curves, image, gain)


def lit_for(hand: Hand, image: Image) -> Image:
    """The picture exposed for this hand alone, whatever becomes of the room behind it."""
    spots = (hand.points[PALM, :2] + hand.centre) / 2
    x, y = spots.clip(0, np.array(image.shape[1::-1]) - 1).astype(int).T
    skin = np.median(image[y, x], axis=0).clip(12, 235)
    gammas = np.log(SKIN / 255) / np.log(skin / 255)
    return _through(255 * (_LEVELS / 255) ** gammas.clip(0.25, 2), image, SKIN.sum() / skin.sum())


def _white(pixels: Floats) -> Floats:
    """The light's colour and strength: between that of the highlights and that of the whole."""
    highlights = np.maximum(np.sort(pixels, axis=0)[int(0.98 * len(pixels))], 20)
    whole = np.cbrt((pixels * pixels * pixels).mean(axis=0)) + 1
    white = np.sqrt(highlights * whole)
    return np.asarray(white / white.max() * max(highlights.max(), 50))


def percentile(values: Floats | Image, percent: float) -> float:
    """As numpy's, but quicker on a small picture, since it does not interpolate."""
    return float(np.sort(values, axis=None)[int(percent / 100 * values.size)])


def _through(curves: np.ndarray, image: Image, gain: float) -> Image:
    if gain >= SLIGHT_GAIN:
        image = np.asarray(cv2.GaussianBlur(image, (5, 5), min(0.2 + 0.8 * math.log(gain), 1.5)))
    return np.asarray(cv2.LUT(image, curves.clip(0, 255).astype(np.uint8)[:, None]), np.uint8)
