"""Train a new model on the user's samples, and measure it beside the current one."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gamelab.vision.cnn.model_files import Model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.training import Result, TrainingProgress, measure, train
from gamelab.vision.samples.store import SampleStore


class Trial(NamedTuple):
    """A new model beside the current one. Each pair of accuracies is (current, new)."""

    result: Result
    yours: tuple[float, float]
    others: tuple[float, float]
    skipped: list[str]


def train_and_compare(
    current: Model, fine_tune: bool
) -> Iterator[float | TrainingProgress | Trial]:
    samples, skipped = yield from SampleStore(current.input).load()
    for progress in train(samples, fine_tune):
        yield progress
    result = progress.result
    assert result is not None
    others = practice(current.input, 100, np.random.default_rng(12345))
    yield Trial(
        result,
        (measure(current, result.held_out).accuracy, result.validation.accuracy),
        (measure(current, others).accuracy, measure(result.model, others).accuracy),
        skipped,
    )
