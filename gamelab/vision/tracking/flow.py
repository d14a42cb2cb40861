"""Where a hand has gone between two frames, for a small part of what its landmarks cost."""

from typing import NamedTuple

import numpy as np

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import Hand

SIDE = 80
"""The pixels across the square that is compared, which is twice as wide as the hand."""
WINDOW, LEVELS = (11, 11), 2
AGREEMENT = 0.12
"""The landmarks move as one if most keep within this many palm lengths of their median."""


class Step(NamedTuple):
    moved: complex
    """In pixels, to the right and down."""
    bent: float
    """How far the landmark that kept worst to that went astray, in palm lengths."""


def step(hand: Hand, before: Image, now: Image) -> Step | None:
    """How a hand has moved since it was seen `before`. None if it cannot be followed, as when it
    blurs."""
    zoom, flat = SIDE / (2 * hand.span), hand.points[:, :2]
    placing = np.column_stack([zoom * np.eye(2), SIDE / 2 - zoom * flat.mean(axis=0)])
    first, second = (
        cv2.cvtColor(cv2.warpAffine(image, placing, (SIDE, SIDE)), cv2.COLOR_BGR2GRAY)
        for image in (before, now)
    )
    points = (zoom * flat + placing[:, 2]).astype(np.float32)
    moved, found, _ = cv2.calcOpticalFlowPyrLK(
        first, second, points, points.copy(), winSize=WINDOW, maxLevel=LEVELS
    )
    steps = (np.asarray(moved, np.float32) - points) / zoom
    median = np.sort(steps, axis=0)[len(steps) // 2]
    strays = np.where(found.ravel(), np.hypot(*(steps - median).T) / hand.size, np.inf)
    is_followed = (strays < AGREEMENT).mean() > 0.5
    return Step(complex(*median), float(strays.max())) if is_followed else None
