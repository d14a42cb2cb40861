"""How well the shipped RPSLS models read hands that they were not trained on."""

import csv
from collections import Counter
from contextlib import suppress

import numpy as np

from benchmarks.hand_photos import HANDS, as_taken, made_harder
from gamelab.errors import BadInput
from gamelab.rps.match.cnn_reader import SURE
from gamelab.stats import rate_interval
from gamelab.terminal import print_table
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.inputs.needle import draw_hand
from gamelab.vision.inputs.skin_mask import Skin, learn_hand, skin_mask
from gamelab.vision.pictures import LABELS, Input

DRAWINGS, MASKS = shipped_model(Input.LANDMARKS), shipped_model(Input.MASK)

right, tried = Counter(), Counter()


def count(measure, hit):
    right[measure] += hit
    tried[measure] += 1


def read_mask(image, skin):
    picture = skin_mask(image, skin)
    return None if picture is None else MASKS.classify(picture).label


def read_drawing(hand):
    return hand and DRAWINGS.classify(draw_hand(hand.points))


def read_photos():
    for source, label, image, hand in as_taken():
        verdict = read_drawing(hand)
        hit = bool(verdict and verdict.label == label)  # No hand is wrong, even for `none`.
        for measure in ("all", f"source: {source}", f"label: {label}"):
            count(measure, hit)
        count("hand found", hand is not None)
        if verdict:
            count("sure enough to play", verdict.confidence >= SURE)
            if verdict.confidence >= SURE:
                count("right when sure", hit)
        calibrated = None
        with suppress(BadInput):
            if hand:
                skin, region = learn_hand(image, hand)
                calibrated = read_mask(region.cut(image), skin)
        count(f"mask, usual colours: {source}", read_mask(image, Skin()) == label)
        count(f"mask, calibrated: {source}", calibrated == label)
    for _, label, _, hand in made_harder():
        verdict = read_drawing(hand)
        count("made harder", bool(verdict and verdict.label == label))


def read_other_trackers_landmarks():
    """OpenPose's points have no depth, so only flat gestures can be judged on them."""
    with (HANDS / "landmarks" / "findelair_openpose_2d.csv").open() as file:
        for label, _, _, *flat in csv.reader(file):
            if label in ("paper", "spock"):
                points = np.pad(np.array(flat, float).reshape(21, 2), ((0, 0), (0, 1)))
                verdict = DRAWINGS.classify(draw_hand(points))
                count(f"OpenPose points: {label}", verdict.label == label)


def line(measure):
    rate = rate_interval(right[measure], tried[measure])
    interval = f"{rate.low:.1%} to {rate.high:.1%}"
    return measure, f"{right[measure]}/{tried[measure]}", f"{rate.value:.1%}", interval


if __name__ == "__main__":
    read_photos()
    read_other_trackers_landmarks()
    first = ["all", *(f"label: {label}" for label in LABELS)]
    order = first + sorted(set(tried) - set(first), key=str.lower)
    print_table(("Measure", "Right", "Result", "95% interval"), map(line, order))
