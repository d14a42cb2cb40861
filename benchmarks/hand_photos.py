"""The photos that nothing shipped was trained on, as taken and as made harder."""

import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.finder import HandFinder
from gamelab.vision.tracking.hands import Hand
from tools.hands.hard_photos import SPOILERS

HANDS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands"
UNSEEN = (
    "photos/drgfreeman", "photos/hagrid", "photos/teunrensing",
    "hard/backlit", "hard/knuckles_first",
)  # fmt: skip


class Photo(NamedTuple):
    group: str
    label: str
    image: Image
    hand: Hand | None
    """As `rps classify` and `rpsls classify` find it."""


@cache
def as_taken():
    photos = []
    with HandFinder() as finder:
        for path in find_images(HANDS / source for source in UNSEEN):
            image = read_image(path)
            photos.append(Photo(*path.parts[-3:-1], image, finder.find(image)))
    return photos


@cache
def made_harder():
    """Each spoiler gets every third throw, leaving out most of the many on a green table."""
    throws = [x for x in as_taken() if x.hand and x.label != "none" and x.group != "backlit"]
    throws = [x for n, x in enumerate(throws) if x.group != "drgfreeman" or n % 7 == 2]
    photos, random = [], np.random.default_rng(12)
    with HandFinder() as finder:
        for number, (name, spoil) in enumerate(SPOILERS.items()):
            for photo in throws[(number + 1) % 3 :: 3]:
                image = spoil(photo.image, photo.hand, random)
                photos.append(Photo(name, photo.label, image, finder.find(image)))
    return photos
