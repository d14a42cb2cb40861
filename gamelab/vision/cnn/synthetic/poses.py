"""A small jointed hand, posed at random as each gesture and as its look-alikes.

Hands are in the frame of `landmarks.upright`, in palm lengths, with angles in degrees. Every
function works on a whole stack of hands at once.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from gamelab.vision.inputs.landmarks import Joints, unit
from gamelab.vision.tracking.hands import FINGERS, THUMB

Range = tuple[float, float]
Curl = tuple[Range, Range, Range]
"""How far a finger bends at its knuckle, middle joint and last joint."""
Aim = Callable[[Joints, Generator], Joints]
"""Where the thumb's tip goes, given the posed fingers."""

# Proportions are those that the tracker reports for real hands.
_KNUCKLES = np.array([[-0.35, 1, 0.02], [-0.11, 1.03, -0.02], [0.12, 0.98, -0.02], [0.33, 0.86, 0]])
_BONES = np.array([[0.47, 0.28, 0.23], [0.52, 0.31, 0.25], [0.48, 0.29, 0.24], [0.37, 0.23, 0.2]])
_THUMB_BASE = np.array([-0.31, 0.23, 0.15])
_THUMB_BONES = np.array([0.41, 0.35, 0.28])

STRAIGHT: Curl = ((-10, 22), (-4, 14), (-4, 8))
RELAXED: Curl = ((0, 25), (5, 24), (0, 12))
CUPPED: Curl = ((8, 32), (16, 42), (5, 24))
HALF_FOLDED: Curl = ((30, 62), (48, 85), (18, 45))
LEANING: Curl = ((15, 55), (-4, 14), (-4, 8))
CLENCHED: Curl = ((45, 95), (90, 118), (15, 65))
LOOSE: Curl = ((32, 70), (90, 120), (15, 55))
SLACK: Curl = ((32, 68), (76, 102), (25, 60))
FOLDED: Curl = ((22, 90), (80, 125), (10, 55))
PINCHING: Curl = ((25, 65), (45, 85), (15, 50))
BEAK: Curl = ((42, 88), (0, 35), (0, 18))
FLAT_BEAK: Curl = ((26, 50), (5, 32), (0, 20))
ARCHED: Curl = ((18, 56), (30, 78), (8, 42))

# The angles between neighbouring fingers, from index and middle to ring and little.
TOGETHER = ((-7, 3), (-6, 1), (-7, 4))
SPREAD = ((0, 20), (0, 14), (2, 26))
ANY_GAPS = ((-5, 18), (-5, 10), (-5, 20))
VEE = ((0, 38), (-6, 8), (-8, 5))
SPLIT = ((-8, 3), (4, 34), (-8, 7))
NARROW_SPLIT = ((-8, 2), (4, 18), (-7, 13))


def _near(centre: Sequence[float], scatter: Sequence[float]) -> Aim:
    return lambda hands, random: random.normal(centre, scatter, (len(hands), 3))


def _on(*joints: int) -> Aim:
    """Aim the thumb's tip to rest somewhere among these joints."""

    def aim(hands: Joints, random: Generator) -> Joints:
        shares = random.dirichlet(np.ones(len(joints)), len(hands))
        spot = np.einsum("hj,hjc->hc", shares, hands[:, joints])
        return np.asarray(spot + random.normal((-0.03, 0, 0.05), 0.06, spot.shape))

    return aim


def _stuck_out(least: float, most: float) -> Aim:
    """Aim the thumb straight out, at between `least` and `most` degrees from the fingers."""

    def aim(hands: Joints, random: Generator) -> Joints:
        angle = np.radians(random.uniform(least, most, len(hands)))
        way = np.stack([-np.sin(angle), np.cos(angle), random.uniform(-0.4, 0.6, len(hands))], 1)
        return hands[:, THUMB[0]] + unit(way) * random.uniform(1, 1.4, (len(hands), 1))

    return aim


def _lower_jaw(hands: Joints, random: Generator) -> Joints:
    """Aim the thumb under the fingertips, to make the lizard's mouth, shut or open."""
    opening = np.maximum(random.uniform(-0.4, 0.8, (len(hands), 1)), 0)
    return _on(8, 12)(hands, random) + opening * (-0.1, -0.9, 0.3)


OUT = _stuck_out(15, 80)
UP = _stuck_out(36, 88)
BESIDE = _near((-0.5, 1.15, 0.2), (0.1, 0.1, 0.13))
ACROSS = _near((-0.05, 0.9, 0.3), (0.2, 0.12, 0.1))
OVER_FIST = _on(6, 7, 10, 11)
ANYWHERE = (OUT, OUT, BESIDE, ACROSS)


