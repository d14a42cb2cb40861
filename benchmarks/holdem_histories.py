"""The time and memory that reading hand histories takes, from a command's start to its finish."""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import click
import psutil

from benchmarks.played_hands import RandomHand
from gamelab.holdem import calculate
from gamelab.terminal import print_table

PER_FILE = 5_000
TABLES = {
    "deep": {"shoving": 0.003, "stacks": range(4_000, 30_000)},
    "short": {"shoving": 0},
}
"""About 2% of the deep hands end in an all-in, as people's do, and over half of the short ones."""


def write_hands(folder, table, hands):
    """Every hand is different, since the reader remembers the lines that it has met."""
    rng = random.Random(1)
    folder.mkdir(parents=True)
    for start in range(0, hands, PER_FILE):
        numbers = range(start, min(hands, start + PER_FILE))
        texts = (RandomHand(rng, number, **TABLES[table]).text for number in numbers)
        (folder / f"{start}.txt").write_text("\n\n".join(texts), encoding="utf-8")


def measure(command, folder):
    arguments = [sys.executable, "-m", "gamelab", "holdem", command, folder, "--json"]
    start, peak, used = time.perf_counter(), 0, 0
    child = psutil.Popen(arguments, stdout=subprocess.DEVNULL)
    with suppress(psutil.NoSuchProcess):
        while child.poll() is None:
            peak, used = max(peak, child.memory_info().rss), sum(child.cpu_times()[:2])
            with suppress(subprocess.TimeoutExpired, psutil.TimeoutExpired):
                child.wait(0.05)
    assert not child.returncode, "Not every hand was read."
    return command, f"{time.perf_counter() - start:.1f} s", f"{used:.1f} s", f"{peak / 1e6:.0f} MB"


@click.command()
@click.option("--hands", default=100_000)
@click.option("--table", type=click.Choice(list(TABLES)), default="deep")
@click.option("--command", "commands", multiple=True, default=["history", "stats"])
@click.option("--keep", type=click.Path(path_type=Path), help="Keep the hands here for next time.")
def main(hands, table, commands, keep):
    calculate(["AhKh", "QsQd"])  # Have the kernels compiled.
    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)) / f"{table}-{hands}"
        if not folder.exists():
            write_hands(folder, table, hands)
        rows = [measure(command, folder) for command in commands]
    print_table([f"{hands:,} {table} hands", "Time", "CPU time", "Memory"], rows)


if __name__ == "__main__":
    main()
