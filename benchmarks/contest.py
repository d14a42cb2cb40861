"""How long a class's contest takes, alone and with one bot that is slow or hangs.

Arguments: the games for each pair (100), then any of the troublemakers' names.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gamelab.monkeystud.hosting.template import SOURCES, write_starter
from gamelab.terminal import print_table

BY_CHANCE = """
import random
def play(player_id, hand, history):
    return random.choices("FCB", {weights})[0]
"""
TROUBLEMAKERS = {
    "none": None,
    "slow": "import time\ndef play(*call):\n    time.sleep(0.005)\n    return 'C'",
    "hangs": "def play(*call):\n    while True: pass",
    "hangs-at-times": "import random\ndef play(*call):\n"
    "    while random.random() < 0.002:\n        while True: pass\n    return 'C'",
}


def write_class(folder, troublemaker):
    """Twenty simple bots, of which the last may be a troublemaker."""
    for source in (None, *SOURCES):
        write_starter(folder / (source or "starter"), source)
    for number in range(20 - 1 - len(SOURCES)):
        weights = (number % 3, 2 + number % 5, 1 + number % 4)
        last = folder / f"dice {number}.py"
        last.write_text(BY_CHANCE.format(weights=weights))
    if troublemaker:
        last.write_text(troublemaker)


def measure(games, name):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "class")
        write_class(folder, TROUBLEMAKERS[name])
        command = [sys.executable, "-m", "monkeystud", "-s", "1", "contest", folder, "--json"]
        options = ["--games", games, "--out", Path(scratch, "out")]
        started, before = time.perf_counter(), sum(os.times()[2:4])
        done = subprocess.run([*command, *options], capture_output=True, check=True)
        seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - before
    forfeits = sum(row["forfeits"] for row in json.loads(done.stdout)["standings"])
    return [name, f"{seconds:.0f} s", f"{cpu:.0f} s", f"{forfeits:,}"]


if __name__ == "__main__":
    games, *names = sys.argv[1:] or ["100"]
    rows = [measure(games, name) for name in names or TROUBLEMAKERS]
    print_table(["Troublemaker", "Time", "CPU", "Games forfeited"], rows)
