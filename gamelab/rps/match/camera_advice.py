"""What a player could change, before the first round, so that their hand is read better."""

import numpy as np

from gamelab.arrays import Floats
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import Hand, Points
from gamelab.vision.tracking.landmarkers import is_idle

MORE_LIGHT = "The picture is dark: more light in front of you would help."
LESS_WINDOW = "The light is behind you: turn so that less window or lamp is in the picture."
WHITER_LIGHT = "The picture is strongly tinted: white light would help."
FURTHER_BACK = "Your hand is very near the camera: hold it further back."
TO_THE_MIDDLE = "Your hand is at the edge of the picture: bring it towards the middle."
NEARER = "Your hand is small in the picture: come a little nearer."

# Brightness is that of the strongest colour, from 0 to 255. No advice on light rests on the skin
# alone, so dark skin in good light is never blamed.
DARK_ROOM, DARK_WALLS = 100, 40
"""The picture is dark if its brightest parts are under the first, or its median under the second.
"""
GLARE, GLARE_SHARE, SHADOW = 240, 0.06, 90
TINTED, OFF_WHITE = 0.4, 0.7
"""Limits on the weakest colour over the strongest, in the picture's brightest parts."""
SKIN_BLUE, SKIN_GREEN = (0.35, 1.05), (0.52, 1.0)
"""The range of blue and of green, relative to red, for skin of any shade in white light."""
LARGE, SMALL = 0.45, 0.06
"""A palm's length over the picture's shorter side. The fingers are as long again."""


def advice(image: Image, hand: Hand | None, face: Face | None) -> str:
    """One sentence on what would help most, or nothing if all is well."""
    if hand and is_idle(hand, image) and (hand.droops or hand.centre[1] > image.shape[0]):
        hand = None  # If it is only cut off, the player may well be showing it.
    return _on_light(image, hand or face) or (_on_place(image, hand) if hand else "")


def _on_light(image: Image, player: Hand | Face | None) -> str:
    step = max(1, min(image.shape[:2]) // 48)
    pixels = image[::step, ::step].reshape(-1, 3)
    brightness, brightest = pixels.max(axis=1), np.percentile(pixels, 98, axis=0)
    skin = _skin(player.points, image) if player else None
    in_shadow = (np.median(brightness) if skin is None else skin.max()) < SHADOW
    if in_shadow and (brightness > GLARE).mean() > GLARE_SHARE:
        return LESS_WINDOW
    if brightest.max() < DARK_ROOM or (in_shadow and np.median(brightness) < DARK_WALLS):
        return MORE_LIGHT
    whiteness = brightest.min() / brightest.max()
    if skin is None:
        return WHITER_LIGHT if whiteness < TINTED else ""
    blue, green, _ = skin / max(skin[2], 1)
    is_natural = SKIN_BLUE[0] < blue < SKIN_BLUE[1] and SKIN_GREEN[0] < green < SKIN_GREEN[1]
    return WHITER_LIGHT if whiteness < OFF_WHITE and not is_natural else ""  # Not a painted wall.


def _on_place(image: Image, hand: Hand) -> str:
    height, width = image.shape[:2]
    share = hand.size / min(height, width)
    if share > LARGE:
        return FURTHER_BACK
    flat = hand.points[:, :2]
    # The tracker squeezes a hand that is cut off into the picture, so near the edge is enough.
    if min(flat.min(), ((width, height) - flat).min()) < hand.size / 20:
        return TO_THE_MIDDLE
    return NEARER if share < SMALL else ""


def _skin(points: Points, image: Image) -> Floats:
    """The colour halfway from the landmarks to their middle, where none misses the skin."""
    height, width = image.shape[:2]
    spots = (points[:, :2] + points[:, :2].mean(axis=0)) / 2
    x, y = spots.clip(0, (width - 1, height - 1)).astype(int).T
    return np.asarray(np.median(image[y, x], axis=0))
