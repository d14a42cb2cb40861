"""Rebuild the shipped models: `python -m gamelab.vision.cnn.rebuild landmarks|mask HANDS`."""

from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np

from gamelab import paths, terminal
from gamelab.vision.cnn import practice
from gamelab.vision.cnn.model_files import SHIPPED, Model, save_model
from gamelab.vision.cnn.network import BATCH, Network
from gamelab.vision.cnn.training import learn
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples, join
from gamelab.vision.samples.files import read_samples
from gamelab.vision.steps import finish
from gamelab.vision.tracking.finder import HandFinder

STEPS = {Input.LANDMARKS: 14_000, Input.MASK: 5_000}
RATE = 2e-3
PHOTOS = (
    "ardamavi", "handpose", "parikshit", "subhih",
    # Not this source's fists: the tracker takes most of those renderings for half-open claws.
    "moroney_cgi/paper", "moroney_cgi/scissors",
)  # fmt: skip
"""Only sources whose licences allow it. Share-alike ones are for testing alone."""


@click.command()
@click.argument("input", type=click.Choice([input.value for input in Input]))
@click.argument("hands", type=click.Path(True, file_okay=False, path_type=Path), required=False)
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), help="By default, the shipped file.")
def rebuild(input: str, hands: Path | None, seed: int, out: Path | None) -> None:
    """Train a shipped model. HANDS holds the photos/ and masks/ that the docs credit.

    Without HANDS, the landmark model uses the landmarks already measured from those photos.
    """
    kind, random, masks = Input(input), np.random.default_rng(seed), None
    if kind is Input.MASK:
        if hands is None:
            raise click.UsageError("The mask model needs HANDS.")
        masks = finish(read_samples(hands / "masks", kind)).samples
    elif hands:
        _measure_photos(hands / "photos")
    network = Network.untrained(seed)
    with terminal.progress_bar("Training") as show:
        for step, _ in enumerate(learn(network, _lessons(kind, masks, random), STEPS[kind], RATE)):
            show(step / STEPS[kind])
    save_model(Model(network, kind), out or SHIPPED / f"{kind}.npz")


def _measure_photos(photos: Path) -> None:
    points, labels = [], []
    with HandFinder() as finder:
        for path in find_images(photos / source for source in PHOTOS):
            if hand := finder.find(read_image(path)):
                points.append(hand.points)
                labels.append(LABELS.index(path.parent.name))
    with paths.atomic_write(practice.REAL_HANDS) as file:
        np.savez_compressed(file, points=points, labels=np.array(labels, np.uint8))


def _lessons(input: Input, masks: Samples | None, random: np.random.Generator) -> Iterator[Samples]:
    """New hands all the way, so nothing can be learned by heart."""
    real = masks and practice.batches(masks, 6 * BATCH, random)
    while True:
        pool = practice.practice(input, 3 * BATCH, random)
        pool = practice.jiggle(join(pool, next(real)), random) if real else pool
        for rows in random.permutation(len(pool)).reshape(-1, BATCH):
            yield pool.take(rows)


if __name__ == "__main__":
    rebuild()
