"""A face as landmarks, and the few movements of it that might give a player away."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamelab.vision.hands import Points


@dataclass(frozen=True, eq=False)
class Face:
    points: Points
    shapes: Mapping[str, float]