class Pose(NamedTuple):
    share: float
    """How often this pose is chosen, relative to the other poses of its label."""
    curls: tuple[Curl, Curl, Curl, Curl]
    gaps: tuple[Range, Range, Range]
    thumbs: tuple[Aim, ...]


def _all(curl: Curl) -> tuple[Curl, Curl, Curl, Curl]:
    return (curl, curl, curl, curl)


def _raised(fingers: str, others: Curl = FOLDED) -> tuple[Curl, Curl, Curl, Curl]:
    """Raise some of the (i)ndex, (m)iddle, (r)ing and (l)ittle fingers."""
    index, middle, ring, little = (STRAIGHT if name in fingers else others for name in "imrl")
    return index, middle, ring, little


POSES = {
    "rock": (
        Pose(3, _all(CLENCHED), TOGETHER, (OVER_FIST, OVER_FIST, BESIDE, ACROSS)),
        Pose(2, _all(LOOSE), TOGETHER, (OVER_FIST, BESIDE, _on(6, 7))),
        Pose(1, _all(SLACK), TOGETHER, (OVER_FIST, BESIDE, _on(6, 7))),
    ),
    "paper": (
        Pose(3, _all(STRAIGHT), TOGETHER, ANYWHERE),
        Pose(3, _all(STRAIGHT), SPREAD, (OUT, OUT, OUT, BESIDE)),
        Pose(3, _all(STRAIGHT), ANY_GAPS, ANYWHERE),
        Pose(2, _all(RELAXED), ANY_GAPS, (OUT, BESIDE)),
        Pose(1, _all(CUPPED), ANY_GAPS, (OUT,)),
        Pose(1, (RELAXED, RELAXED, CUPPED, CUPPED), ANY_GAPS, (OUT, OUT, BESIDE)),
    ),
    "scissors": (
        Pose(6, _raised("im"), VEE, (_on(14, 15, 16), ACROSS, ACROSS, BESIDE, OUT)),
        Pose(1, (STRAIGHT, LEANING, FOLDED, FOLDED), VEE, (_on(14, 15, 16), ACROSS)),
        Pose(1, (RELAXED, RELAXED, FOLDED, FOLDED), VEE, (_on(14, 15, 16), ACROSS, BESIDE)),
        Pose(1, (STRAIGHT, STRAIGHT, PINCHING, PINCHING), VEE, (_on(15, 16), ACROSS)),
        Pose(1, (STRAIGHT, RELAXED, HALF_FOLDED, HALF_FOLDED), VEE, (OUT, BESIDE, ACROSS)),
    ),
    "lizard": (
        Pose(4, _all(BEAK), TOGETHER, (_lower_jaw,)),
        Pose(4, _all(ARCHED), TOGETHER, (_lower_jaw,)),
        Pose(2, _all(FLAT_BEAK), TOGETHER, (_lower_jaw,)),
        Pose(1, _all(ARCHED), ANY_GAPS, (_lower_jaw,)),
        # The tracker has to guess the fingers that the index hides.
        Pose(1, (BEAK, BEAK, ARCHED, ARCHED), TOGETHER, (_lower_jaw,)),
        Pose(1, (ARCHED, ARCHED, PINCHING, PINCHING), TOGETHER, (_lower_jaw,)),
        Pose(0.7, (ARCHED, ARCHED, FLAT_BEAK, LEANING), TOGETHER, (_lower_jaw,)),
    ),
    "spock": (
        Pose(4, _all(STRAIGHT), SPLIT, ANYWHERE),
        Pose(4, _all(STRAIGHT), NARROW_SPLIT, ANYWHERE),
        Pose(1, _all(RELAXED), SPLIT, ANYWHERE),
    ),
    "none": (
        Pose(4, _raised("i"), ANY_GAPS, (_on(10, 11), ACROSS, BESIDE, OUT)),  # pointing
        Pose(1, (LEANING, FOLDED, FOLDED, FOLDED), TOGETHER, (_on(10, 11), ACROSS)),
        Pose(3, _all(CLENCHED), TOGETHER, (UP,)),  # thumbs up or down
        Pose(2, _all(LOOSE), TOGETHER, (UP,)),
        Pose(1, _all(SLACK), TOGETHER, (UP,)),
        Pose(3, _raised("mrl", PINCHING), SPREAD, (_on(8),)),  # OK
        Pose(1, (PINCHING, LEANING, RELAXED, STRAIGHT), SPREAD, (_on(8),)),
        Pose(1, _raised("mrl"), SPREAD, (_on(7, 8),)),
        Pose(3, _raised("imr"), SPREAD, (_on(19, 20), ACROSS)),  # three fingers
        Pose(2, _raised("il"), ANY_GAPS, (_on(11, 15), ACROSS, OUT)),  # horns
        Pose(2, _raised("l"), SPREAD, (UP, UP, OVER_FIST)),  # call me
        Pose(1, _raised("iml"), SPREAD, (_on(15, 16),)),
        Pose(1, _raised("irl"), SPREAD, (_on(11, 12),)),
        Pose(0.5, _raised("m"), ANY_GAPS, (ACROSS, BESIDE)),
    ),
}


