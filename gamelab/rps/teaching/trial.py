"""Train a new model on a player's samples, and measure it beside the current one."""

from collections.abc import Generator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.rps.teaching.comparison import Exam, ModelComparison
from gamelab.vision.cnn.model_files import Model, throw_of
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.training import Point, Result, TrainingProgress, train
from gamelab.vision.cnn.ways import Way
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.dataset import Samples
from gamelab.vision.samples.names import as_label
from gamelab.vision.samples.store import SampleStore, Stored
from gamelab.words import counted
from gamelab.work import between

AUGMENTATION = {"none": 0.0, "usual": 1.0, "strong": 3.0}
_WAYS = {Way.TUNE: "fine-tuned", Way.OWN: "only mine", Way.NEW: "from scratch"}
GENERATED = 100
"""How many generated hands of each label stand in for other people's."""


class Recipe(NamedTuple):
    way: Way = Way.NEW
    epochs: int | None = None
    """With None, there are as many as the number of samples calls for."""
    augmentation: str = "usual"
    seed: int = 0

    def __str__(self) -> str:
        parts = [_WAYS[self.way]]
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
            if (sample.label, self.result.model.labels[number]) == (label, answer)
        ]


Progress = float | TrainingProgress


def train_and_compare(
    samples: Samples, current: Model, recipe: Recipe
) -> Generator[Progress, None, Trial]:
    way, epochs, augmentation, seed = recipe
    for progress in train(samples, way, epochs, seed, AUGMENTATION[augmentation]):
        yield progress
    result = progress.result
    assert result is not None
    new = replace(result.model, moves=current.moves)
    yours = yield from between(0, 0.5, _on_your_samples(result.held_out, current, new))
    generated = yield from between(0.5, 1, _on_generated_hands(current, new))
    lost = current.throws - {as_label(label) for label in new.labels} - new.throws
    comparison = ModelComparison.of(
        yours,
        generated,
        unknown=[label for label in new.labels if _place(label, current.labels) is None],
        lost=[label for label in LABELS if label in lost],
    )
    result = replace(result, model=new)
    return Trial(recipe, result, progress.points, comparison, yours.new.argmax(axis=1))


def train_on_store(
    store: SampleStore, current: Model, recipe: Recipe
) -> Generator[Progress, None, Trial]:
    samples, stored, skipped = yield from store.open(store.listing())
    trial = yield from train_and_compare(samples, current, recipe)
    held_out = tuple(stored[row] for row in samples.split_rows()[1])
    return trial._replace(held_out=held_out, skipped=tuple(skipped))


def _on_your_samples(samples: Samples, current: Model, new: Model) -> Generator[float, None, Exam]:
    """The exam's labels are the new model's, and then those that only the current one knows."""
    before = yield from between(0, 0.5, current.read_all(samples.pictures))
    after = yield from between(0.5, 1, new.read_all(samples.pictures))
    names = (*new.labels, *(x for x in current.labels if _place(x, new.labels) is None))
    arranged = np.zeros((len(samples), len(names)), np.float32)
    arranged[:, [_place(label, names) or 0 for label in current.labels]] = before
    return Exam(samples.numbered_by(names), arranged, after)


def _on_generated_hands(current: Model, new: Model) -> Generator[float, None, Exam | None]:
    """Test whichever shipped labels the new model knows, if it knows a throw."""
    labels = [label for label in LABELS if label in map(as_label, new.labels)]
    if labels in ([], ["none"]):
        return None
    # Seeded as no training run can be, so that neither model has met these.
    hands = practice(new.input, GENERATED, np.random.default_rng(0).spawn(1)[0], labels)
    before = yield from between(0, 0.5, current.read_all(hands.pictures))
    after = yield from between(0.5, 1, new.read_all(hands.pictures))
    return Exam(hands, _as_throws(before, current, hands), _as_throws(after, new, hands))


def _as_throws(odds: Floats, model: Model, hands: Samples) -> Floats:
    """Odds over the shipped labels, as the game counts them. A generated "none" may well be an own
    gesture, so there such an answer stays "none" whatever move it stands for."""

    def gathered(moves: Mapping[str, str]) -> Floats:
        throws = [LABELS.index(throw_of(as_label(label), moves)) for label in model.labels]
        return odds @ np.eye(len(LABELS), dtype=np.float32)[throws]

    is_none = hands.labels[:, None] == LABELS.index("none")
    return np.where(is_none, gathered({}), gathered(model.moves))


def _place(label: str, labels: tuple[str, ...]) -> int | None:
    """Where a label is among others. A model's "Rock" is another's "rock"."""
    same = (n for n, each in enumerate(labels) if as_label(each) == as_label(label))
    return next(same, None)
