"""What MediaPipe reports, mistakes included, for hands whose gesture is known."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from gamelab import paths
from gamelab.arrays import Ints
from gamelab.vision.cnn.sightings import SIGHTINGS
from gamelab.vision.cnn.synthetic.poses import pose_hands, split_ratio
from gamelab.vision.cnn.synthetic.render import camera_angles
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.inputs.landmarks import Joints
from gamelab.vision.opencv import Image
from gamelab.vision.pictures import LABELS
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import detect, open_hands
from gamelab.vision.tracking.retry_views import View, close_ups, mirrored, padded, well_lit
from tools.hands.hard_photos import SPOILERS, cut_off
from tools.hands.portraits import portrait

SOURCES = ("ardamavi", "handpose", "moroney_cgi", "parikshit", "subhih")
"""Only those whose licences allow it. Share-alike ones are for testing alone."""
PORTRAITS = {
    "rock": 1500,
    "paper": 1000,
    "scissors": 1200,
    "lizard": 1200,
    "spock": 600,
    "none": 1500,
}
SPOILT_PORTRAITS = 0.3


class Sighting(NamedTuple):
    label: str
    hand: Hand
    error: float = np.nan
    """In a portrait, how far the landmarks are from the truth, as a share of the hand's span."""


def save_sightings(sightings: Sequence[Sighting]) -> None:
    with paths.atomic_write(SIGHTINGS) as file:
        np.savez_compressed(
            file,
            points=_in_bytes(np.array([each.hand.points for each in sightings])),
            world=_in_bytes(np.array([each.hand.world for each in sightings])),
            labels=np.array([LABELS.index(each.label) for each in sightings], np.uint8),
            errors=np.array([each.error for each in sightings], np.float16),
        )


def _in_bytes(hands: Joints) -> Ints:
    """Only the shape matters, and a byte is finer than the tracker."""
    hands = hands - hands.mean(axis=1, keepdims=True)
    return np.asarray(np.rint(127 * hands / abs(hands).max(axis=(1, 2), keepdims=True)), np.int8)


def in_photos(photos: Path, random: Generator) -> Iterator[Sighting]:
    """Each photo's hand as it was taken, in close-up, and in two hard conditions."""
    with open_hands("IMAGE") as landmarker:
        for path in find_images(photos / source for source in SOURCES):
            photo = read_image(path)
            if (hand := _look(landmarker, photo)) is None:
                continue
            views = list(close_ups(photo, hand))
            hands = [hand, detect(landmarker, views[random.integers(len(views))])]
            for spoil in (cut_off, SPOILERS[random.choice(list(SPOILERS))]):
                hands.append(_look(landmarker, spoil(photo, hand, random)))
            for each in hands:
                if each and 0.6 < each.span / hand.span < 1.5:  # Or else it is something else.
                    yield Sighting(path.parent.name, each)


def in_portraits(random: Generator) -> Iterator[Sighting]:
    with open_hands("IMAGE") as landmarker:
        for label, count in PORTRAITS.items():
            hands = pose_hands(label, 3 * count, random)
            if label in ("paper", "spock"):  # The two ranges of poses overlap.
                ratio = split_ratio(hands)
                hands = hands[ratio > 1.1 if label == "spock" else ratio < 1]
            for posed, turn in zip(hands, camera_angles(label, count, random), strict=False):
                image, joints = portrait(posed, turn, random)
                true = Hand(np.pad(joints, ((0, 0), (0, 1))).astype(np.float32))
                if random.random() < SPOILT_PORTRAITS:
                    image = SPOILERS[random.choice(list(SPOILERS))](image, true, random)
                if hand := _look(landmarker, image):
                    off = hand.points[:, :2] - joints  # A cut moves them all alike.
                    error = np.linalg.norm(off - off.mean(axis=0), axis=1).mean() / true.span
                    yield Sighting(label, hand, float(error))


def _look(landmarker: Any, image: Image) -> Hand | None:
    lit = well_lit(image)
    return detect(landmarker, View(lit)) or detect(landmarker, mirrored(padded(lit)))
