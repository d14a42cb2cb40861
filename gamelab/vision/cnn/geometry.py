"""Name a hand's shape from the distances between its landmarks, with a small dense network.

Limits on finger angles would do if the landmarks were true. They are guesses wherever a finger is
hidden or points at the lens, and the network has learned how those guesses go wrong.
"""

from collections.abc import Mapping
from functools import cache
from typing import Self

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.vision.cnn.layers import Dense, Dropout, Layer, Relu
from gamelab.vision.cnn.model_files import SHIPPED
from gamelab.vision.inputs.landmarks import Joints
from gamelab.vision.pictures import LABELS
from gamelab.vision.tracking.hands import Hand

GEOMETRY = SHIPPED / "geometry.npz"

_FROM, _TO = np.triu_indices(21, 1)
_INPUTS = 3 * len(_FROM)
_SHAPES = {"dense1": (_INPUTS, 128), "dense2": (128, 48), "dense3": (48, len(LABELS))}


def shape_odds(hand: Hand) -> dict[str, float]:
    """The odds of each of `LABELS`."""
    world = hand.points if hand.world is None else hand.world
    odds = _shipped().read(distances(hand.points[None], world[None]))[0]
    return dict(zip(LABELS, odds.tolist(), strict=True))


def distances(points: Joints, world: Joints) -> Floats:
    """The distance between every two landmarks of each hand: flat, with depth, and in the world.

    Each set is divided by its mean, so a hand's size, side and slant in the picture are lost.
    """
    sets = [
        np.linalg.norm(x[:, _FROM] - x[:, _TO], axis=2) for x in (points[..., :2], points, world)
    ]
    return np.hstack([x / (x.mean(axis=1, keepdims=True) + 1e-9) for x in sets], dtype=np.float32)


class GeometryNetwork:
    def __init__(self, weights: Mapping[str, Floats], seed: int = 0) -> None:
        self.weights = dict(weights)
        random = np.random.default_rng(seed)
        first, second, third = (Dense(self.weights[x], self.weights[f"{x}_bias"]) for x in _SHAPES)
        self.layers: list[Layer] = [
            Dropout(0.1, random), first, Relu(), Dropout(0.1, random), second, Relu(), third,
        ]  # fmt: skip

    @classmethod
    def untrained(cls, usual: Floats, seed: int) -> Self:
        """Random weights, for inputs that are spread like the `usual` distances."""
        random = np.random.default_rng(seed)
        weights = {"mean": usual.mean(axis=0), "spread": usual.std(axis=0) + 0.05}
        for name, (inputs, outputs) in _SHAPES.items():
            weights[name] = random.normal(0, inputs**-0.5, (inputs, outputs)).astype(np.float32)
            weights[f"{name}_bias"] = np.zeros(outputs, np.float32)
        return cls(weights, seed)

    def signal(self, distances: Floats) -> Floats:
        """Standardise distances, for the first layer."""
        return (distances - self.weights["mean"]) / self.weights["spread"]

    def read(self, distances: Floats) -> Floats:
        signal = self.signal(distances)
        for layer in self.layers:
            signal = layer.apply(signal)
        return softmax(signal)


@cache
def _shipped() -> GeometryNetwork:
    with np.load(GEOMETRY) as weights:
        return GeometryNetwork(weights)
