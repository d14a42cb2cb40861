"""The Linux bundle beside this environment: launch, first answers, Hold'em's speed, and memory.

python -m benchmarks.bundle UNPACKED_BUNDLE

Needs GAMELAB_TEST_DATA and a display. Every run has an empty data folder.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from gamelab.terminal import print_table
from tests import busy

RUNS = 3
TIMED = """
import time
from gamelab.holdem import calculate
def ask(): calculate({question}, threads=1)
ask()
started = time.process_time()
ask()
print(time.process_time() - started)
"""
QUESTIONS = {
    "Sampling six hands": "['AhKh', *['random'] * 5], trials=5_000_000, seed=1",
    "Two ranges, exactly": "['20%', '30%'], exact=True",
}


def window(python, job):
    """Seconds until it can be used, seconds more until the job is under way, and then its MB."""
    started = time.time()
    with busy.program(job, python=python) as (process, next_report):
        usable = next_report()["time"]
        next_report()
        under_way = time.time()
        time.sleep(4 if job == "camera" else 0)
        return (
            usable - started,
            under_way - usable,
            psutil.Process(process.pid).memory_info().rss / 1e6,
        )


def cpu_seconds(python, question):
    return float(subprocess.check_output([python, "-c", TIMED.format(question=question)]))


def measures(python):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMELAB_HOME"] = home
        usable, _, memory = window(python, "camera")
        return {
            "Launch to a usable window, s": usable,
            "From there to the first odds, s": window(python, "first_odds")[1],
            "From there to the top monkey's first move, s": window(python, "first_move")[1],
            "Memory with the camera on, MB": memory,
            **{f"{name}, s": cpu_seconds(python, each) for name, each in QUESTIONS.items()},
        }


if __name__ == "__main__":
    pythons = Path(sys.argv[1], "runtime/python3.11").absolute(), sys.executable
    bundled, native = zip(*([measures(each) for each in pythons] for _ in range(RUNS)), strict=True)
    rows = []
    for name in bundled[0]:
        ours, peer = (statistics.median(run[name] for run in runs) for runs in (bundled, native))
        rows.append((name, f"{bundled[0][name]:.3g}", f"{ours:.3g}", f"{ours / peer:.2f}"))
    print_table(["Measure", "First run", "Median", "Over this environment"], rows)
