"""A thumbnail of a face, to tell cheaply whether it has moved."""

import numpy as np

from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.face import Face

SIDE = 24
"""The thumbnail's side. An eye is then about five pixels wide, and grain is averaged away."""
STILL = 10
"""The most, of 255, by which any pixel of a still face may change."""


class FaceMotion:
    def __init__(self, face: Face, image: Image) -> None:
        self.face = face
        flat = face.points[:, :2].clip(0).astype(int)
        (left, top), (right, bottom) = flat.min(axis=0), flat.max(axis=0)
        self._box = slice(top, bottom), slice(left, right)
        self._thumbnail = self._cut(image)

    def is_unchanged_in(self, image: Image) -> bool:
        before, now = self._thumbnail, self._cut(image)
        return before is not None and now is not None and cv2.absdiff(before, now).max() <= STILL

    def _cut(self, image: Image) -> Image | None:
        part = image[self._box]
        if not part.size:
            return None
        return np.asarray(cv2.resize(part, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8)
