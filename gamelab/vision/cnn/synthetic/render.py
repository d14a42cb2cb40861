"""Posed hands as a camera would see them: from many angles, with the tracker's errors."""

import numpy as np
from numpy.random import Generator

from gamelab.vision.cnn.synthetic.poses import pose_hands, split_ratio
from gamelab.vision.inputs.landmarks import Joints, upright
from gamelab.vision.inputs.skin_mask import fit_square, largest_patch
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import SIDE, Pictures
from gamelab.vision.tracking.hands import FINGERS, PALM, THUMB, WRIST

_DIGITS = np.array([THUMB, *FINGERS])
_EDGE_ON = {"rock": 0.3, "paper": 0.25, "scissors": 0.25, "lizard": 0.7, "spock": 0, "none": 0.25}
"""How often each label is shown with the edge of the hand to the camera."""
_HEAD_ON = {"rock": 0.15, "paper": 0.02, "scissors": 0.05, "lizard": 0.04, "spock": 0, "none": 0.12}
"""How often each label is shown pointing at the camera, as a punch does."""


def tracked_hands(label: str, count: int, random: Generator) -> Joints:
    """Landmarks such as the tracker reports for people who show `label`."""
    hands = np.empty((0, 21, 3))
    while len(hands) < count:
        posed = pose_hands(label, count, random)
        edge_on = random.random(count) < _EDGE_ON[label]
        head_on = random.random(count) < _HEAD_ON[label]
        seen = _mistrack(_turn(posed, 90 * edge_on, 75 * head_on, 25, random), random)
        # Real paper and real Spock part near 1. Whatever lands on the wrong side would mislead.
        if label == "spock":
            seen = seen[split_ratio(seen) > 1.02]
        elif label == "paper":
            seen = seen[edge_on | (split_ratio(seen) < 1)]
        elif label == "lizard":  # Flattened, it would be the very picture of a fist.
            seen = seen[upright(seen)[:, _DIGITS[1:, 3], 2].mean(axis=1) > 0.3]
        hands = np.concatenate([hands, seen])
    return hands[:count]


def camera_angles(label: str, count: int, random: Generator) -> Joints:
    """Matrices that turn posed hands as people hold `label` up to a camera."""
    edge_on = random.random(count) < _EDGE_ON[label]
    head_on = random.random(count) < 1.5 * _HEAD_ON[label]
    turns = _turn(np.tile(np.eye(3), (count, 1, 1)), 90 * edge_on, 70 * head_on, 22, random)
    roll = random.normal(0, np.where(random.random(count) < 0.6, 0.4, 1.4))
    sides = random.choice([(1, 1, 1), (-1, 1, 1)], (count, 1))
    return np.asarray(turns @ _rotations(roll, 0, 1) * sides)


def vary(hands: Joints, random: Generator) -> Joints:
    """Real landmarks, as they might come out for a slightly different hand or photo."""
    hands = hands - hands[:, WRIST, None]
    size = hands.std(axis=1).sum(axis=1)[:, None, None]
    stretched = hands @ (np.eye(3) + random.normal(0, 0.07, (len(hands), 3, 3)))
    stretched[..., 2] *= random.uniform(0.6, 1.4, (len(hands), 1))
    return np.asarray(stretched + size * random.normal(0, 0.012, hands.shape))


def silhouettes(label: str, count: int, random: Generator) -> Pictures:
    """Skin masks of hands that show `label`, mostly upright, with more or less forearm."""
    posed = pose_hands(label, 4 * count + 20, random)
    if label in ("paper", "spock"):  # An outline shows only a clear difference.
        ratio = split_ratio(posed)
        posed = posed[np.argsort(ratio < 1.3 if label == "spock" else ratio > 0.95, stable=True)]
    elbows = random.normal((0, -1, 0), (0.2, 0, 0.3), (count, 1, 3))
    elbows *= random.uniform(0, 1.1, (count, 1, 1)) ** 2
    edge_on = random.random(count) < {"lizard": 1, "rock": 0.3, "none": 0.1}.get(label, 0)
    arms = _turn(
        np.concatenate([posed[:count], elbows], axis=1), 90 * edge_on, np.zeros(count), 15, random
    )
    roll = random.normal(0, np.where(random.random(count) < 0.7, 0.3, 1))
    flat = (arms @ _rotations(roll, 0, 1))[..., :2] * (1, -1)
    flat[..., 0] *= random.choice([-1, 1], (count, 1))
    strays = random.random(count) < (0.2 if label == "none" else 0)
    masks = [
        _clutter(random) if stray else _flesh(arm, random)
        for arm, stray in zip(flat, strays, strict=True)
    ]
    return np.array(masks, np.uint8).reshape(count, SIDE, SIDE)


