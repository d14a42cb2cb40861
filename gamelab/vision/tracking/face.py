"""A face as landmarks, and what it is doing compared with how it rests."""

import math
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from gamelab.vision.tracking.hands import Points

# Runs of landmarks that draw a face.
OUTLINE = (
    10, 338, 297, 332, 284, 251, 389, 356, 454, 323, 361, 288, 397, 365, 379, 378, 400, 377, 152,
    148, 176, 149, 150, 136, 172, 58, 132, 93, 234, 127, 162, 21, 54, 103, 67, 109, 10,
)  # fmt: skip
FEATURES = (
    (33, 161, 160, 159, 158, 157, 133, 154, 153, 145, 144, 163, 33),  # Eyes.
    (263, 388, 387, 386, 385, 384, 362, 381, 380, 374, 373, 390, 263),
    (70, 63, 105, 66, 107),  # Brows.
    (300, 293, 334, 296, 336),
    (78, 80, 81, 82, 13, 312, 311, 310, 308, 318, 402, 317, 14, 87, 178, 88, 78),  # Lips.
    (98, 97, 2, 326, 327),  # Nose.
)

SHUT_EYES, WIDE_EYES = 0.6, 1.15
"""Eyes count as shut below, and wide above, these shares of how open they are at rest."""
OPEN_MOUTH = 0.07
"""The mouth counts as open once its gap exceeds the resting one by this share of the distance
across both eyes."""
MEMORY_SECONDS = 60
SAMPLES_A_SECOND = 10


class Measures(NamedTuple):
    eyes: float
    """The gap between the lids over the eye's width."""
    mouth: float
    """The gap between the lips over the distance across both eyes."""
    brow: float
    squint: float
    press: float
    smile: float


@dataclass(frozen=True, eq=False)
class Face:
    points: Points
    """478 landmarks in the picture's pixels."""
    measures: Measures

    @classmethod
    def measured(cls, points: Points, shapes: Mapping[str, float]) -> Self:
        """A face from its landmarks and MediaPipe's scores for its muscles."""

        def span(one: int, other: int) -> float:
            return max(math.dist(points[one], points[other]), 1e-6)

        def both(shape: str) -> float:
            return (shapes[f"{shape}Left"] + shapes[f"{shape}Right"]) / 2

        measures = Measures(
            eyes=(span(159, 145) + span(386, 374)) / (span(33, 133) + span(362, 263)),
            mouth=span(13, 14) / span(33, 263),
            brow=max(shapes["browInnerUp"], both("browDown")),
            squint=both("eyeSquint"),
            press=both("mouthPress"),
            smile=both("mouthSmile"),
        )
        return cls(points, measures)

    def covers(self, points: Points) -> bool:
        """Whether all of `points` lie on this face, give or take a tenth of it."""
        low, high = self.points[:, :2].min(axis=0), self.points[:, :2].max(axis=0)
        margin = (high - low) / 10
        return bool(((low - margin <= points[:, :2]) & (points[:, :2] <= high + margin)).all())


class Expression(NamedTuple):
    """A face at one moment, against the same face at rest. The figures run from 0 to 1."""

    eyes_shut: bool
    eyes_wide: bool
    mouth_open: bool
    brow: float
    squint: float
    press: float
    smile: float


class RestingFace:
    """Learns how one person's face rests, from the last minute of it."""

    # Eyes are mostly open and a mouth mostly shut, so each rests near that end of its range.
    _QUANTILES = Measures(eyes=0.75, mouth=0.1, brow=0.3, squint=0.3, press=0.3, smile=0.3)

    def __init__(self) -> None:
        self._seen = [deque[float](maxlen=MEMORY_SECONDS * SAMPLES_A_SECOND) for _ in range(6)]
        # A start of narrow eyes and shut lips, in case the first frames catch a blink or a word.
        self._seen[0].extend([0.2] * 5)
        self._seen[1].extend([0.0] * 10)
        self._sampled = -math.inf
        self._rest = Measures(0, 0, 0, 0, 0, 0)

    def read(self, face: Face, seconds: float) -> Expression:
        """Learn from this moment, and say how it differs from rest."""
        now = face.measures
        if seconds - self._sampled >= 1 / SAMPLES_A_SECOND:
            self._sampled = seconds
            self._learn(now)
        rest = self._rest
        return Expression(
            eyes_shut=now.eyes < SHUT_EYES * rest.eyes,
            eyes_wide=now.eyes > WIDE_EYES * rest.eyes,
            mouth_open=now.mouth > rest.mouth + OPEN_MOUTH,
            brow=_raised(now.brow, rest.brow),
            squint=_raised(now.squint, rest.squint),
            press=_raised(now.press, rest.press),
            smile=_raised(now.smile, rest.smile),
        )

    def _learn(self, measures: Measures) -> None:
        rest = []
        for seen, value, quantile in zip(self._seen, measures, self._QUANTILES, strict=True):
            seen.append(value)
            rest.append(sorted(seen)[int(quantile * len(seen))])
        self._rest = Measures(*rest)


def _raised(score: float, rest: float) -> float:
    """A score half the scale above rest is already a strong expression."""
    return min(1.0, max(0.0, 2 * (score - rest)))
