"""What the shipped models learn from. Fine-tuning rehearses it, so as not to forget it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.random import Generator

from gamelab.vision.cnn.sightings import shipped_sightings
from gamelab.vision.cnn.synthetic import render
from gamelab.vision.inputs.landmarks import Joints, draw_hands
from gamelab.vision.inputs.needle import move_around_needles
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures
from gamelab.vision.samples.dataset import Samples

PHOTO_SHARE, PORTRAIT_SHARE = 0.25, 0.35
"""The shares of drawings that are of landmarks which MediaPipe found in photos and in renderings.
The rest are of posed hands."""
WORST_ERROR = 0.14
"""The largest tracking error with which a rendering's landmarks still show its gesture."""


def practice(input: Input, each: int, random: Generator, of: Sequence[str] = LABELS) -> Samples:
    """Generate `each` new pictures of every label in `of`."""
    pictures = np.concatenate([_pictures(input, label, each, random) for label in of])
    labels = np.repeat([LABELS.index(label) for label in of], each)
    return Samples(input, pictures, labels, np.zeros_like(labels))


def batches(samples: Samples, size: int, random: Generator) -> Iterator[Samples]:
    """Endless batches, with every label equally likely however many samples it has."""
    odds = 1 / np.bincount(samples.labels)[samples.labels]
    while True:
        for rows in random.choice(len(samples), (50, size), p=odds / odds.sum()):
            yield samples.take(rows)


def jiggle(samples: Samples, random: Generator, strength: float = 1.0) -> Samples:
    """Move each picture a little, so that the next frame of the same hand is no surprise."""
    is_mask = samples.input is Input.MASK
    # A drawing is always upright and of a right hand. A mask is neither.
    degrees, zoom, shift = (8, 0.05, 1.5) if is_mask else (1.5, 0.03, 0.4)

    def warp(still: Pictures) -> Pictures:
        pictures = np.empty_like(still)
        for n, (turn, grow, *move) in enumerate(random.normal(0, strength, (len(still), 4))):
            matrix = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), degrees * turn, 1 + zoom * grow)
            matrix[:, 2] += shift * np.array(move)
            moved = cv2.warpAffine(still[n], matrix, (SIDE, SIDE))
            pictures[n] = 255 * (moved[:, :: random.choice((1, -1))] > 127) if is_mask else moved
        return pictures

    pictures = warp(samples.pictures) if is_mask else move_around_needles(samples.pictures, warp)
    return replace(samples, pictures=pictures)


def _pictures(input: Input, label: str, count: int, random: Generator) -> Pictures:
    if input is Input.MASK:
        return render.silhouettes(label, count, random)
    hands = render.tracked_hands(label, count, random)
    photos, portraits = _sighted(label)
    # A label with only a few photos gets fewer, or it would learn those few by heart.
    photo_share = PHOTO_SHARE * min(len(photos) / 400, 1)
    lots = random.random(count)
    for real, rows in ((photos, lots < photo_share), (portraits, lots > 1 - PORTRAIT_SHARE)):
        if rows.any():
            hands[rows] = render.vary(random.choice(real, rows.sum()), random)
    return draw_hands(hands)


@cache
def _sighted(label: str) -> tuple[Joints, Joints]:
    """This label's landmarks in photos, and in portraits."""
    points, _, labels, errors = shipped_sightings()
    shown = labels == LABELS.index(label)
    return points[shown & np.isnan(errors)], points[shown & (errors < WORST_ERROR)]
