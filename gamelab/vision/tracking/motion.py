"""What moved between two frames, and how fast it rose or fell.

Landmarks cannot say: the tracker loses a blurred fist. Optical flow cannot either at 15 frames a
second, when a fist crosses a third of the picture between frames. So each patch of changed pixels
is simply tried against the last frame at every likely shift.
"""

from typing import NamedTuple, Self

import numpy as np

from gamelab.arrays import Bytes, Ints
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.tracking.lighting import percentile

SIDE = 96
"""The shorter side of the grey copy, in pixels."""
CHANGED, WELL_LIT = 12, 190
"""A pixel has changed if it differs by CHANGED, of 255, in a picture as bright as WELL_LIT. A
dimmer picture needs less, and a grainy one more."""
LEAP = 0.1
SMALLEST_PATCH = 14
MOST_PIXELS = 500
"""A patch's shift is judged on this many of its pixels."""

_STEPS = (1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 24, 29, 35, 42)
_DOWNS = np.array([0, *_STEPS, *(-step for step in _STEPS)])
_ACROSS = np.array([0, 1, -1, 3, -3, 6, -6, 11, -11])
_DOWN, _RIGHT = (grid.ravel() for grid in np.meshgrid(_DOWNS, _ACROSS))
_REACH = max(_STEPS)
_JOIN = np.ones((7, 7), np.uint8)


class Box(NamedTuple):
    """Part of a picture. Like every length here, in units of the picture's shorter side."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def area(self) -> float:
        return max(0.0, self.right - self.left) * max(0.0, self.bottom - self.top)

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2

    def joined(self, other: Self) -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def shared(self, other: Self) -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


class Patch(NamedTuple):
    box: Box
    pixels: int
    fall: float
    """How far it came down since the last frame; below 0 if it rose."""
    level: float
    """How far down the picture its pixels lie, on average."""


class Motion:
    """Finds the patches that have moved. Give `patches` one frame after another."""

    def __init__(self) -> None:
        self.grey: Image | None = None
        """The small copy of the last frame."""
        self._last: list[Patch] = []

    def patches(self, image: Image) -> list[Patch]:
        before, now = self.grey, _small(image)
        self.grey = now
        if before is None or before.shape != now.shape:
            return []
        changed = changes(before, now)
        count, labels = cv2.connectedComponents(cv2.dilate(changed, _JOIN))
        rows, columns = np.nonzero(changed)
        owners = labels[rows, columns]
        padded = np.pad(before, _REACH, mode="edge").astype(np.int16)
        self._last = [
            self._checked(_patch(padded, now, rows[owners == label], columns[owners == label]))
            for label in np.flatnonzero(np.bincount(owners, minlength=count) >= SMALLEST_PATCH)
        ]
        return self._last

    def _checked(self, patch: Patch) -> Patch:
        """Correct the fall of a fist that has just come into view, which fits no shift, by how far
        its patch has drifted."""
        near = [last for last in self._last if last.box.shared(patch.box).area]
        if not near or abs(patch.fall) < LEAP:
            return patch
        drift = patch.level - max(near, key=lambda last: last.pixels).level
        return patch._replace(fall=drift) if drift * np.sign(patch.fall) < -LEAP / 2 else patch


def changes(before: Image, now: Image) -> Bytes:
    """1 where two small copies differ by more than grain and the camera's exposure explain."""
    exposure = percentile((now[::3, ::3] + 8.0) / (before[::3, ::3] + 8.0), 50)
    difference = np.abs(now - exposure * before)
    grain, light = percentile(difference[::3, ::3], 40), percentile(now[::3, ::3], 90)
    least = max(CHANGED * min(1.0, light / WELL_LIT), 3.0, 6 * grain)
    return np.asarray(difference > least, np.uint8)


def _small(image: Image) -> Image:
    height, width = image.shape[:2]
    scale = SIDE / min(height, width)
    size = round(width * scale), round(height * scale)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)


def _patch(padded: Ints, now: Image, rows: Ints, columns: Ints) -> Patch:
    edges = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    box, pixels = Box(*(float(edge) / SIDE for edge in edges)), len(rows)
    step, width = 1 + pixels // MOST_PIXELS, padded.shape[1]
    rows, columns = rows[::step], columns[::step]
    places = (rows + _REACH) * width + columns + _REACH
    earlier = padded.take(places - (_DOWN * width + _RIGHT)[:, None])
    misfits = np.abs(earlier - now[rows, columns]).mean(axis=1)
    # Against a plain wall many shifts fit alike, and then the shortest is meant.
    best = (misfits * (1 + 0.012 * np.hypot(_DOWN, _RIGHT))).argmin()
    return Patch(box, pixels, float(_DOWN[best]) / SIDE, float(rows.mean()) / SIDE)
