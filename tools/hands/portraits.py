"""Pictures of posed hands, lifelike enough for MediaPipe to track.

No open photos show lizard, a hand side on or a punch. Tracking these shows what MediaPipe makes
of them, mistakes included.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gamelab.vision.inputs.landmarks import Joints, unit
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import FINGERS, THUMB, WRIST

PIXELS = 256
_PALE, _DARK = np.array((165, 180, 228)), np.array((58, 76, 118))
_WEBBING = 0.03
"""Balls of flesh that are nearer each other than this many palm lengths melt together."""


class Portrait(NamedTuple):
    image: Image
    joints: Joints
    """Where the 21 landmarks truly are, in pixels."""


def portrait(hand: Joints, turn: Joints, random: Generator) -> Portrait:
    """A hand from `pose_hands`, turned by a matrix. The camera looks down the z axis."""
    balls = _balls(hand, random)
    middle = (hand.min(axis=0) + hand.max(axis=0)) / 2
    places = (np.concatenate([hand, balls[:, :3]]) - middle) @ turn
    distance = random.uniform(3.5, 8)
    nearness = distance / np.maximum(distance - places[:, 2], 1.5)
    flat = places[:, :2] * nearness[:, None] * (1, -1)
    scale = PIXELS * random.uniform(0.42, 0.56) / max(np.ptp(flat[:21], axis=0).max(), 1.3)
    flat = flat * scale + PIXELS / 2
    height = _relief(flat[21:], places[21:, 2], balls[:, 3], nearness[21:] * scale)
    solid = cv2.blur(np.isfinite(height).astype(np.float32), (2, 2))[..., None]
    skin = _shade(height, scale, random)
    sharp = solid * skin + (1 - solid) * _backdrop(random)
    image = cv2.GaussianBlur(sharp, (0, 0), random.uniform(0.6, 1.4))
    return Portrait(image.clip(0, 255).astype(np.uint8), flat[:21])


def _balls(hand: Joints, random: Generator) -> Joints:
    """The flesh as rows of x, y, z and radius."""
    stout = random.uniform(1, 1.28)

    def limb(start: Joints, end: Joints, first: float, last: float, count: int = 7) -> Joints:
        return np.linspace((*start, first * stout), (*end, last * stout), count)

    limbs = []
    for finger, girth in zip(FINGERS, (1, 1.02, 0.96, 0.86), strict=True):
        radii = pairwise(girth * np.array((0.112, 0.094, 0.08, 0.068)))
        for bone, widths in zip(pairwise(hand[finger, :]), radii, strict=True):
            limbs.append(limb(*bone, *widths))
        knuckle = hand[finger[0]]
        limbs.append(limb(knuckle * (0.45, 0.1, 0), knuckle, 0.17, 0.115, 10))
    radii = pairwise(np.array((0.19, 0.125, 0.1, 0.08)))
    for bone, widths in zip(pairwise(hand[THUMB, :]), radii, strict=True):
        limbs.append(limb(*bone, *widths))
    limbs.append(limb(hand[THUMB[1]], hand[FINGERS[0][0]] * 0.75, 0.1, 0.09))
    limbs.append(limb(hand[WRIST] + (0.15, 0.2, 0.06), hand[FINGERS[3][0]] * 0.85, 0.17, 0.13))
    elbow = 2.2 * unit(random.normal((0, -1, 0), (0.2, 0, 0.35)))
    for side in np.array([(-0.1, 0, 0), (0, 0, 0), (0.1, 0, 0)]):
        limbs.append(limb(side, elbow + side, 0.17, 0.29, 18))
    return np.concatenate(limbs)


def _relief(centres: Joints, heights: Joints, radii: Joints, scales: Joints) -> Joints:
    """How near the skin is at each pixel, or minus infinity where there is none."""
    total = np.zeros((PIXELS, PIXELS))
    for (x, y), height, radius, scale in zip(centres, heights, radii, scales, strict=True):
        reach = radius * scale
        rows, columns = (
            slice(max(0, int(at - reach)), max(0, min(PIXELS, int(at + reach) + 2)))
            for at in (y, x)
        )
        down, across = np.ogrid[rows, columns]
        bulge = radius**2 - ((across - x) ** 2 + (down - y) ** 2) / scale**2
        total[rows, columns] += (bulge > 0) * np.exp((height + np.sqrt(abs(bulge))) / _WEBBING)
    with np.errstate(divide="ignore"):
        return np.asarray(_WEBBING * np.log(total))


def _shade(height: Joints, scale: float, random: Generator) -> Joints:
    """Skin under one lamp, darker and redder in its folds."""
    solid = np.isfinite(height)
    nearest = cv2.dilate(np.where(solid, height, -9), np.ones((9, 9)))
    height = cv2.GaussianBlur(np.where(solid, height, nearest - 0.15), (0, 0), 1).astype(np.float32)
    down, across = np.gradient(height * scale)
    lamp = unit(random.normal((0, -0.4, 1), (0.55, 0.45, 0.1)))
    lit = (lamp[2] - lamp[0] * across - lamp[1] * down) / np.sqrt(1 + across**2 + down**2)
    folds = sum((cv2.blur(height, (n, n)) - height).clip(0, 0.08) for n in (7, 19))
    mottle = cv2.resize(random.normal(1, 0.03, (40, 40)), (PIXELS, PIXELS))
    ambient = random.uniform(0.4, 0.7)
    light = (ambient + (1 - ambient) * lit.clip(0)) * (1 - 3.5 * folds) * mottle
    colour = (_PALE + (_DARK - _PALE) * random.random() ** 1.5) * random.normal(1, 0.03, 3)
    return np.asarray(colour * light[..., None] ** (1.25, 1.2, 0.9))


def _backdrop(random: Generator) -> Joints:
    patches = random.normal(random.uniform(50, 220), 25, (5, 5, 1)) + random.normal(0, 9, (5, 5, 3))
    return np.asarray(cv2.resize(patches + random.normal((8, 4, -8), 10), (PIXELS, PIXELS)))
