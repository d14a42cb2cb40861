"""Train a network in one of the three ways, as a stream of progress records."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats, softmax
from gamelab.errors import BadInput
from gamelab.vision.cnn.layers import cross_entropy
from gamelab.vision.cnn.model_files import Model, shipped_model
from gamelab.vision.cnn.network import AIMS, BATCH, Network
from gamelab.vision.cnn.practice import batches, jiggle, practice
from gamelab.vision.cnn.twins import aim_twins
from gamelab.vision.cnn.ways import Way
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples, join

NEW_STEPS, NEW_RATE = 500, 2e-3
TUNING_STEPS, TUNING_RATE = 120, 5e-4
OWN_STEPS, GESTURE_RATE, STEPS_A_GESTURE = 60, 1e-3, 8
"""Gestures that the shipped model never met are learned faster, and each adds some steps."""
LOOKS_OWN = 0.2
"""A generated hand is not rehearsed as "none" once own gestures have this much of its odds."""
POINTS = 12
"""How many times the network is measured on the way."""
MOST_FOR_A_POINT = 600
"""The most samples that a point on the curves is measured on. The last point uses them all."""
MOST_REREAD = 6000
"""The most samples that the training accuracy is measured on. More would outlast fine-tuning."""
SMOOTHING = 0.03
"""The share of each target that is spread over all labels, to keep confidence modest."""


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
    labels: tuple[str, ...]
    """The labels of the rows and columns of each confusion matrix."""
    step: int = 0
    points: tuple[Point, ...] = ()
    result: Result | None = None
    """Set on the last record only."""

    def __float__(self) -> float:
        return self.step / self.steps


def train(
    samples: Samples,
    way: Way = Way.NEW,
    epochs: int | None = None,
    seed: int = 0,
    augmentation: float = 1.0,
) -> Iterator[TrainingProgress]:
    """Learn from most of the samples, and measure on the rest.

    `augmentation` scales how far each picture is turned, zoomed and moved whenever it is shown.
    """
    if problem := way.shortfall(samples.counts()):
        raise BadInput(problem)
    random = np.random.default_rng(seed)
    training, held_out = samples.split()
    labels = way.labels(samples.counts())
    training, held_out = training.numbered_by(labels), held_out.numbered_by(labels)
    kept = len(LABELS) if way is Way.TUNE else 0
    added = len(labels) - kept
    share = {Way.TUNE: _own_share(training), Way.OWN: BATCH // 2, Way.NEW: BATCH}[way]
    epoch = math.ceil(len(training) / share)
    if way is Way.NEW:
        usual, rate = max(NEW_STEPS, 3 * epoch), NEW_RATE
    else:
        usual = (TUNING_STEPS if kept else OWN_STEPS) + STEPS_A_GESTURE * added
        rate = GESTURE_RATE if added else TUNING_RATE
    progress = TrainingProgress(epochs * epoch if epochs else usual, labels)
    yield progress

    if way is Way.NEW:
        network = Network.untrained(seed, len(labels))
        training_set = _with_look_alikes(training, random)
    else:
        network = shipped_model(samples.input).network.with_outputs(kept, added, seed)
        training_set = training
    if samples.input is Input.LANDMARKS:
        network.weights[AIMS], training_set = aim_twins(training_set)
    examples = (_augment(x, augmentation, random) for x in batches(training_set, share, random))
    lessons = _with_rehearsal(examples, training, network, random) if kept else examples
    recent = []
    subset = _at_most(MOST_FOR_A_POINT, held_out)
    for step, score in enumerate(learn(network, lessons, progress.steps, rate), 1):
        recent.append(score)
        progress = replace(progress, step=step)
        if step * POINTS // progress.steps > (step - 1) * POINTS // progress.steps:
            tested = held_out if step == progress.steps else subset
            validation = yield from _measuring(network, tested, progress)
            point = Point(step, _total(recent), validation)
            progress, recent = replace(progress, points=(*progress.points, point)), []
        yield progress

    trained = yield from _measuring(network, _at_most(MOST_REREAD, training), progress)
    # The copy drops the last batch.
    model = Model(Network(network.weights), samples.input, labels=labels)
    yield replace(progress, result=Result(model, trained, progress.points[-1].validation, held_out))


def learn(
    network: Network, examples: Iterator[Samples], steps: int, rate: float
) -> Iterator[Score]:
    """Take one step of Adam for each batch. The rate warms up, and then falls to nothing."""
    from gamelab.adam import Adam  # Playing needs no numba, so it loads only now.

    adam = Adam((each for layer in network.layers for each in layer.weights), decay=0.02)
    for step, batch in zip(range(steps), examples, strict=False):
        truth = np.eye(len(batch.names), dtype=np.float32)[batch.labels]
        targets = truth * (1 - SMOOTHING) + SMOOTHING / len(batch.names)
        scores = network.find_gradients(batch.pictures, targets)
        gradients = (each for layer in network.layers for each in layer.gradients)
        adam.step(
            gradients, rate * min((step + 1) / min(20, steps / 5), 1, 1.5 * (1 - step / steps))
        )
        yield _score(scores, batch.labels)


def measure(model: Model, samples: Samples) -> Score:
    """Safe while another thread plays with the model."""
    return _total(
        list(_batch_scores(Network(model.network.weights), samples.numbered_by(model.labels)))
    )


def _at_most(count: int, samples: Samples) -> Samples:
    return samples.take(np.arange(0, len(samples), math.ceil(len(samples) / count)))


def _own_share(samples: Samples) -> int:
    """How many of a batch are the user's samples: up to half, and fewer if they show few gestures,
    or the network would learn to favour those."""
    return min(8 * len(np.unique(samples.labels)), BATCH // 2)


def _with_rehearsal(
    theirs: Iterator[Samples], samples: Samples, network: Network, random: np.random.Generator
) -> Iterator[Samples]:
    """The user's batches, filled up with the shipped model's hands so that it does not forget."""
    room = BATCH - _own_share(samples)
    while True:
        pool = practice(samples.input, room, random)
        for rows in random.permutation(len(pool)).reshape(-1, room):
            yield join(next(theirs), _without_own_gestures(pool.take(rows), network))


def _without_own_gestures(generated: Samples, network: Network) -> Samples:
    """Drop the hands labelled "none" that look like one of the user's gestures. A thumbs-up was no
    throw to the shipped model, and rehearsing that would unteach it on every hand but theirs."""
    nones = np.flatnonzero(generated.labels == LABELS.index("none"))
    if len(network.weights["dense3_bias"]) == len(LABELS) or not len(nones):
        return generated
    own_odds = softmax(network.score(generated.pictures[nones]))[:, len(LABELS) :].sum(axis=1)
    return generated.take(np.delete(np.arange(len(generated)), nones[own_odds > LOOKS_OWN]))


def _with_look_alikes(samples: Samples, random: np.random.Generator) -> Samples:
    """Samples of the five throws, with generated hands that are no throw if there are none. A
    network that never saw one would call anything a throw."""
    if samples.names != LABELS or samples.counts()["none"]:
        return samples
    return join(samples, practice(samples.input, 400, random, ["none"]))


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
    truth = np.eye(scores.shape[1], dtype=np.float32)
    confusion = np.zeros(truth.shape, np.intp)
    np.add.at(confusion, (labels, scores.argmax(axis=1)), 1)
    return Score(cross_entropy(scores, truth[labels])[0], confusion)


def _total(scores: list[Score]) -> Score:
    confusions = np.array([score.confusion for score in scores])
    loss = np.average([score.loss for score in scores], weights=confusions.sum(axis=(1, 2)))
    return Score(float(loss), confusions.sum(axis=0))
