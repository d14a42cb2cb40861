"""The layers. `apply` only answers; `forward` also remembers what `backward` needs.

`apply` is plain numpy, so playing never loads numba or waits for it to compile.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from gamelab.arrays import Floats, softmax


class Layer:
    weights: tuple[Floats, ...] = ()
    slopes: tuple[Floats, ...] = ()
    """After `backward`: the loss's gradient for each of `weights`."""

    def apply(self, inputs: Floats) -> Floats:
        raise NotImplementedError

    def forward(self, inputs: Floats) -> Floats:
        self._inputs = inputs
        return self.apply(inputs)

    def backward(self, slopes: Floats) -> Floats:
        """Turn the gradient of the outputs into that of the inputs."""
        raise NotImplementedError


class ConvPool(Layer):
    """A convolution and the max-pool after it. Filters are (count, side, side, channels)."""

    def __init__(self, filters: Floats, biases: Floats, pool: int, first: bool = False) -> None:
        self.weights = (filters, biases)
        self._pool = pool
        self._run = (0,) * filters[0, 0].size
        self._first = first  # Nothing comes before it, so the inputs need no gradient.

    def apply(self, inputs: Floats) -> Floats:
        filters, biases = self.weights
        depth, side = filters.shape[:2]
        patches = sliding_window_view(inputs, (side, side), axis=(1, 2))
        sums = np.tensordot(patches, filters, axes=((4, 5, 3), (1, 2, 3)))
        cells = sums.shape[1] // self._pool
        pools = sums.reshape(len(inputs), cells, self._pool, cells, self._pool, depth)
        return np.asarray(pools.max(axis=2).max(axis=3) + biases)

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

    def backward(self, slopes: Floats) -> Floats:
        from gamelab.vision.cnn import kernels

        filters, _ = self.weights
        count, (depth, side) = len(slopes), filters.shape[:2]
        pictures = self._inputs.reshape(count, -1)
        filter_slopes = np.zeros_like(filters)
        picture_slopes = np.zeros_like(pictures[:0] if self._first else pictures)
        kernels.pass_back(
            pictures,
            filters.reshape(depth, side, -1),
            slopes.reshape(count, -1, depth),
            self._winners.reshape(count, -1, depth),
            *self._patch_offsets(),
            self._run,
            filter_slopes.reshape(depth, side, -1),
            picture_slopes,
        )
        self.slopes = (filter_slopes, slopes.sum(axis=0).reshape(-1, depth).sum(axis=0))
        return picture_slopes.reshape(-1, *self._inputs.shape[1:])

    def _patch_offsets(self) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
        """Where each patch starts in a flat picture, by place in its pool and then by pool;
        and how far on from there each of its lines starts."""
        _, side, _, channels = self.weights[0].shape
        width = self._inputs.shape[2]
        offsets = np.arange(width * width, dtype=np.uint64).reshape(width, width) * channels
        fit = width - side + 1
        cells = fit // self._pool
        starts = offsets[:fit, :fit].reshape(cells, self._pool, cells, self._pool)
        return starts.transpose(1, 3, 0, 2).reshape(-1, cells * cells), offsets[:side, 0].copy()


class Dense(Layer):
    """Every input to every output. Pictures are flattened first."""

    def __init__(self, matrix: Floats, biases: Floats) -> None:
        self.weights = (matrix, biases)

    def apply(self, inputs: Floats) -> Floats:
        matrix, biases = self.weights
        return inputs.reshape(len(inputs), -1) @ matrix + biases

    def backward(self, slopes: Floats) -> Floats:
        self.slopes = (self._inputs.reshape(len(slopes), -1).T @ slopes, slopes.sum(axis=0))
        return (slopes @ self.weights[0].T).reshape(self._inputs.shape)


class Relu(Layer):
    def apply(self, inputs: Floats) -> Floats:
        return np.maximum(inputs, 0)

    def backward(self, slopes: Floats) -> Floats:
        return slopes * (self._inputs > 0)


class Dropout(Layer):
    """Silences a share of its inputs while learning, and none otherwise."""

    def __init__(self, share: float, random: np.random.Generator) -> None:
        self._share = share
        self._random = random

    def apply(self, inputs: Floats) -> Floats:
        return inputs

    def forward(self, inputs: Floats) -> Floats:
        kept = self._random.random(inputs.shape, np.float32) >= self._share
        self._gains = kept.astype(inputs.dtype) / (1 - self._share)
        return inputs * self._gains

    def backward(self, slopes: Floats) -> Floats:
        return slopes * self._gains


def cross_entropy(scores: Floats, targets: Floats) -> tuple[float, Floats]:
    """The mean loss of the softmax of `scores`, and its gradient."""
    odds = softmax(scores)
    loss = -(targets * np.log(np.maximum(odds, 1e-30))).sum() / len(scores)
    return float(loss), (odds - targets) / len(scores)
