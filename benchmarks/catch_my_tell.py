"""Catch my tell from end to end, on video made of real faces and photos of hands.

python -m benchmarks.catch_my_tell [GAMES]

It reads GAMELAB_TEST_DATA. Each game is a minute of video, and takes about as long to watch.
"""

import os
import sys
from functools import cache
from itertools import cycle, islice, product
from pathlib import Path
from random import Random
from unittest import mock

import numpy as np

from gamelab.rps import THREE
from gamelab.rps.match.phases import COUNTED
from gamelab.rps.match.watcher import Watcher
from gamelab.rps.players.challenge import TO_GUESS, TO_SHOW
from gamelab.rps.players.profile import Profile
from gamelab.rps.players.versus import Versus
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.opencv import cv2
from gamelab.vision.tracking.tracker import Tracker
from tests.rps import clips

SHARED = Path(os.environ["GAMELAB_TEST_DATA"])
RATE, READING_SECONDS, PAUSE_SECONDS, HOLD_SECONDS = 15, 5, 0.6, 0.6
WALL = np.full((480, 640, 3), (150, 140, 130), np.uint8)
# Model-labelled runs of frames. Both people blink and fidget in all of them, and one talks.
FACES = {
    "liveportrait_d9_face": {None: (54, 290), "smile": (312, 362), "brow": (455, 484)},
    "liveportrait_d13_face": {None: (285, 312), "smile": (195, 255), "brow": (120, 150)},
}


@cache
def face_frames(person):
    frames, _ = clips.read_frames(SHARED / "hands/video" / f"{person}.mp4")
    height = min(480, frames[0].shape[0] * 320 // frames[0].shape[1])
    return [cv2.resize(frame, (320, height)) for frame in frames]


@cache
def hand_frames(move, number):

    with mock.patch.object(clips, "room", return_value=[WALL] * 40):
        clip = clips.made(SHARED, "drgfreeman", [move], number, hold=HOLD_SECONDS, rate=RATE)
    return [clip.frames[0]] * round(PAUSE_SECONDS * RATE) + clip.frames


def face_doing(person, signal, luck):
    """An endless run of frames, to and fro from a random place."""
    frames = face_frames(person)[slice(*FACES[person][signal], 30 // RATE)]
    return islice(cycle(frames + frames[::-1]), luck.randrange(len(frames)), None)


def video(person, signal, signalled, luck):
    """A player who reads the rules, throws at random, and signals before each `signalled` move."""
    for face in islice(face_doing(person, None, luck), READING_SECONDS * RATE):
        yield beside(face, WALL)
    while True:
        move = luck.choice(THREE)
        hands = hand_frames(move, luck.randrange(2))
        before = face_doing(person, signal if move == signalled else None, luck)
        after = face_doing(person, None, luck)
        for number, hand in enumerate(hands):
            face = next(before if number < len(hands) - HOLD_SECONDS * RATE else after)
            yield beside(face, hand)


def beside(face, scene):
    image = scene.copy()
    image[: len(face), :320] = face
    return image


def play(images):
    """The challenge as it stood at its first guess and at its end, and the seconds to the first."""
    now, first, watcher = 0.0, None, Watcher()
    versus = Versus(Profile(), lambda: now)
    versus.begin_challenge()
    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        for number, image in enumerate(islice(images, 120 * RATE)):
            now = number / RATE
            watcher.is_counting = versus.match.phase in COUNTED
            sight = watcher.look(Frame(image, now), tracker)
            versus.match.see(now, sight.found[0], sight.face)
            if first is None and versus.challenge.has_guessed:
                first = versus.challenge.guess, now
            if versus.challenge.has_shown:
                return *first, versus.challenge
    raise SystemExit(f"Fewer than {TO_GUESS + TO_SHOW} rounds were read in two minutes.")


if __name__ == "__main__":
    games = zip(cycle(THREE), cycle(product(FACES, ("smile", "brow"))))
    count = int(sys.argv[1]) if sys.argv[1:] else 4
    for seed, (move, (person, signal)) in enumerate(islice(games, count)):
        guess, seconds, challenge = play(video(person, signal, move, Random(seed)))
        is_right = guess is not None and (guess.split.sign, guess.move) == (signal, move)
        verdict = "right" if is_right else "WRONG"
        print(f"{person}, {signal} before {move}: {verdict} at {seconds:.0f} s")
        print(f"  {guess and guess.giveaway.text}")
        print(f"  {challenge.progress}. {challenge.showing}", flush=True)
