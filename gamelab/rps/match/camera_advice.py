"""What a player could change, before the first round, so that their hand is read better."""

import numpy as np

from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import Hand, Points
from gamelab.vision.tracking.landmarkers import is_idle

MORE_LIGHT = "The picture is dark: more light in front of you would help."
LESS_WINDOW = "The light is behind you: turn so that less window or lamp is in the picture."
WHITER_LIGHT = "The picture is strongly tinted: white light would help."
FURTHER_BACK = "Your hand nearly fills the picture: hold it further back."
TO_THE_MIDDLE = "Your hand is partly out of the picture: bring it towards the middle."
NEARER = "Your hand is small in the picture: come a little nearer."

# Brightness runs from 0 to 255. Darkness is judged by the room, so dark skin is never blamed.
DARK_ROOM = 80
GLARE, GLARE_SHARE, SHADOW = 235, 0.08, 60
TINTED = 0.4
"""The weakest colour over the strongest, in the picture's brightest parts."""
LARGE, SMALL = 0.45, 0.06
"""A palm's length over the picture's shorter side. The fingers are as long again."""


def advice(image: Image, hand: Hand | None, face: Face | None) -> str:
    """One sentence on what would help most, or nothing if all is well."""
    if hand and is_idle(hand, image):
        hand = None
    return _on_light(image, hand or face) or (_on_place(image, hand) if hand else "")


def _on_light(image: Image, player: Hand | Face | None) -> str:
    step = max(1, min(image.shape[:2]) // 48)
    pixels = image[::step, ::step].reshape(-1, 3)
    brightest = np.percentile(pixels, 98, axis=0)
    if brightest.max() < DARK_ROOM:
        return MORE_LIGHT
    has_glare = (pixels.min(axis=1) > GLARE).mean() > GLARE_SHARE
    if has_glare and np.median(_under(player.points, image) if player else pixels) < SHADOW:
        return LESS_WINDOW
    return WHITER_LIGHT if brightest.min() < TINTED * brightest.max() else ""


def _on_place(image: Image, hand: Hand) -> str:
    height, width = image.shape[:2]
    share = hand.size / min(height, width)
    if share > LARGE:
        return FURTHER_BACK
    flat = hand.points[:, :2]
    if max(-flat.min(), (flat - (width, height)).max()) > hand.size / 10:
        return TO_THE_MIDDLE
    return NEARER if share < SMALL else ""


def _under(points: Points, image: Image) -> Image:
    """The pixel at each landmark."""
    height, width = image.shape[:2]
    x, y = points[:, :2].clip(0, (width - 1, height - 1)).astype(int).T
    return np.asarray(image[y, x])
