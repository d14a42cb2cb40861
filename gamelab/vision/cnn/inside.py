"""What goes on inside the network for one picture, and which pixels decide its answer."""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, softmax
from gamelab.vision.cnn.layers import ConvPool, Relu
from gamelab.vision.cnn.model_files import Model, Verdict
from gamelab.vision.cnn.network import WRONG_WAY, Network
from gamelab.vision.pictures import Pictures


class Inside(NamedTuple):
    maps: tuple[Floats, ...]
    """For each convolution, its feature maps after pooling and ReLU: (filter, row, column)."""
    units: tuple[Floats, ...]
    """For each hidden dense layer, its outputs."""
    verdict: Verdict
    label: str
    """The label that `pixels` and `map_shares` speak for or against."""
    pixels: Floats
    """How much each pixel adds to that label's lead over the other labels' mean score."""
    map_shares: tuple[Floats, ...]
    """For each convolution, how much each whole feature map adds to that lead."""
    points_wrong_way: bool
    """Whether that label is all but ruled out by the way that the hand points."""


def look_inside(model: Model, picture: Pictures, label: str | None = None) -> Inside:
    """Explain `label`, or else the answer.

    Around one picture, a network of ReLUs and max-pools is a plain weighted sum. So a value times
    its gradient is exactly its term in that sum, and with the biases the terms add up to the score.
    """
    network, labels = model.network, model.labels
    signals = network.signals(picture[None])
    scores = signals[-1]
    chosen = int(scores.argmax()) if label is None else labels.index(label)
    gradients = np.full_like(scores, -1 / (len(labels) - 1))
    gradients[0, chosen] = 1
    outputs: list[tuple[Floats, Floats]] = []
    for place, layer in reversed(list(enumerate(network.layers))):
        if isinstance(layer, Relu):
            outputs.insert(0, (signals[place + 1][0], gradients[0]))
        gradients = layer.trace(signals[place], gradients)
    convolved = [(values, gradient) for values, gradient in outputs if values.ndim == 3]
    return Inside(
        tuple(values.transpose(2, 0, 1) for values, _ in convolved),
        tuple(values for values, _ in outputs if values.ndim == 1),
        Verdict.of(softmax(scores[0]), labels),
        labels[chosen],
        (gradients * signals[0])[0, :, :, 0],
        tuple((values * gradient).sum(axis=(0, 1)) for values, gradient in convolved),
        bool(network.wrong_way(picture[None])[0, chosen] > WRONG_WAY / 4),
    )


def field_of_view(network: Network, layer: int, row: int, column: int) -> tuple[int, int, int]:
    """The top, left and side of the square of pixels on which one cell of a feature map depends."""
    stride, side = 1, 1
    for convolution in _convolutions(network)[: layer + 1]:
        side += stride * (convolution.weights[0].shape[1] + convolution.pool - 2)
        stride *= convolution.pool
    return row * stride, column * stride, side


def filter_picture(network: Network, layer: int, number: int) -> Floats:
    """A filter's weights: a small square for each map that it reads, with gaps between."""
    squares = _convolutions(network)[layer].weights[0][number].transpose(2, 0, 1)
    across, side = round(len(squares) ** 0.5), squares.shape[1] + 1
    spaced = np.zeros((len(squares), side, side), np.float32)
    spaced[:, 1:, 1:] = squares
    return (
        spaced.reshape(across, across, side, side).swapaxes(1, 2).reshape(across * side, -1)[1:, 1:]
    )


def _convolutions(network: Network) -> list[ConvPool]:
    return [layer for layer in network.layers if isinstance(layer, ConvPool)]
