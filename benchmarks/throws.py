"""How well and how soon the referee reads each way of playing, and what a frame costs.

Needs GAMELAB_TEST_DATA. Name parts to run only those: real, varied, held, styles, people, pairs,
made, still, cost.
"""

import os
import sys
import time
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from statistics import mean, median

from gamelab.rps.match.cnn_reader import Reader
from gamelab.rps.referee import referee
from gamelab.rps.rules import FIVE, THREE
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import Input
from gamelab.vision.tracking.tracker import Tracker
from tests.rps import clips

SHARED = Path(os.environ["GAMELAB_TEST_DATA"])
HELD_PHOTOS = {"hagrid": 7, "drgfreeman": 2, "teunrensing": 1}
"""How many photos of each move."""
FIVE_MOVES = {"moves": FIVE, "read": Reader(shipped_model(Input.LANDMARKS)).read}


def calls(clip, **options):
    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        return clips.calls(clip, tracker, **options)


def score(title, named_clips, **options):
    counts, waits, margins = Counter(), [], []
    for name, clip in named_clips:
        said = calls(clip, **options)
        counted = [call for call in said if call.throws]
        thrown = [move for call in counted for move in call.throws]
        verdict = "right" if thrown == clip.throws else "wrong" if thrown else "void"
        counts[verdict] += 1
        if verdict == "right":
            waits.append(counted[0].time - clip.lands)
            margins.append(clip.forms - counted[0].sealed)
        else:
            print(f"    {name}: {[call.throws or call.why_void for call in said]}")
    timing = f"{median(waits):.2f} s after landing, at most {max(waits):.2f}" if waits else ""
    least = min(margins, default=0)  # A held shape is there before the seal.
    sealed = f"; sealed at least {least:.2f} s before it formed" if least > 0 else ""
    print(
        f"{title:<34}{counts['right']:>3} right{counts['void']:>3} void{counts['wrong']:>3} wrong  "
        f"{timing}{sealed}",
        flush=True,
    )


def real():
    score("Real, as filmed", ((x, clips.real(SHARED, x)) for x in clips.REAL))


def held():
    """Photos from the sources that nothing shipped was trained on, evenly spread over each."""

    def each():
        for (source, count), move in product(HELD_PHOTOS.items(), THREE):
            total = len(list((SHARED / "hands/photos" / source / move).iterdir()))
            for number in range(count):
                index = total * (2 * number + 1) // (2 * count)
                clip = clips.held(clips.photo(SHARED, source, move, index))
                yield f"{source} {move} {index}", clip._replace(throws=[move])

    score("Photos raised and held for 5 s", each())


def tell(title, clip, **options):
    said = [f"{x.time:.1f} {'/'.join(x.throws) or x.why_void}" for x in calls(clip, **options)]
    print(f"{title}: {', '.join(said) or 'nothing'}", flush=True)


def styles():
    tell("Rock, paper, scissors, held", clips.style(SHARED, "hold_then_one_stroke", 0, 13))
    tell("Rock, Spock, paper, held", clips.style(SHARED, "handpose_rock_spock_paper"), **FIVE_MOVES)
    for name in ("made_small_pump", "made_late_open", "made_nodding"):
        tell(name, clips.style(SHARED, name))


def people():
    tell(
        "One stroke, and a handshake", clips.style(SHARED, "hold_then_one_stroke", 11.5), players=2
    )
    tell("Two of three, from above", clips.two_of_three(SHARED), players=2)
    tell("One is 0.33 s late", clips.style(SHARED, "made_late_second_player"), players=2)


def varied():
    bystander = clips.photo(SHARED, "hagrid", "scissors", 1)
    variations = {
        "mirrored": clips.mirrored,
        "15 frames a second": clips.halved,
        "the other 15": lambda clip: clips.halved(clip, 1),
        "10 frames a second": lambda clip: clip._replace(frames=clip.frames[::3], rate=10),
        "tilted by 25°": clips.tilted,
        "dim and grainy": clips.dim,
        "a fourth beat": clips.with_a_fourth_beat,
        "a second hand": lambda clip: clips.with_a_bystander(clip, bystander),
        "a bouncing ball": clips.with_a_bouncing_ball,
        "mirrored, dim and 15": lambda clip: clips.halved(clips.dim(clips.mirrored(clip))),
    }
    for title, vary in variations.items():
        score(f"Real, {title}", ((x, vary(clips.real(SHARED, x))) for x in clips.REAL))
    score("Real, by the CNN", ((x, clips.real(SHARED, x)) for x in clips.REAL), **FIVE_MOVES)


