"""Rebuild the shipped models: `python -m tools.hands.train geometry|landmarks|mask`."""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from numpy.random import Generator

from gamelab import paths, terminal
from gamelab.adam import Adam
from gamelab.arrays import Floats, Ints
from gamelab.vision.cnn import practice
from gamelab.vision.cnn.geometry import GeometryNetwork, distances
from gamelab.vision.cnn.layers import cross_entropy
from gamelab.vision.cnn.model_files import SHIPPED, Model, save_model
from gamelab.vision.cnn.network import BATCH, Network
from gamelab.vision.cnn.sightings import Sightings, shipped_sightings
from gamelab.vision.cnn.synthetic import render
from gamelab.vision.cnn.training import SMOOTHING, learn
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples, join
from gamelab.vision.samples.files import read_samples
from gamelab.work import finish
from tools.hands import survey
from tools.hands.survey import save_sightings

STEPS = {Input.LANDMARKS: 14_000, Input.MASK: 5_000}
RATE = 2e-3
LIZARD_ODDS = 2
"""No photo of a lizard is among the drawings, so the network learns that a real hand is seldom one.
Its odds are multiplied by this afterwards."""
GEOMETRY_ROUNDS = 20
"""With many more, it learns the portraits' quirks and reads real hands worse."""
WORST_ERROR = 0.25
"""Laxer than for drawings: badly tracked portraits teach what a doubtful hand looks like."""
POSED_HANDS = 600
"""Of each label in each round, beside the ten thousand sightings."""


@click.command()
@click.argument("model", type=click.Choice(["geometry", *(input.value for input in Input)]))
@click.argument("hands", type=click.Path(True, file_okay=False, path_type=Path), required=False)
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), help="By default, the shipped file.")
def rebuild(model: str, hands: Path | None, seed: int, out: Path | None) -> None:
    """Train a shipped model. HANDS holds the photos/ and masks/ that the docs credit.

    Without HANDS, the two that read landmarks use the sightings that were measured before.
    """
    out, masks = out or SHIPPED / f"{model}.npz", None
    if model == Input.MASK:
        if hands is None:
            raise click.UsageError("The mask model needs HANDS.")
        masks = finish(read_samples(hands / "masks", Input.MASK)).samples
    elif hands:
        random = np.random.default_rng(seed)
        save_sightings([*survey.in_photos(hands / "photos", random), *survey.in_portraits(random)])
    training = _geometry(seed, out) if model == "geometry" else _cnn(Input(model), masks, seed, out)
    with terminal.progress_bar("Training") as show:
        for share in training:
            show(share)


def _cnn(input: Input, masks: Samples | None, seed: int, out: Path) -> Iterator[float]:
    network, lessons = Network.untrained(seed), _lessons(input, masks, np.random.default_rng(seed))
    for step, _ in enumerate(learn(network, lessons, STEPS[input], RATE)):
        yield step / STEPS[input]
    if input is Input.LANDMARKS:
        network.weights["dense3_bias"][LABELS.index("lizard")] += np.log(LIZARD_ODDS)
    save_model(Model(network, input), out)


def _lessons(input: Input, masks: Samples | None, random: Generator) -> Iterator[Samples]:
    """New hands all the way, so nothing can be learned by heart."""
    real = masks and practice.batches(masks, 6 * BATCH, random)
    while True:
        pool = practice.practice(input, 3 * BATCH, random)
        pool = practice.jiggle(join(pool, next(real)), random) if real else pool
        for rows in random.permutation(len(pool)).reshape(-1, BATCH):
            yield pool.take(rows)


def _geometry(seed: int, out: Path) -> Iterator[float]:
    random = np.random.default_rng(seed)
    network = GeometryNetwork.untrained(_measured(random)[0], seed)
    adam = Adam((each for layer in network.layers for each in layer.weights), decay=0.1)
    targets = np.eye(len(LABELS), dtype=np.float32) * (1 - SMOOTHING) + SMOOTHING / len(LABELS)
    for done in np.arange(GEOMETRY_ROUNDS) / GEOMETRY_ROUNDS:
        lengths, labels = _measured(random)
        for rows in np.array_split(random.permutation(len(labels)), len(labels) // (2 * BATCH)):
            signal = network.signal(lengths[rows])
            for layer in network.layers:
                signal = layer.forward(signal)
            _, gradients = cross_entropy(signal, targets[labels[rows]])
            for layer in reversed(network.layers):
                gradients = layer.backward(gradients)
            rate = RATE * min(1, 1.5 * (1 - done))
            adam.step((each for layer in network.layers for each in layer.gradients), rate)
        yield done
    with paths.atomic_write(out) as file:
        np.savez(file, allow_pickle=False, **network.weights)


def _measured(random: Generator) -> tuple[Floats, Ints]:
    """Distances and labels: of the sightings, a little varied, and of some posed hands.

    Posed hands have no world landmarks, and so teach it to do without.
    """
    sightings = shipped_sightings()
    copies = np.where(np.isnan(sightings.errors), 2, sightings.errors < WORST_ERROR)
    points, world, labels, _ = Sightings._make(np.repeat(x, copies, axis=0) for x in sightings)
    posed = np.concatenate([render.tracked_hands(label, POSED_HANDS, random) for label in LABELS])
    points, world = (
        np.concatenate([render.vary(each, random), posed], dtype=np.float32)
        for each in (points, world)
    )
    return distances(points, world), np.append(labels, np.arange(len(posed)) // POSED_HANDS)


if __name__ == "__main__":
    rebuild()
