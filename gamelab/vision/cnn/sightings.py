"""The landmarks that `synthetic/survey.py` measures, and that the shipped networks learn from."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from gamelab import paths
from gamelab.arrays import Floats, Ints
from gamelab.vision.cnn.model_files import SHIPPED
from gamelab.vision.inputs.landmarks import Joints
from gamelab.vision.pictures import LABELS
from gamelab.vision.tracking.hands import Hand

SIGHTINGS = SHIPPED / "sightings.npz"


class Sighting(NamedTuple):
    label: str
    hand: Hand
    error: float = np.nan
    """In a portrait, how far the landmarks are from the truth, as a share of the hand's span."""


class Sightings(NamedTuple):
    points: Joints
    world: Joints
    labels: Ints
    """Places in `LABELS`."""
    errors: Floats
    """Not a number in a photo, where the truth is unknown."""


def save_sightings(sightings: Sequence[Sighting]) -> None:
    with paths.atomic_write(SIGHTINGS) as file:
        np.savez_compressed(
            file,
            points=_in_bytes(np.array([each.hand.points for each in sightings])),
            world=_in_bytes(np.array([each.hand.world for each in sightings])),
            labels=np.array([LABELS.index(each.label) for each in sightings], np.uint8),
            errors=np.array([each.error for each in sightings], np.float16),
        )


@cache
def shipped_sightings() -> Sightings:
    with np.load(SIGHTINGS) as table:
        points, world = (table[name].astype(np.float32) for name in ("points", "world"))
        return Sightings(points, world, table["labels"], table["errors"])


def _in_bytes(hands: Joints) -> Ints:
    """Only the shape matters, and a byte is finer than the tracker."""
    hands = hands - hands.mean(axis=1, keepdims=True)
    return np.asarray(np.rint(127 * hands / abs(hands).max(axis=(1, 2), keepdims=True)), np.int8)
