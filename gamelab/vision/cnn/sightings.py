"""Landmarks that MediaPipe found in labelled photos and renderings, for networks to learn from."""

from functools import cache
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.vision.cnn.model_files import SHIPPED
from gamelab.vision.inputs.landmarks import Joints

SIGHTINGS = SHIPPED / "sightings.npz"


class Sightings(NamedTuple):
    points: Joints
    world: Joints
    labels: Ints
    """Each hand's label, as its index in `LABELS`."""
    errors: Floats
    """How far each hand's landmarks are from the truth. NaN for a photo, where that is unknown."""


@cache
def shipped_sightings() -> Sightings:
    with np.load(SIGHTINGS) as table:
        points, world = (table[name].astype(np.float32) for name in ("points", "world"))
        return Sightings(points, world, table["labels"], table["errors"])
