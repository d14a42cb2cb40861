"""Twin gestures, such as thumbs up and thumbs down: one shape, pointed in different ways."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from gamelab.arrays import Floats
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.inputs.landmarks import unit
from gamelab.vision.inputs.needle import directions, without_needles
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.dataset import Samples

STEADY = 0.75
"""A gesture points one way if the mean of its needles is at least this long."""
APART = np.cos(np.radians(60))
ALIKE = 0.7
"""Shapes are alike if the shipped model's first dense layer answers them with this cosine."""
_LOOKED_AT, _FIRST_DENSE = 48, 6


def aim_twins(drawings: Samples) -> tuple[Floats, Samples]:
    """A column for each label, with the way that it points if it is a twin; and what to learn from.

    A shipped label never gets an aim, since a throw may point any way. Only twins keep their
    needles, so that the network has to tell every other gesture from them by its shape.
    """
    twins = _find_twins(drawings)
    aims = np.zeros((2, len(drawings.names)), np.float32)
    for number, way in twins.items():
        if drawings.names[number] not in LABELS:
            aims[:, number] = way
    is_twin = np.isin(drawings.labels, list(twins))[:, None, None]
    pictures = np.where(is_twin, drawings.pictures, without_needles(drawings.pictures))
    return aims, replace(drawings, pictures=pictures)


def _find_twins(drawings: Samples) -> dict[int, Floats]:
    network, ways, shapes = shipped_model(drawings.input).network, {}, {}
    for number in np.unique(drawings.labels).tolist():
        pictures = drawings.pictures[drawings.labels == number]
        pictures = pictures[:: len(pictures) // _LOOKED_AT + 1]
        way = directions(pictures).mean(axis=0)
        if np.linalg.norm(way) >= STEADY:
            ways[number] = unit(way)
            shapes[number] = unit(network.signals(pictures)[_FIRST_DENSE].mean(axis=0))
    return {
        twin: ways[twin]
        for a, b in combinations(ways, 2)
        if ways[a] @ ways[b] < APART and shapes[a] @ shapes[b] > ALIKE
        for twin in (a, b)
    }
