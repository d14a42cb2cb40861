"""Where a hand has gone between two frames, for a small part of what its landmarks cost."""

import numpy as np

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import Hand

SIDE = 80
"""The pixels across the square that is compared, which is twice as wide as the hand."""
WINDOW, LEVELS = (11, 11), 2
AGREEMENT = 0.12
"""The landmarks move as one if most keep within this many palm lengths of their median."""


def step(hand: Hand, before: Image, now: Image) -> complex | None:
    """How many pixels a hand has moved, to the right and down, since it was seen `before`. None if
    it did not move as one piece, as when it blurs."""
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
    agrees = (np.hypot(*(steps - median).T) < AGREEMENT * hand.size) & (found.ravel() > 0)
    return complex(*median) if agrees.mean() > 0.5 else None
