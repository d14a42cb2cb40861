"""Clips of throws: the real ones, their variations, and ones made from photos."""

import csv
from contextlib import closing
from functools import cache
from itertools import count, takewhile
from typing import NamedTuple

import numpy as np

from gamelab.rps.referee import referee
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.camera.sources import Video
from gamelab.vision.opencv import cv2, shrink
from gamelab.vision.tracking.landmarkers import LONGEST_SIDE

REAL = ("0026", "0027", "0043", "0112", "0206")
RAISED = 0.5
"""When the hand in a `held` clip is up."""


class Clip(NamedTuple):
    frames: list
    throws: list
    second_beat: float
    forms: float
    lands: float
    """Those three are in seconds."""
    rate: float = 30
    first_beat: float = 0


def read_frames(path):
    with closing(Video(path)) as video:
        return list(takewhile(lambda x: x is not None, (video.read() for _ in count()))), video.rate


@cache
def real(shared, name):
    folder = shared / "hands/throws"
    rows = csv.DictReader((folder / "throws.csv").read_text("utf-8").splitlines())
    (row,) = (row for row in rows if row["file"] == f"{name}.mp4")
    first, second = row["pumps"].split()
    times = (int(x) / 30 for x in (second, row["forms"], row["lands"]))
    frames, _ = read_frames(folder / row["file"])
    return Clip(frames, [row["throw"]], *times, first_beat=int(first) / 30)


def mirrored(clip):
    return clip._replace(frames=[np.ascontiguousarray(x[:, ::-1]) for x in clip.frames])


def halved(clip, first=0):
    """At 15 frames a second."""
    return later(clip, -first / 30)._replace(frames=clip.frames[first::2], rate=15)


def tilted(clip, degrees=25):
    """Which also takes the top of some strokes out of the picture."""
    size = clip.frames[0].shape[1::-1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), degrees, 1)
    edge = cv2.BORDER_REPLICATE
    return clip._replace(
        frames=[cv2.warpAffine(x, turn, size, borderMode=edge) for x in clip.frames]
    )


def dim(clip, light=0.25, grain=3):
    noise = np.random.default_rng(0).normal(0, grain, (7, *clip.frames[0].shape)).astype("f4")
    frames = [
        (x * np.float32(light) + noise[n % 7]).clip(0, 255) for n, x in enumerate(clip.frames)
    ]
    return clip._replace(frames=[x.astype("u1") for x in frames])


def later(clip, seconds):
    return clip._replace(forms=clip.forms + seconds, lands=clip.lands + seconds,
                         second_beat=clip.second_beat + seconds)  # fmt: skip


def with_a_fourth_beat(clip):
    first_beat, second = round(clip.first_beat * 30), round(clip.second_beat * 30)
    frames = clip.frames[:second] + clip.frames[first_beat:]
    delayed = later(clip, (second - first_beat) / 30)
    return delayed._replace(frames=frames, second_beat=clip.second_beat)