def pairs():
    def side_by_side(delay, step=1):
        for left, right in list(combinations(clips.REAL, 2))[::step]:
            pair = clips.real(SHARED, left), clips.mirrored(clips.real(SHARED, right))
            yield f"{left} {right}", clips.side_by_side(*pair, delay)

    score("Real, two side by side", side_by_side(0), players=2)
    for title, delay, players in (
        ("One is 0.35 s late", 0.35, 2),
        ("One is 0.7 s late", 0.7, 2),
        ("Two pump in a game for one", 0, 1),
    ):
        said = [calls(clip, players=players) for _, clip in side_by_side(delay, 2)]
        counted = sum(any(call.throws for call in each) for each in said)
        reasons = Counter(call.why_void for each in said for call in each if call.why_void)
        print(f"{title}: {counted} of {len(said)} counted. {dict(reasons)}", flush=True)


def made():
    styles = ({}, {"beats": 4, "period": 0.36, "reach": 0.15}, {"period": 0.75, "rate": 15})

    def each(source, throws):
        for throw, (number, style) in product(throws, enumerate(styles)):
            yield f"{throw} {style}", clips.made(SHARED, source, [throw], number, **style)

    score("Made, facing the camera", each("drgfreeman", ("rock", "paper", "scissors")))
    score("Made, lizard and Spock", each("teunrensing", ("lizard", "spock")), **FIVE_MOVES)
    throws = ["paper", "rock", "rock", "scissors", "paper", "scissors", "rock", "paper"]
    running = clips.made(SHARED, "drgfreeman", throws, 3, period=0.45, hold=0.6)
    score("Made, eight rounds in 20 s", [("", running)])


def still():
    said, seconds = [], 0
    paths = (*SHARED.glob("hands/video/*"), *SHARED.glob("hands/not_playing/*"))
    for path in sorted(path for path in paths if not path.name.startswith("handpose")):
        frames, rate = clips.read_frames(path)
        seconds += len(frames) / rate
        said += calls(clips.Clip(frames, [], 0, 0, 0, rate))
    thrown = sum(bool(call.throws) for call in said)
    print(f"Nobody plays, {seconds:.0f} s: {thrown} throws, {len(said) - thrown} void rounds")


def cost():
    """CPU time for each frame from the start of a round to its result."""
    pumps = [clips.real(SHARED, name) for name in clips.REAL]
    shapes = [clips.held(clips.photo(SHARED, "hagrid", move, 1), rate=30) for move in THREE]
    shapes.append(clips.style(SHARED, "handpose_rock_spock_paper", 3.2, 7.4))
    together = [clips.two_of_three(SHARED, at - 1.7, at + 1) for at in (2.1, 5.4, 8.5)]
    strokes = [
        clips.style(SHARED, "hold_then_one_stroke", at - 1, at + 1) for at in (14.6, 16.6, 18.8)
    ]
    for title, some, players in (
        ("Pumped", pumps, 1),
        ("Held", [clip._replace(first_beat=clip.lands) for clip in shapes], 1),
        ("Two who pump", [clip._replace(first_beat=0.3) for clip in together], 2),
        ("Two on one stroke", [clip._replace(first_beat=0.3) for clip in strokes], 2),
    ):
        costs = [1000 * mean(frame_costs(clip, players)) for clip in some]
        each = ", ".join(f"{x:.0f}" for x in costs)
        print(f"{title}: {mean(costs):.1f} ms of CPU a 640×480 frame ({each})", flush=True)


def frame_costs(clip, players):
    spent = []

    def frames():
        for number, image in enumerate(clip.frames):
            frame = Frame(cv2.resize(image, (640, 480)), number / clip.rate)
            start = time.process_time()
            yield frame
            if frame.time >= clip.first_beat:
                spent.append(time.process_time() - start)

    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        next(referee(frames(), tracker, players), None)
    return spent


if __name__ == "__main__":
    for part in (real, varied, held, styles, people, pairs, made, still, cost):
        if part.__name__ in sys.argv[1:] or len(sys.argv) == 1:
            part()
