"""How fast MonkeyStud tournaments run, and whether their memory stays flat."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from gamelab.terminal import print_table

AT_RANDOM = """
import random

def play(player_id, hand, history):
    return random.choice("FCB")
"""
COMPUTER = """
import monkeystud as m

def play(player_id, hand, history):
    if len(hand) == 2:
        (rank, suit), (other_rank, other_suit) = map(m.rank_suit, hand)
        return "C" if rank == other_rank or suit == other_suit else "F"
    made = m.hand_value_class(m.best_hand_value(hand))
    calls, bets = (m.STR, m.FLUSH) if len(hand) == 3 else (m.FLUSH, m.TRIP)
    return "B" if made >= bets else "C" if made >= calls else "F"
"""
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
    one, two = (hands_a_second(BUILT_IN, 2000, jobs) for jobs in (1, 2))
    with ThreadPoolExecutor(2) as pool:
        return one, two, sum(pool.map(lambda _: hands_a_second(BUILT_IN, 1000, 1), range(2)))


def main():
    turns = [scaling() for _ in range(7)]
    with tempfile.TemporaryDirectory() as folder:
        bots = [Path(folder, "computer"), Path(folder, "at_random")]
        for bot, source in zip(bots, (COMPUTER, AT_RANDOM), strict=True):
            bot.mkdir()
            (bot / "bot.py").write_text(source)
        isolated = statistics.median(hands_a_second(bots, 300, 1) for _ in range(7))
    small, large = peak_megabytes(1000), peak_megabytes(10_000)
    built_in = statistics.median(turn[0] for turn in turns)
    gain, most = (statistics.median(turn[n] / turn[0] for turn in turns) for n in (1, 2))
    print_table(
        ["Measure", "Result"],
        [
            ["Built-in bots, one job", f"{built_in:,.0f} hands/s"],
            ["Both as bot folders, one job", f"{isolated:,.0f} hands/s"],
            ["Two jobs against one", f"{gain:.2f} times"],
            ["Two unrelated runs against one", f"{most:.2f} times"],
            ["Memory, 1,000 then 10,000 games", f"{small:.1f}, {large:.1f} MB"],
        ],
    )


if __name__ == "__main__":
    main()
