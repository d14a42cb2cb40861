"""Kingma and Ba's optimiser, with weight decay kept apart from the gradient."""

from collections.abc import Iterable

import numpy as np

from gamelab.arrays import Floats
from gamelab.jit import fast_kernel


class Adam:
    """Changes contiguous float32 weights in place. `memory` is Adam's β₂, the decay of the running
    mean of squared gradients."""

    def __init__(self, weights: Iterable[Floats], decay: float, memory: float = 0.999) -> None:
        self._weights = [each.ravel() for each in weights]
        self._averages = [np.zeros((2, each.size), np.float32) for each in self._weights]
        self._decay, self._memory, self._steps = decay, memory, 0

    def step(self, all_gradients: Iterable[Floats], rate: float) -> None:
        self._steps += 1
        unbiased = rate * (1 - self._memory**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        keep = 1 - rate * self._decay
        for weights, gradients, averages in zip(
            self._weights, all_gradients, self._averages, strict=True
        ):
            _step(
                weights, gradients.ravel(), averages[0], averages[1], unbiased, keep, self._memory
            )


@fast_kernel
def _step(
    weights: Floats, gradients: Floats, mean: Floats, square: Floats, rate: float, keep: float,
    memory: float,
) -> None:  # fmt: skip
    step, shrink = np.float32(rate), np.float32(keep)
    old, new = np.float32(memory), np.float32(1 - memory)
    # Added so that the averages of an idle weight never become denormal, which is slow.
    tiny = np.float32(1e-20)
    for i in range(weights.size):
        mean[i] = np.float32(0.9) * mean[i] + np.float32(0.1) * gradients[i] + tiny
        square[i] = old * square[i] + new * gradients[i] ** 2 + tiny
        weights[i] = shrink * weights[i] - step * mean[i] / (np.sqrt(square[i]) + np.float32(1e-8))