def pose_hands(label: str, count: int, random: Generator) -> Joints:
    """Hands of many builds, all showing `label`."""
    poses = POSES[label]
    shares = np.array([pose.share for pose in poses])
    counts = random.multinomial(count, shares / shares.sum())
    hands = [_pose(pose, n, random) for pose, n in zip(poses, counts, strict=True)]
    return random.permutation(np.concatenate(hands))


def split_ratio(hands: Joints) -> Joints:
    """The gap between middle and ring fingertips, over the wider of the gaps beside it."""
    gaps = np.linalg.norm(np.diff(hands[:, [finger[3] for finger in FINGERS]], axis=1), axis=-1)
    return np.asarray(gaps[:, 1] / np.maximum(gaps[:, 0], gaps[:, 2]))


def _pose(pose: Pose, count: int, random: Generator) -> Joints:
    hands = np.zeros((count, 21, 3))
    build = np.ones((count, 1, 3))
    build[..., 0] = random.uniform(0.72, 1.2, (count, 1))
    knuckles = _KNUCKLES * build + random.normal(0, 0.012, (count, 4, 3))
    length = random.uniform(0.82, 1.3, (count, 1, 1))
    bones = _BONES * length * random.normal(1, 0.05, (count, 4, 3))
    steps = _finger_directions(pose, count, random) * bones[..., None]
    joints = np.concatenate([knuckles[:, :, None], steps], axis=2).cumsum(axis=2)
    hands[:, np.ravel(FINGERS)] = joints.reshape(count, 16, 3)

    hands[:, THUMB[0]] = _THUMB_BASE * build[:, 0] + random.normal(
        0, (0.05, 0.03, 0.06), (count, 3)
    )
    aims = np.stack([aim(hands, random) for aim in pose.thumbs])
    tips = aims[random.integers(len(aims), size=count), np.arange(count)]
    hands[:, THUMB[1:]] = _reach(hands[:, THUMB[0]], tips, (1 + length[:, 0]) / 2, random)
    return hands


def _finger_directions(pose: Pose, count: int, random: Generator) -> Joints:
    """Which way each bone of each finger points: (hand, finger, bone, axis)."""
    least, most = np.moveaxis(np.array(pose.curls), -1, 0)
    # Fingers share tendons, so they mostly bend alike.
    shares = 0.75 * random.random((count, 1, 3)) + 0.25 * random.random((count, 4, 3))
    bends = least + (most - least) * shares + random.normal(0, 2, shares.shape)
    # The more that a hand closes, the more its little-finger side may lead or lag.
    bends[..., 0] *= 1 + random.normal(0, 0.09, (count, 1)) * np.arange(4)
    pitch = np.radians(bends.cumsum(axis=2))

    narrowest, widest = np.transpose(pose.gaps)
    gaps = random.uniform(narrowest, widest, (count, 3))
    fan = np.pad(gaps, ((0, 0), (1, 0))).cumsum(axis=1)
    fan += random.normal(0, 5, (count, 1)) - fan[:, 1:3].mean(axis=1, keepdims=True)
    yaw = np.radians(fan[..., None] + random.normal(0, 1.5, pitch.shape))
    # Closing fingers converge on the base of the thumb.
    drift = np.array([0.12, 0, -0.1, -0.22])[:, None] * np.sin(pitch / 2) ** 2
    drift = drift * random.uniform(0, 2, (count, 1, 1)) + np.sin(yaw) * np.cos(pitch)
    return unit(np.stack([drift, np.cos(yaw) * np.cos(pitch), np.sin(pitch)], axis=-1))


def _reach(base: Joints, tip: Joints, size: Joints, random: Generator) -> Joints:
    """The thumb's three joints, bowed outwards just enough for it to end at `tip`."""
    first, middle, last = _THUMB_BONES
    distance = np.linalg.norm(tip - base, axis=1) / size[:, 0]
    bend = np.arccos(np.clip((distance - middle) / (first + last), 0.3, 1))
    turns = (bend + random.normal(0, 0.12, len(base)))[:, None, None] * np.array([[1], [0], [-1]])
    along = unit(tip - base)
    away = random.normal((-1, 0, 0.1), 0.4, base.shape)
    outwards = unit(away - along * (away * along).sum(axis=1, keepdims=True))
    steps = np.cos(turns) * along[:, None] + np.sin(turns) * outwards[:, None]
    return np.asarray(base[:, None] + (steps * _THUMB_BONES[:, None]).cumsum(1) * size[..., None])
