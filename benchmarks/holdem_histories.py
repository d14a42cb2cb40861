"""The time and memory that `gamelab holdem history` takes for 10,000 hands, start to finish."""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.played_hands import RandomHand
from gamelab.holdem import calculate
from gamelab.terminal import print_table

HANDS, DIFFERENT = 10_000, 2_000
"""The engine remembers no answer, so a hand costs as much when it comes again."""


def measure(name, shoving, folder):
    rng, path = random.Random(1), Path(folder, "hands.txt")
    texts = [RandomHand(rng, number, shoving).text for number in range(DIFFERENT)]
    path.write_text("\n\n".join(texts * (HANDS // DIFFERENT)), encoding="utf-8")
    command = [sys.executable, "-m", "gamelab", "holdem", "history", path, "--json"]
    with tempfile.TemporaryFile() as output:
        start, peak, used = time.perf_counter(), 0, 0
        child = psutil.Popen(command, stdout=output)
        with suppress(psutil.NoSuchProcess):
            while child.poll() is None:
                peak, used = max(peak, child.memory_info().rss), sum(child.cpu_times()[:2])
                with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                    child.wait(0.05)
        seconds = time.perf_counter() - start
        output.seek(0)
        lines = output.readlines()
    assert len(lines) == HANDS
    all_ins = sum(b'"all_in": null' not in line for line in lines)
    return name, f"{all_ins:,}", f"{seconds:.1f} s", f"{used:.1f} s", f"{peak / 1e6:.0f} MB"


if __name__ == "__main__":
    calculate(["AhKh", "QsQd"])  # Have the kernels compiled.
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(*each, folder) for each in (("Short stacks", 0.0), ("Shoving", 0.15))]
    print_table([f"{HANDS:,} hands", "All-ins adjusted", "Time", "CPU time", "Memory"], rows)
