"""How fast MonkeyStud tournaments run, and whether their memory stays flat."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

import monkeystud
from gamelab.monkeystud import Hand
from gamelab.monkeystud.hosting.template import write_starter
from gamelab.terminal import print_table

BUILT_IN = ["p_computer", "p_random"]


def command(bots, games, jobs):
    options = ["--num-games", str(games), "--jobs", str(jobs), "--json"]
    return [sys.executable, "-m", "gamelab", "monkeystud", "-s", "1", "tournament", *options, *bots]


def hands_a_second(bots, games, jobs):
    """By the wall clock, over the whole command: starting up counts."""
    started = time.perf_counter()
    done = subprocess.run(command(bots, games, jobs), capture_output=True, check=True)
    return json.loads(done.stdout)["hands"] / (time.perf_counter() - started)


def peak_megabytes(games):
    """The most that the command and its workers hold together."""
    peak = 0
    with psutil.Popen(command(BUILT_IN, games, 2), stdout=subprocess.DEVNULL) as program:
        while program.poll() is None:
            try:
                family = [program, *program.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            except psutil.NoSuchProcess:
                pass
            time.sleep(0.1)
    return peak / 1e6


def scaling():
    """One job, two jobs, and two unrelated runs at once: the most that two cores give here."""
    one, two = (hands_a_second(BUILT_IN, 1000, jobs) for jobs in (1, 2))
    with ThreadPoolExecutor(2) as pool:
        return one, two, sum(pool.map(lambda _: hands_a_second(BUILT_IN, 500, 1), range(2)))


def helper_microseconds(seed):
    """For one decision between two players. The helpers remember, so they speed up."""
    rng, views = random.Random(seed), []
    for _ in range(1000):
        hand = Hand([("a", 9), ("b", 9)], 1, rng.sample(monkeystud.new_deck(), 8))
        while hand.to_act is not None:
            views += [hand.view("a")] if hand.to_act == "a" else []
            hand.act("C")
    started = time.process_time()
    for view in views:
        monkeystud.equity(monkeystud.read_state(*view))
    return (time.process_time() - started) / len(views) * 1e6


def main():
    turns = [scaling() for _ in range(3)]
    with tempfile.TemporaryDirectory() as folder:
        bots = [write_starter(Path(folder, name), name).parent for name in BUILT_IN]
        alone, paired = (
            statistics.median(hands_a_second(bots, 300 * jobs, jobs) for _ in range(3))
            for jobs in (1, 2)
        )
    small, large = peak_megabytes(500), peak_megabytes(5000)
    cold, _, warm = (helper_microseconds(seed) for seed in range(3))
    built_in = statistics.median(turn[0] for turn in turns)
    gain, most = (statistics.median(turn[n] / turn[0] for turn in turns) for n in (1, 2))
    print_table(
        ["Measure", "Result"],
        [
            ["Built-in bots, one job", f"{built_in:,.0f} hands/s"],
            ["Both as bot folders, one job", f"{alone:,.0f} hands/s"],
            ["Both as bot folders, two jobs", f"{paired:,.0f} hands/s"],
            ["Two jobs against one", f"{gain:.2f} times"],
            ["Two unrelated runs against one", f"{most:.2f} times"],
            ["Memory, 500 then 5,000 games", f"{small:.1f}, {large:.1f} MB"],
            ["read_state and equity, first and third 1,000 hands", f"{cold:.0f}, {warm:.0f} µs"],
        ],
    )


if __name__ == "__main__":
    main()
