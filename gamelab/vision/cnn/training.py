"""Train a new network or fine-tune the shipped one, as a stream of progress records."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.vision.cnn.layers import cross_entropy
from gamelab.vision.cnn.model_files import Model, shipped_model
from gamelab.vision.cnn.network import BATCH, Network
from gamelab.vision.cnn.practice import batches, jiggle, practice
from gamelab.vision.pictures import LABELS
from gamelab.vision.samples.dataset import Samples, join, shortfall

NEW_STEPS, NEW_RATE = 500, 2e-3
TUNING_STEPS, TUNING_RATE = 120, 5e-4
POINTS = 12
"""How many times the network is measured on the way."""
MOST_FOR_A_POINT = 600
"""The most samples that a point on the curves is measured on. The last point uses them all."""
MOST_REREAD = 6000
"""The most samples that the training accuracy is measured on. More would outlast fine-tuning."""
SMOOTHING = 0.03
"""The share of each target that is spread over all labels, to keep confidence modest."""

_TRUTH = np.eye(len(LABELS), dtype=np.float32)


class Score(NamedTuple):
    loss: float
    confusion: NDArray[np.intp]
    """A row for each true label and a column for each answer."""

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / max(self.confusion.sum(), 1))


class Point(NamedTuple):
    """One point on the learning curves. `training` covers the batches since the point before."""

    step: int
    training: Score
    validation: Score


@dataclass(frozen=True)
class Result:
    model: Model
    training: Score
    validation: Score
    held_out: Samples


@dataclass(frozen=True)
class TrainingProgress:
    steps: int
    step: int = 0
    points: tuple[Point, ...] = ()
    result: Result | None = None
    """Set on the last record only."""

    def __float__(self) -> float:
        return self.step / self.steps


def train(
    samples: Samples,
    fine_tune: bool = False,
    epochs: int | None = None,
    seed: int = 0,
    augmentation: float = 1.0,
) -> Iterator[TrainingProgress]:
    """Learn from most of the samples, and measure on the rest.

    `augmentation` scales how far each picture is turned, zoomed and moved whenever it is shown.
    """
    if problem := shortfall(samples.counts(), fine_tune):
        raise BadInput(problem)
    random = np.random.default_rng(seed)
    training, held_out = samples.split()
    epoch = math.ceil(len(training) / (_own_share(training) if fine_tune else BATCH))
    usual = TUNING_STEPS if fine_tune else max(NEW_STEPS, 3 * epoch)
    progress = TrainingProgress(epochs * epoch if epochs else usual)
    yield progress

    if fine_tune:
        network = Network(shipped_model(samples.input).network.weights, seed)
        examples = _with_rehearsal(training, augmentation, random)
    else:
        network = Network.untrained(seed)
        examples = _with_look_alikes(training, augmentation, random)
    recent = []
    subset = _at_most(MOST_FOR_A_POINT, held_out)
    rate = TUNING_RATE if fine_tune else NEW_RATE
    for step, score in enumerate(learn(network, examples, progress.steps, rate), 1):
        recent.append(score)
        progress = replace(progress, step=step)
        if step * POINTS // progress.steps > (step - 1) * POINTS // progress.steps:
            tested = held_out if step == progress.steps else subset
            validation = yield from _measuring(network, tested, progress)
            point = Point(step, _total(recent), validation)
            progress, recent = replace(progress, points=(*progress.points, point)), []
        yield progress

    trained = yield from _measuring(network, _at_most(MOST_REREAD, training), progress)
    model = Model(Network(network.weights), samples.input)  # The copy drops the last batch.
    yield replace(progress, result=Result(model, trained, progress.points[-1].validation, held_out))


def learn(
    network: Network, examples: Iterator[Samples], steps: int, rate: float
) -> Iterator[Score]:
    """Take one step of Adam for each batch. The rate warms up, and then falls to nothing."""
    from gamelab.adam import Adam  # Playing needs no numba, so it loads only now.

    adam = Adam((each for layer in network.layers for each in layer.weights), decay=0.02)
    for step, batch in zip(range(steps), examples, strict=False):
        targets = _TRUTH[batch.labels] * (1 - SMOOTHING) + SMOOTHING / len(LABELS)
        scores = network.find_gradients(batch.pictures, targets)
        gradients = (each for layer in network.layers for each in layer.gradients)
        adam.step(
            gradients, rate * min((step + 1) / min(20, steps / 5), 1, 1.5 * (1 - step / steps))
        )
        yield _score(scores, batch.labels)


def measure(model: Model, samples: Samples) -> Score:
    """Safe while another thread plays with the model."""
    return _total(list(_batch_scores(Network(model.network.weights), samples)))


def _at_most(count: int, samples: Samples) -> Samples:
    return samples.take(np.arange(0, len(samples), math.ceil(len(samples) / count)))


def _own_share(samples: Samples) -> int:
    """How many of a batch are the user's samples: up to half, and fewer if they show few gestures,
    or the network would learn to favour those."""
    return min(8 * len(np.unique(samples.labels)), BATCH // 2)


def _with_rehearsal(
    samples: Samples, augmentation: float, random: np.random.Generator
) -> Iterator[Samples]:
    """Batches of the user's samples, mixed with the shipped model's so that it does not forget."""
    share = _own_share(samples)
    theirs = batches(samples, share, random)
    while True:
        pool = practice(samples.input, BATCH - share, random)
        for rows in random.permutation(len(pool)).reshape(-1, BATCH - share):
            yield join(_augment(next(theirs), augmentation, random), pool.take(rows))


def _with_look_alikes(
    samples: Samples, augmentation: float, random: np.random.Generator
) -> Iterator[Samples]:
    """Batches of the samples, with generated hands that are no throw if there are none. A network
    that never saw one would call anything a throw."""
    if not samples.counts()["none"]:
        samples = join(samples, practice(samples.input, 400, random, ["none"]))
    return (_augment(batch, augmentation, random) for batch in batches(samples, BATCH, random))


def _augment(batch: Samples, strength: float, random: np.random.Generator) -> Samples:
    return jiggle(batch, random, strength) if strength else batch  # It also mirrors masks.


def _measuring(
    network: Network, samples: Samples, progress: TrainingProgress
) -> Generator[TrainingProgress, None, Score]:
    """Measure, repeating `progress` meanwhile so that the run can still be cancelled."""
    scores = []
    for score in _batch_scores(network, samples):
        scores.append(score)
        yield progress
    return _total(scores)


def _batch_scores(network: Network, samples: Samples) -> Iterator[Score]:
    for start in range(0, len(samples), BATCH):
        rows = slice(start, start + BATCH)
        yield _score(network.score(samples.pictures[rows]), samples.labels[rows])


def _score(scores: Floats, labels: NDArray[np.intp]) -> Score:
    confusion = np.zeros(_TRUTH.shape, np.intp)
    np.add.at(confusion, (labels, scores.argmax(axis=1)), 1)
    return Score(cross_entropy(scores, _TRUTH[labels])[0], confusion)


def _total(scores: list[Score]) -> Score:
    confusions = np.array([score.confusion for score in scores])
    loss = np.average([score.loss for score in scores], weights=confusions.sum(axis=(1, 2)))
    return Score(float(loss), confusions.sum(axis=0))
