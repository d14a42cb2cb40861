import numpy as np
import pytest

from gamelab.adam import Adam


@pytest.mark.parametrize("memory", [0.99, 0.999])
def test_adam_follows_the_paper(memory):
    random = np.random.default_rng(0)
    weights = random.normal(size=(8, 5)).astype(np.float32)
    adam = Adam([weights], 0.02, memory)
    expected, mean, square = weights.astype(float), 0, 0
    for step in (1, 2, 3):
        gradients = random.normal(size=weights.shape).astype(np.float32)
        adam.step([gradients], 0.01)
        mean = 0.9 * mean + 0.1 * gradients
        square = memory * square + (1 - memory) * gradients**2
        move = mean / (1 - 0.9**step) / np.sqrt(square / (1 - memory**step))
        expected = expected * (1 - 0.01 * 0.02) - 0.01 * move
    assert weights == pytest.approx(expected, abs=1e-5)