def _rotations(angles: Joints, first: int, second: int) -> Joints:
    """Matrices that turn the plane of two axes."""
    matrices = np.tile(np.eye(3), (len(angles), 1, 1))
    matrices[:, first, first] = matrices[:, second, second] = np.cos(angles)
    matrices[:, first, second] = np.sin(angles)
    matrices[:, second, first] = -np.sin(angles)
    return matrices


def _turn(
    hands: Joints, yaw: np.ndarray, pitch: np.ndarray, sway: float, random: Generator
) -> Joints:
    """Turn hands by about so many degrees from showing the camera their palm or their back."""
    yaw = random.normal(yaw + random.choice([0, 180], len(hands)), sway)
    pitch = random.normal(pitch, sway)
    return hands @ _rotations(np.radians(yaw), 0, 2) @ _rotations(np.radians(pitch), 1, 2)


def _mistrack(hands: Joints, random: Generator) -> Joints:
    """Add the tracker's errors: it places joints well in the picture, but flattens and guesses
    depth."""
    count = len(hands)
    hands = hands * (1 + random.uniform(0, 0.18, (count, 1, 1)) * hands[..., 2:])  # Perspective.
    hands[..., 2] *= random.uniform(0.2, 1.2, (count, 1))
    steps = np.diff(hands[:, _DIGITS], axis=2)
    steps[..., 2] *= np.minimum(random.uniform(0.15, 1.8, (count, 1, 1)), 1)
    # An error in one bone moves the rest of its finger.
    error = random.lognormal(0, 0.45, (count, 1, 1, 1))
    steps += error * random.normal(0, (0.012, 0.012, 0.022), steps.shape)
    hands[:, _DIGITS[:, 1:]] = hands[:, _DIGITS[:, :1]] + steps.cumsum(axis=2)
    # A wrist that is hidden, sleeved or out of the picture is put too near the knuckles.
    slip = random.exponential(0.06, (count, 1)).clip(0, 0.4)
    hands[:, WRIST] += slip * hands[:, 9] + random.normal(0, 0.04, (count, 3))
    hands[:, THUMB[0]] += slip * hands[:, 9] / 2
    return np.asarray(hands + random.normal(0, 0.007, hands.shape))


def _clutter(random: Generator) -> Pictures:
    """What a mask catches when no hand is there: a ragged patch of face, wood or wall."""
    oval = np.zeros((80, 80), np.float32)
    cv2.ellipse(oval, (40, 40), random.integers(16, 44, 2).tolist(), 0, 0, 360, 1, cv2.FILLED)
    blotches = random.normal(size=(random.integers(8, 22),) * 2).astype(np.float32)
    rough = cv2.resize(blotches, oval.shape) + 3 * cv2.blur(oval, (15, 15))
    patch = largest_patch((rough > random.uniform(2, 2.8)).astype(np.uint8) * np.uint8(255))
    return fit_square(patch)


def _flesh(arm: Joints, random: Generator) -> Pictures:
    """The mask of 21 flat joints and a point on the forearm."""
    palm_pixels = 36
    joints = np.rint((arm - arm.min(axis=0) + 0.5) * palm_pixels).astype(np.int32)
    canvas = np.zeros(joints.max(axis=0)[::-1] + palm_pixels // 2, np.uint8)
    finger = round(palm_pixels * random.uniform(0.17, 0.27))
    palm = cv2.convexHull(joints[[*PALM, THUMB[1]]])
    cv2.fillConvexPoly(canvas, palm, 255)
    cv2.polylines(canvas, [palm], True, 255, finger + 2)
    cv2.polylines(canvas, list(joints[_DIGITS]), False, 255, finger)
    wrist = round(palm_pixels * random.uniform(0.45, 0.7))
    cv2.polylines(canvas, [joints[[WRIST, -1]]], False, 255, wrist)
    # Shadows and the threshold make a real outline ragged.
    blotches = random.normal(0, random.uniform(5, 45), (12, 12)).astype(np.float32)
    ragged = cv2.blur(canvas, (5, 5)) + cv2.resize(blotches, canvas.shape[::-1])
    return fit_square((ragged > 135).astype(np.uint8) * 255)
