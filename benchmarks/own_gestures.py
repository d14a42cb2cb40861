"""Teach gestures from 15 photos each with `rpsls train --own`, and read other people's hands.

Name tasks to run only those. With --time, a task is only trained, and nothing is read.
"""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from gamelab.terminal import print_table

HANDS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands"
EACH = 15
SIGNS = {
    "one": "digit 1",
    "peace": "digit 2",
    "palm": "digit 5",
    "three": "digit 6",
    "ok": "digit 9",
}
HAGRID = ("like", "dislike", "call", "horns", "ok", "one", "three", "peace")


def tasks():
    """For each task and gesture, the photos to teach with and those to read."""
    photos = defaultdict(list)
    with (HANDS / "manifest.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            photos[row["source"], row["note"]].append(HANDS / row["file"])
    return {
        "other-camera": {
            name: (photos["ardamavi", sign][:EACH], photos["hagrid", name])
            for name, sign in SIGNS.items()
        },
        "eight": {
            name: (photos["hagrid", name][:EACH], photos["hagrid", name][EACH:]) for name in HAGRID
        },
    }


def gamelab(*arguments):
    command = [sys.executable, "-m", "gamelab", "rpsls", *map(str, arguments), "--json"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return [json.loads(line) for line in printed.splitlines()]


def measure(gestures, folder, reads):
    for name, (taught, _) in gestures.items():
        (folder / "set" / name).mkdir(parents=True)
        for photo in taught:
            shutil.copy(photo, folder / "set" / name)
    start = time.perf_counter()
    gamelab("train", folder / "set", "--own", "--out", folder / "own.npz")
    took = f"{time.perf_counter() - start:.1f} s"
    if not reads:
        return took, ""
    truth = {str(photo): name for name, (_, others) in gestures.items() for photo in others}
    read = gamelab("classify", *truth, "--model", folder / "own.npz")
    right = sum(line["gesture"] == truth[line["path"]] for line in read)
    return took, f"{right} of {len(read)} ({right / len(read):.1%})"


if __name__ == "__main__":
    chosen, rows = [each for each in sys.argv[1:] if each != "--time"], []
    for task, gestures in tasks().items():
        if task in chosen or not chosen:
            with tempfile.TemporaryDirectory() as folder:
                figures = measure(gestures, Path(folder), reads="--time" not in sys.argv)
            rows.append((task, str(len(gestures)), *figures))
    print_table(("Task", "Gestures", "Training", "Other people's hands read right"), rows)
