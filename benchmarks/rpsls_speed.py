"""What the RPSLS network costs: to train, to fine-tune, and to read one hand."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import psutil

from gamelab.terminal import print_table
from gamelab.vision.cnn.model_files import shipped_model
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.synthetic.render import tracked_hands
from gamelab.vision.inputs.landmarks import draw_hands
from gamelab.vision.pictures import GESTURES, Input
from gamelab.vision.samples.files import write_samples
from gamelab.vision.steps import finish

MASKS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands" / "masks" / "bahadur"


def train(home, *arguments):
    """Run the real command, as on its first use. Returns its report, seconds and peak MB."""
    cache = tempfile.mkdtemp(dir=home)
    settings = {**os.environ, "GAMELAB_HOME": str(home), "NUMBA_CACHE_DIR": str(cache)}
    command = [sys.executable, "-m", "gamelab", "rpsls", "train", *map(str, arguments), "--json"]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, env=settings, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        return json.load(process.stdout), time.perf_counter() - start, peak / 1e6


def milliseconds_a_hand():
    model, times = shipped_model(Input.LANDMARKS), []
    for hand in tracked_hands("none", 1000, np.random.default_rng(0)):
        start = time.perf_counter()
        model.classify(draw_hands(hand[None])[0])
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main(home):
    report, seconds, megabytes = train(home, MASKS)
    own = practice(Input.LANDMARKS, 100, np.random.default_rng(0), GESTURES)
    finish(write_samples(own, home / "own"))
    tuning = train(home, home / "own", "--fine-tune")[1]
    print_table(
        ("Measure", "Result"),
        [
            (
                "Training on 6,600 masks: training accuracy",
                f"{report['train_accuracy']:.1%}",
            ),
            ("  validation accuracy", f"{report['validation_accuracy']:.1%}"),
            ("  time, compiling included", f"{seconds:.1f} s"),
            ("  peak memory", f"{megabytes:.0f} MB"),
            ("Fine-tuning on 500 samples, compiling included", f"{tuning:.1f} s"),
            ("Drawing and classifying one hand, median", f"{milliseconds_a_hand():.2f} ms"),
        ],
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
