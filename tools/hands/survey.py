"""What MediaPipe reports, mistakes included, for hands whose gesture is known."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator

from gamelab.vision.cnn.sightings import Sighting
from gamelab.vision.cnn.synthetic.hard_photos import SPOILERS, cut_off
from gamelab.vision.cnn.synthetic.portraits import portrait
from gamelab.vision.cnn.synthetic.poses import pose_hands, split_ratio
from gamelab.vision.cnn.synthetic.render import camera_angles
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import detect, open_hands
from gamelab.vision.tracking.retry_views import View, close_ups, mirrored, padded, well_lit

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
