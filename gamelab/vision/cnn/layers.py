"""The layers. `apply` only answers; `forward` also remembers what `backward` needs.

`apply` and `trace` are plain numpy and keep nothing, so playing and looking inside never load
numba, and are safe from any thread.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gamelab.arrays import Floats, softmax


class Layer:
    weights: tuple[Floats, ...] = ()
    gradients: tuple[Floats, ...] = ()
    """After `backward`: the loss's gradient for each of `weights`."""

    def apply(self, inputs: Floats) -> Floats:
        raise NotImplementedError

    def trace(self, inputs: Floats, gradients: Floats) -> Floats:
        """Given the gradient of the outputs for these inputs, return the gradient of the inputs."""
        raise NotImplementedError

    def forward(self, inputs: Floats) -> Floats:
        self._inputs = inputs
        return self.apply(inputs)

    def backward(self, gradients: Floats) -> Floats:
        """Turn the gradient of the outputs into that of the inputs."""
        return self.trace(self._inputs, gradients)


class ConvPool(Layer):
    """A convolution and the max-pool after it. Filters are (count, side, side, channels)."""

    def __init__(self, filters: Floats, biases: Floats, pool: int, first: bool = False) -> None:
        self.weights = (filters, biases)
        self.pool = pool
        self._run = (0,) * filters[0, 0].size
        self._first = first  # Nothing comes before it, so the inputs need no gradient.

    def apply(self, inputs: Floats) -> Floats:
        return np.asarray(self.convolve(inputs).max(axis=0) + self.weights[1])

    def convolve(self, inputs: Floats) -> Floats:
        """The sums, as (place in its pool, picture, pool's row, pool's column, filter)."""
        filters, _ = self.weights
        depth, side = filters.shape[:2]
        patches = sliding_window_view(inputs, (side, side, inputs.shape[3]), axis=(1, 2, 3))
        count, cells = len(inputs), patches.shape[1] // self.pool
        pools = patches.reshape(count, cells, self.pool, cells, self.pool, *filters.shape[1:])
        rows = pools.transpose(2, 4, 0, 1, 3, 5, 6, 7).reshape(-1, filters[0].size)
        return (rows @ filters.reshape(depth, -1).T).reshape(-1, count, cells, cells, depth)

    def trace(self, inputs: Floats, gradients: Floats) -> Floats:
        filters, _ = self.weights
        depth, side = filters.shape[:2]
        sums = self.convolve(inputs)
        won = np.zeros_like(sums)
        np.put_along_axis(won, sums.argmax(axis=0)[None], gradients[None], axis=0)
        count, fit = len(inputs), sums.shape[2] * self.pool
        won = won.reshape(self.pool, self.pool, *gradients.shape).transpose(2, 3, 0, 4, 1, 5)
        spread = (won.reshape(-1, depth) @ filters.reshape(depth, -1)).reshape(
            count, fit, fit, *filters.shape[1:]
        )
        traced = np.zeros_like(inputs)
        for y, x in np.ndindex(side, side):
            traced[:, y : y + fit, x : x + fit] += spread[:, :, :, y, x]
        return traced

    def forward(self, inputs: Floats) -> Floats:
        from gamelab.vision.cnn import kernels

        filters, biases = self.weights
        depth, side, _, channels = filters.shape
        self._inputs = inputs = np.ascontiguousarray(inputs)
        starts, lines = self._patch_offsets()
        places, cells = starts.shape
        patches = np.empty((starts.size, side, side * channels), inputs.dtype)
        columns = np.ascontiguousarray(filters.reshape(depth, -1).T)
        largest = np.empty((len(inputs), cells * depth), inputs.dtype)
        self._winners = np.empty(largest.shape, np.uint8)
        for n, picture in enumerate(inputs):  # One at a time, the patches stay in the cache.
            kernels.copy_patches(picture.ravel(), starts.ravel(), lines, self._run, patches)
            sums = patches.reshape(starts.size, -1) @ columns
            kernels.keep_largest(sums.reshape(places, -1), largest[n], self._winners[n])
        largest += np.tile(biases, cells)
        return largest.reshape(len(inputs), round(cells**0.5), -1, depth)

    def backward(self, gradients: Floats) -> Floats:
        from gamelab.vision.cnn import kernels

        filters, _ = self.weights
        count, (depth, side) = len(gradients), filters.shape[:2]
        pictures = self._inputs.reshape(count, -1)
        filter_gradients = np.zeros_like(filters)
        picture_gradients = np.zeros_like(pictures[:0] if self._first else pictures)
        kernels.pass_back(
            pictures,
            filters.reshape(depth, side, -1),
            gradients.reshape(count, -1, depth),
            self._winners.reshape(count, -1, depth),
            *self._patch_offsets(),
            self._run,
            filter_gradients.reshape(depth, side, -1),
            picture_gradients,
        )
        self.gradients = (filter_gradients, gradients.sum(axis=0).reshape(-1, depth).sum(axis=0))
        return picture_gradients.reshape(-1, *self._inputs.shape[1:])

    def _patch_offsets(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Where each patch starts in a flat picture, by place in its pool and then by pool;
        and how far on from there each of its lines starts."""
        _, side, _, channels = self.weights[0].shape
        width = self._inputs.shape[2]
        offsets = np.arange(width * width, dtype=np.uint64).reshape(width, width) * channels
        fit = width - side + 1
        cells = fit // self.pool
        starts = offsets[:fit, :fit].reshape(cells, self.pool, cells, self.pool)
        return starts.transpose(1, 3, 0, 2).reshape(-1, cells * cells), offsets[:side, 0].copy()


class Dense(Layer):
    """Connects every input to every output. Pictures are flattened first."""

    def __init__(self, matrix: Floats, biases: Floats) -> None:
        self.weights = (matrix, biases)

    def apply(self, inputs: Floats) -> Floats:
        matrix, biases = self.weights
        return inputs.reshape(len(inputs), -1) @ matrix + biases

    def trace(self, inputs: Floats, gradients: Floats) -> Floats:
        return (gradients @ self.weights[0].T).reshape(inputs.shape)

    def backward(self, gradients: Floats) -> Floats:
        self.gradients = (
            self._inputs.reshape(len(gradients), -1).T @ gradients,
            gradients.sum(axis=0),
        )
        return super().backward(gradients)


class Relu(Layer):
    def apply(self, inputs: Floats) -> Floats:
        return np.maximum(inputs, 0)

    def trace(self, inputs: Floats, gradients: Floats) -> Floats:
        return gradients * (inputs > 0)


class Dropout(Layer):
    """Sets a random share of its inputs to zero while learning, and none otherwise."""

    def __init__(self, share: float, random: np.random.Generator) -> None:
        self._share = share
        self._random = random

    def apply(self, inputs: Floats) -> Floats:
        return inputs

    def trace(self, inputs: Floats, gradients: Floats) -> Floats:
        return gradients

    def forward(self, inputs: Floats) -> Floats:
        kept = self._random.random(inputs.shape, np.float32) >= self._share
        self._gains = kept.astype(inputs.dtype) / (1 - self._share)
        return inputs * self._gains

    def backward(self, gradients: Floats) -> Floats:
        return gradients * self._gains


def cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    """The mean loss of the softmax of `scores`, and its gradient."""
    odds = softmax(scores)
    loss = -(targets * np.log(np.maximum(odds, 1e-30))).sum() / len(scores)
    return float(loss), (odds - targets) / len(scores)
