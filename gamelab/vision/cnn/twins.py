"""Twin gestures, such as thumbs up and thumbs down: one shape, pointed in different ways."""

from itertools import combinations

import numpy as np

from gamelab.arrays import Floats
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.inputs.landmarks import unit
from gamelab.vision.inputs.needle import directions
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.dataset import Samples

STEADY = 0.75
"""A gesture points one way if the mean of its needles is at least this long."""
APART = np.cos(np.radians(60))
ALIKE = 0.7
"""Shapes are alike if the shipped model's first dense layer answers them with this cosine."""
_LOOKED_AT, _FIRST_DENSE = 48, 6


def find_aims(drawings: Samples) -> Floats:
    """A column for each label: the way that it points if it is a twin, and otherwise zeros.

    A shipped label never gets an aim, since a throw may point any way.
    """
    network, ways, shapes = shipped_model(drawings.input).network, {}, {}
    for number in np.unique(drawings.labels).tolist():
        pictures = drawings.pictures[drawings.labels == number]
        pictures = pictures[:: len(pictures) // _LOOKED_AT + 1]
        way = directions(pictures).mean(axis=0)
        if np.linalg.norm(way) >= STEADY:
            ways[number] = unit(way)
            shapes[number] = unit(network.signals(pictures)[_FIRST_DENSE].mean(axis=0))
    aims = np.zeros((2, len(drawings.names)), np.float32)
    for a, b in combinations(ways, 2):
        if ways[a] @ ways[b] < APART and shapes[a] @ shapes[b] > ALIKE:
            for twin in (a, b):
                if drawings.names[twin] not in LABELS:
                    aims[:, twin] = ways[twin]
    return aims