def with_a_bystander(clip, other, side="left"):
    """A hand held up beside the picture, swaying a little."""
    height = clip.frames[0].shape[0]
    other = cv2.resize(other, (other.shape[1] * height // other.shape[0], height))
    swaying = (_slid(other, 3 * np.sin(n / 5), 4 * np.sin(n / 7)) for n in range(len(clip.frames)))
    pairs = zip(swaying, clip.frames, strict=True)
    return clip._replace(frames=[np.hstack(x if side == "left" else x[::-1]) for x in pairs])


def with_a_bouncing_ball(clip, seconds_before=2.5):
    """Something beats time at the picture's edge from the start, and never stops."""
    waiting, frames = [clip.frames[0]] * round(seconds_before * clip.rate), []
    for number, frame in enumerate(waiting + clip.frames):
        height, width = frame.shape[:2]
        place = width - 30, round(height * (0.6 + 0.1 * np.cos(12 * number / clip.rate)))
        frames.append(cv2.circle(frame.copy(), place, height // 14, (30, 30, 220), -1))
    return later(clip, seconds_before)._replace(frames=frames)


def side_by_side(left, right, delay=0.0):
    """Two clips whose throws land together, or the right one `delay` seconds later."""
    lands = max(left.lands, right.lands)
    halves = []
    for clip, extra in ((left, 0), (right, delay)):
        wait = round((lands + extra - clip.lands) * 30)
        halves.append([clip.frames[0]] * wait + clip.frames + [clip.frames[-1]] * 90)
    length = round((lands + delay + 1.8) * 30)
    frames = [np.hstack(pair) for pair in zip(*(x[:length] for x in halves), strict=True)]
    return later(left, lands - left.lands)._replace(
        frames=frames, throws=left.throws + right.throws
    )


def one_after_another(*clips):
    """Each fades in from the last, so that the cut is not a leap."""
    size, frames = clips[0].frames[0].shape[1::-1], []
    for clip in clips:
        own = [cv2.resize(frame, size) for frame in clip.frames]
        if frames:
            fading = np.linspace(0, 1, 10)
            frames += [cv2.addWeighted(frames[-1], 1 - x, own[0], x, 0) for x in fading]
        frames += own
    return clips[0]._replace(frames=frames, throws=[x for clip in clips for x in clip.throws])


def photo(shared, source, gesture, number=0):
    return cv2.imread(str(sorted((shared / "hands/photos" / source / gesture).iterdir())[number]))


@cache
def room(shared):
    """Someone who stands facing the camera, and smiles."""
    frames, _ = read_frames(shared / "hands/video/intel_face_nohand.mp4")
    width = frames[0].shape[0] * 4 // 3
    left = (frames[0].shape[1] - width) // 2
    return [cv2.resize(frame[:, left : left + width], (640, 480)) for frame in frames[:40]]


def made(shared, source, throws, number=0, beats=3, period=0.5, reach=0.25, hold=0.7, rate=30):
    """A player facing the camera: a photo of a fist pumps, blurred, and photos of throws land."""
    hands = {x: _cut_out(photo(shared, source, x, number)) for x in {"rock", *throws}}
    wait, behind = 0.5, room(shared)
    lands = wait + beats * period
    length = lands + hold

    def shot(time):
        throw, time = throws[min(int(time / length), len(throws) - 1)], time % length
        phase = min(max(time - wait, 0), lands - wait) / period
        top = 270 - 480 * reach * (1 - np.cos(2 * np.pi * phase)) / 2
        move = np.array([[1, 0, 330], [0, 1, top]])
        return cv2.warpAffine(hands[throw if time > lands - 0.12 else "rock"], move, (640, 480))

    frames = []
    for time in np.arange(0.01, length * len(throws) - 0.01, 1 / rate):
        hand = cv2.addWeighted(shot(time - 1 / 240), 0.5, shot(time + 1 / 240), 0.5, 0)
        frames.append(_over(behind[abs(int(time * 12) % 78 - 39)], hand))
    return Clip(frames, list(throws), wait + 2 * period, lands - 0.12, lands, rate)


def fist_by_a_face(shared, place, number=0, seconds=3.5, rate=15):
    """A talking face, and an upright fist that keeps still with its corner at `place`."""
    fist = np.rot90(_cut_out(photo(shared, "drgfreeman", "rock", number)), -1).copy()
    hand = cv2.warpAffine(fist, np.array([[1.0, 0, place[0]], [0, 1, place[1]]]), (640, 480))
    video, filmed = read_frames(shared / "hands/video/liveportrait_d9_face.mp4")
    times = np.arange(0, seconds, 1 / rate)
    faces = [cv2.resize(video[round(time * filmed)], (300, 300)) for time in times]
    frames = [cv2.copyMakeBorder(x, 0, 180, 170, 170, cv2.BORDER_REPLICATE) for x in faces]
    return Clip([_over(frame, hand) for frame in frames], [], 0, 0, 0, rate)


def _over(back, hand):
    clear = cv2.cvtColor(255 - hand[..., 3], cv2.COLOR_GRAY2BGR)
    shown = cv2.cvtColor(hand, cv2.COLOR_BGRA2BGR)
    return cv2.add(cv2.multiply(back, clear, scale=1 / 255), shown)


def _cut_out(picture):
    """With an alpha channel, already multiplied in. Only a green background can be removed."""
    picture = cv2.resize(picture, (picture.shape[1] * 190 // picture.shape[0], 190))
    _, green, red = cv2.split(picture.astype("f4"))
    alpha = np.clip((red - green + 25) / 20, 0, 1)
    if np.median(green - red) < 25:
        alpha = np.pad(np.ones_like(alpha)[8:-8, 8:-8], 8, "linear_ramp")
    return np.dstack([picture * alpha[..., None], 255 * alpha]).astype("u1")


def calls(clip, tracker, **options):
    """What the referee says of a clip."""
    frames = (Frame(shrink(x, LONGEST_SIDE), n / clip.rate) for n, x in enumerate(clip.frames))
    return list(referee(frames, tracker, **options))


def _slid(photo, right, down):
    move = np.array([[1, 0, right], [0, 1, down]])
    return cv2.warpAffine(photo, move, photo.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def held(picture, seconds=5.0, rate=15):
    """A photo that rises into an empty picture, sways there as a held hand does, and is lowered."""
    height, width = picture.shape[:2]
    scale = min(640 / width, 480 / height)
    picture = cv2.resize(picture, None, fx=scale, fy=scale)
    left, top = (640 - picture.shape[1]) / 2, 480 - picture.shape[0]
    wall = np.median(picture[:8], axis=(0, 1)).tolist()
    frames = []
    for time in np.arange(0, RAISED + seconds + 1, 1 / rate):
        up = np.interp(time, np.array([-0.3, 0, seconds, seconds + 0.3]) + RAISED, (0, 1, 1, 0))
        sway = 4 * np.sin(2.1 * time), 5 + 5 * np.sin(2.9 * time)
        move = np.array([[1, 0, left + sway[0]], [0, 1, top + sway[1] + 480 * (1 - up) ** 2]])
        frames.append(cv2.warpAffine(picture, move, (640, 480), borderValue=wall))
    return Clip(frames, [], 0, RAISED, RAISED, rate)


def style(shared, name, start=0.0, end=60.0):
    """Part of a video of another way to play, or of not playing."""
    frames, rate = read_frames(next(shared.glob(f"hands/*/{name}.mp4")))
    return Clip(frames[round(start * rate) : round(end * rate)], [], 0, 0, 0, rate)


def two_of_three(shared, start=0.0, end=60.0):
    """Three people who pump, with the one at the bottom covered by the grass behind them."""
    grass, clip = (
        style(shared, "three_from_above").frames[10],
        style(shared, "three_from_above", start, end),
    )
    for frame in clip.frames:
        frame[175:, 150:400] = grass[175:, 150:400]
    return clip
