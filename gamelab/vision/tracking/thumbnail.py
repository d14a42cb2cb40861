"""A thumbnail of a face or a hand, to tell cheaply whether it has moved."""

import numpy as np

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.hands import Points

SIDE = 24
"""The thumbnail's side. An eye is then about five pixels wide, and grain is averaged away."""
STILL = 10
"""The most, of 255, by which any pixel of a still thing may change."""
ALIKE = 7
"""The most by which the pixels may change on average, if the same thing is still there."""


class Thumbnail:
    def __init__(self, points: Points, image: Image, margin: float = 0) -> None:
        flat = points[:, :2]
        left, top = (flat.min(axis=0) - margin).clip(0).astype(int)
        right, bottom = (flat.max(axis=0) + margin).clip(0).astype(int)
        self._box = slice(top, bottom), slice(left, right)
        self._pixels = self._cut(image)

    def is_unchanged_in(self, image: Image) -> bool:
        return bool(self._changes(image).max() <= STILL)

    def is_alike_in(self, image: Image) -> bool:
        return bool(self._changes(image).mean() <= ALIKE)

    def _changes(self, image: Image) -> Image:
        before, now = self._pixels, self._cut(image)
        if before is None or now is None:
            return np.array([255], np.uint8)
        return np.asarray(cv2.absdiff(before, now), np.uint8)

    def _cut(self, image: Image) -> Image | None:
        part = image[self._box]
        if not part.size:
            return None
        return np.asarray(cv2.resize(part, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)
