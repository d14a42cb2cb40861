"""The network: its shape, its answers, and one step of learning."""

from collections.abc import Mapping
from typing import Self

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.vision.cnn.layers import ConvPool, Dense, Dropout, Layer, Relu, cross_entropy
from gamelab.vision.inputs.needle import directions, without_needles
from gamelab.vision.pictures import LABELS, Pictures

BATCH = 64
AIMS = "aims"
"""Weights that only a network for landmark drawings has: the x and y of the way that each label
must point, or zeros if it may point any way."""
LEEWAY, WRONG_WAY = np.cos(np.radians(45)), 12
"""A label's score loses `WRONG_WAY` times what the cosine to its aim falls short of `LEEWAY`."""


def shapes(labels: int = len(LABELS)) -> dict[str, tuple[int, ...]]:
    """The shape of each array of weights, in a network that tells so many labels apart."""
    layers: dict[str, tuple[int, ...]] = {
        "conv1": (16, 5, 5, 1),  # 50×50 to 46×46, pooled by 2 to 23×23
        "conv2": (32, 3, 3, 16),  # to 21×21, pooled by 3 to 7×7
        "dense1": (7 * 7 * 32, 128),
        "dense2": (128, 64),
        "dense3": (64, labels),
    }
    return layers | {
        f"{name}_bias": (shape[0] if name.startswith("conv") else shape[1],)
        for name, shape in layers.items()
    }


class Network:
    """Owns a copy of its weights. `read` and `signals` may be called from any thread."""

    def __init__(self, weights: Mapping[str, Floats], seed: int = 0) -> None:
        self.weights = {
            name: np.array(weights[name], order="C")
            for name in (*shapes(), AIMS)
            if name in weights
        }
        random = np.random.default_rng(seed)

        def pair(name: str) -> tuple[Floats, Floats]:
            return self.weights[name], self.weights[f"{name}_bias"]

        self.layers: list[Layer] = [
            ConvPool(*pair("conv1"), pool=2, first=True), Relu(),
            ConvPool(*pair("conv2"), pool=3), Relu(),
            Dense(*pair("dense1")), Relu(), Dropout(0.15, random),
            Dense(*pair("dense2")), Relu(), Dropout(0.05, random),
            Dense(*pair("dense3")),
        ]  # fmt: skip

    @classmethod
    def untrained(cls, seed: int, labels: int = len(LABELS)) -> Self:
        """Random weights, scaled by He's rule so that signals neither fade nor swell."""
        random = np.random.default_rng(seed)
        weights = {}
        for name, shape in shapes(labels).items():
            inputs = np.prod(shape[1:]) if name.startswith("conv") else shape[0]
            spread = 0 if name.endswith("_bias") else np.sqrt(2 / inputs)
            weights[name] = random.normal(0, spread, shape).astype(np.float32)
        return cls(weights, seed)

    def with_outputs(self, kept: int, added: int, seed: int) -> Self:
        """A copy with its first `kept` outputs, and `added` more that have learned nothing yet."""
        last = {"dense3", "dense3_bias", AIMS} & set(self.weights)
        widened = {
            name: np.insert(self.weights[name][..., :kept], [kept] * added, 0, axis=-1)
            for name in last
        }
        return type(self)(self.weights | widened, seed)

    def read(self, picture: Pictures) -> Floats:
        """The odds of each label for one picture."""
        return softmax(self.signals(picture[None])[-1][0])

    def signals(self, pictures: Pictures) -> list[Floats]:
        """What goes into each layer, and last of all the scores."""
        signals = [self._signal(pictures)]
        for layer in self.layers:
            signals.append(layer.apply(signals[-1]))
        signals[-1] = signals[-1] - self.wrong_way(pictures)
        return signals

    def wrong_way(self, pictures: Pictures) -> Floats:
        """What each label's score loses because the hand does not point as that gesture does."""
        aims = self.weights.get(AIMS)
        if aims is None or not aims.any():
            return np.zeros((len(pictures), len(self.weights["dense3_bias"])), np.float32)
        ways = directions(pictures)
        losses = WRONG_WAY * np.maximum(LEEWAY - ways @ aims, 0)
        are_both_known = np.outer(ways.any(axis=1), aims.any(axis=0))
        return np.where(are_both_known, losses, 0).astype(np.float32)

    def score(self, pictures: Pictures) -> Floats:
        """Each label's score, before the softmax, for a batch. For one thread at a time."""
        signal = self._signal(pictures)
        for layer in self.layers:
            signal = layer.apply(signal) if isinstance(layer, Dropout) else layer.forward(signal)
        return signal - self.wrong_way(pictures)

    def find_gradients(self, pictures: Pictures, targets: Floats) -> Floats:
        """Leave each layer holding its gradients for this batch, and return the scores."""
        signal = self._signal(pictures)
        for layer in self.layers:
            signal = layer.forward(signal)
        signal = signal - self.wrong_way(pictures)
        _, gradients = cross_entropy(signal, targets)
        for layer in reversed(self.layers):
            gradients = layer.backward(gradients)
        return signal

    def _signal(self, pictures: Pictures) -> Floats:
        hands = without_needles(pictures) if AIMS in self.weights else pictures
        return hands[..., None].astype(self.weights["conv1"].dtype) / 255
