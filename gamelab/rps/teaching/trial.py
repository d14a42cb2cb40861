"""Train a new model on a player's samples, and measure it beside the current one."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.rps.teaching.comparison import Exam, ModelComparison
from gamelab.vision.cnn.model_files import Model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.training import Point, Result, TrainingProgress, train
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.dataset import Samples
from gamelab.vision.samples.store import SampleStore, Stored
from gamelab.words import counted
from gamelab.work import between

AUGMENTATION = {"none": 0.0, "usual": 1.0, "strong": 3.0}
GENERATED = 100
"""How many generated hands of each label stand in for other people's."""


class Recipe(NamedTuple):
    fine_tune: bool = False
    epochs: int | None = None
    """With None, there are as many as the number of samples calls for."""
    augmentation: str = "usual"
    seed: int = 0

    def __str__(self) -> str:
        parts = ["fine-tuned" if self.fine_tune else "from scratch"]
        if self.epochs:
            parts.append(counted(self.epochs, "epoch"))
        if self.augmentation != "usual":
            parts.append(f"{self.augmentation.replace('none', 'no')} augmentation")
        return ", ".join(parts)


class Trial(NamedTuple):
    """A new model beside the current one."""

    recipe: Recipe
    result: Result
    points: tuple[Point, ...]
    comparison: ModelComparison
    answers: NDArray[np.intp]
    """What the new model read each of `result.held_out` as."""
    held_out: tuple[Stored, ...] = ()
    """Where the kept-back samples are stored, if they came from a store."""
    skipped: tuple[str, ...] = ()

    def read_as(self, label: str, answer: str) -> list[Stored]:
        """The samples in one cell of the confusion matrix."""
        return [
            sample
            for sample, number in zip(self.held_out, self.answers, strict=True)
            if (sample.label, LABELS[number]) == (label, answer)
        ]


Progress = float | TrainingProgress


def train_and_compare(
    samples: Samples, current: Model, recipe: Recipe
) -> Generator[Progress, None, Trial]:
    fine_tune, epochs, augmentation, seed = recipe
    for progress in train(samples, fine_tune, epochs, seed, AUGMENTATION[augmentation]):
        yield progress
    result = progress.result
    assert result is not None
    yours = yield from between(0, 0.5, _test(result.held_out, current, result.model))
    # Seeded as no training run can be, so that neither model has met these.
    hands = practice(samples.input, GENERATED, np.random.default_rng(0).spawn(1)[0])
    generated = yield from between(0.5, 1, _test(hands, current, result.model))
    comparison = ModelComparison.of(yours, generated)
    return Trial(recipe, result, progress.points, comparison, yours.new.argmax(axis=1))


def train_on_store(
    store: SampleStore, current: Model, recipe: Recipe
) -> Generator[Progress, None, Trial]:
    samples, stored, skipped = yield from store.open(store.listing())
    trial = yield from train_and_compare(samples, current, recipe)
    held_out = tuple(stored[row] for row in samples.split_rows()[1])
    return trial._replace(held_out=held_out, skipped=tuple(skipped))


def _test(samples: Samples, current: Model, new: Model) -> Generator[float, None, Exam]:
    before = yield from between(0, 0.5, current.read_all(samples.pictures))
    after = yield from between(0.5, 1, new.read_all(samples.pictures))
    return Exam(samples, before, after)
