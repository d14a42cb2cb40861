"""How well throws, blinks and open mouths are read. Needs GAMELAB_TEST_DATA; takes minutes."""

import csv
import json
import subprocess
import sys
from collections import defaultdict
from itertools import groupby
from operator import itemgetter
from statistics import fmean

import numpy as np

from benchmarks import hand_photos
from benchmarks.hand_photos import HANDS
from gamelab.rps.match.gestures import read_throw, unless_cut_off
from gamelab.vision.tracking.hands import Hand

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


def report(measure, result):
    print(f"{measure:<50}{result}", flush=True)


def share(hits):
    return f"{fmean(hits):.1%} of {len(hits)}"


def gesture(hand):
    return read_throw(hand).move or "none"


def photos(title, each):
    """Of the throws, the shares read right and as another move. The rest are void."""
    groups = defaultdict(list)
    for photo in each:
        read = unless_cut_off(read_throw(photo.hand), photo.hand, photo.image).move or "none"
        if photo.label in THROWS:
            for name in (title, f"  {photo.group}"):
                groups[name].append((read == photo.label, read not in (photo.label, "none")))
        elif photo.label == "none":
            groups["Other shapes, taken for no throw"].append((read == "none", read != "none"))
    for name, results in groups.items():
        right, wrong = zip(*results, strict=True)
        report(name, f"{share(right)}, {fmean(wrong):.1%} as a wrong move")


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
    table()
    videos()
    photos("Photos as taken", hand_photos.as_taken())
    photos("Photos made harder", hand_photos.made_harder())
