"""How well throws, blinks and open mouths are read. Needs GAMELAB_TEST_DATA; takes minutes."""

import csv
import json
import os
import subprocess
import sys
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean

import numpy as np

from gamelab.rps.match.gestures import read_throw
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import cv2, shrink
from gamelab.vision.tracking.finder import HandFinder
from gamelab.vision.tracking.hands import Hand

HANDS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands"
THROWS = ("rock", "paper", "scissors")
EVENTS = {
    ("liveportrait_d9_face", "eyes", "closed"): (
        15, 43, 142, 194, 296, 308, 368, 387, 427, 449, 489, 500, 532, 562,
    ),
    ("liveportrait_d13_face", "eyes", "closed"): (44, 80, 102, 315),
    ("liveportrait_d9_face", "mouth", "open"): (70,),
    ("liveportrait_d13_face", "mouth", "open"): (107, 129, 177, 202),
}  # fmt: skip
CLIP = {"rock": range(72, 211), "paper": range(362, 436)}

luck = np.random.default_rng(7)
SPOILERS = {
    "as taken": lambda x: x,
    "dim and grainy": lambda x: 90 * (x / 255) ** 1.6 + luck.normal(0, 4, x.shape),
    "washed out": lambda x: 1.5 * x + 40,
    "orange light": lambda x: x * (0.45, 0.8, 1.15),
    "small and blurred": lambda x: cv2.blur(shrink(x, 200), (1, 7)),
    "mirrored, on its side": lambda x: x.transpose(1, 0, 2),
}


def report(measure, result):
    print(f"{measure:<50}{result:>20}", flush=True)


def share(hits):
    return f"{fmean(hits):.1%} of {len(hits)}"


def gesture(hand):
    return read_throw(hand).move or "none"


def photos(finder, files):
    hits = defaultdict(list)
    for path in files:
        source, label = path.parts[-3:-1]
        kind = "throws" if label in THROWS else "none"
        hits[kind, source].append(gesture(finder.find(read_image(path))) == label)
    for kind in ("throws", "none"):
        sources = {source: each for (k, source), each in hits.items() if k == kind}
        report(f"Photos, {kind}", share([x for each in sources.values() for x in each]))
        for source, each in sources.items():
            report(f"  {source}", share(each))


def spoilt_photos(finder, files):
    """Every fourth throw from the sources that look like a webcam's picture."""
    rooms = ("hagrid", "handpose", "parikshit", "subhih")
    sample = [x for x in files if x.parts[-3] in rooms and x.parent.name in THROWS][::4]
    for name, spoil in SPOILERS.items():
        hits = []
        for path in sample:
            image = np.ascontiguousarray(spoil(read_image(path)).clip(0, 255), np.uint8)
            hits.append(gesture(finder.find(image)) == path.parent.name)
        report(f"Webcam-like throws, {name}", share(hits))


def table():
    """Landmarks from another tracker, with no depth: a check of the geometry alone."""
    hits = defaultdict(list)
    with (HANDS / "landmarks/findelair_openpose_2d.csv").open(encoding="utf-8") as file:
        for label, _, _, *numbers in list(csv.reader(file))[1:]:
            if label in (*THROWS, "none"):
                points = np.pad(np.array(numbers, np.float32).reshape(21, 2), ((0, 0), (0, 1)))
                hits[label].append(gesture(Hand(points)) == label)
    for label, each in hits.items():
        report(f"Flat OpenPose landmarks, {label}", share(each))


def watch(clip):
    command = [sys.executable, "-m", "gamelab", "rps", "tells", "--json"]
    lines = subprocess.check_output([*command, HANDS / f"video/{clip}.mp4"]).splitlines()
    return [json.loads(line) for line in lines]


def videos():
    faces = {clip: watch(clip) for clip in dict.fromkeys(clip for clip, _, _ in EVENTS)}
    for (clip, sign, state), listed in EVENTS.items():
        runs = groupby(faces[clip], itemgetter(sign))
        seen = [{frame["frame"] for frame in run} for value, run in runs if value == state]
        found = sum(any(number in run for run in seen) for number in listed)
        others = sum(run.isdisjoint(listed) for run in seen)
        report(f"{clip}, {sign} {state}", f"{found} of {len(listed)}, {others} more")
    ghosts = [frame["hand"] is not None for frames in faces.values() for frame in frames]
    report("Frames of a face alone where a hand is seen", share(ghosts))
    frames = watch("handpose_rock_spock_paper")
    for label, span in CLIP.items():
        report(f"Video frames of {label}", share([frames[n]["gesture"] == label for n in span]))


if __name__ == "__main__":
    report("Measure", "Result")
    labelled = [x for x in find_images([HANDS / "photos"]) if x.parent.name in (*THROWS, "none")]
    table()
    videos()
    with HandFinder() as hand_finder:
        spoilt_photos(hand_finder, labelled)
        photos(hand_finder, labelled)
