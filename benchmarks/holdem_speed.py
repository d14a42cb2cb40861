"""Hold'em beside OMPEval, and the engine's other speeds. Needs the `bench` extra.

The two take turns on one thread each, and ours also counts hand ranks. No result is remembered
between runs. A ratio is the median over the turns, in CPU time.
"""

import statistics
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
from pokerfast import equity as omp

from gamelab.holdem import calculate
from gamelab.terminal import print_table

ERROR = 0.0002
NARROW, WIDE, MIDDLE = "QQ+,AK", "22+,A2s+,KTs+,ATo+", "77+,ATs+,KQs,AJo+"
RACES = [  # Name, players, exact, runs in a turn.
    ("Exact, two hands", ["AhKh", "QsQd"], True, 40),
    ("Exact, three hands", ["AhKh", "QsQd", "7c6c"], True, 30),
    ("Exact, a hand against a random one", ["AhJs", "random"], True, 1),
    ("Exact, two ranges", [NARROW, WIDE], True, 1),
    ("Sampled, against 1 random hand", ["AhJs", "random"], False, 1),
    ("Sampled, against 5 random hands", ["AhJs", *["random"] * 5], False, 1),
    ("Sampled, three ranges", [NARROW, WIDE, MIDDLE], False, 1),
]
TURNS = 5


def timed(function, *arguments, runs=1, clock=time.process_time, **options):
    start = clock()
    for _ in range(runs):
        answer = function(*arguments, **options)
    return (clock() - start) / runs, answer


def race(name, players, exact, runs):
    target = {} if exact else {"error": ERROR}
    calculate(players, exact=exact, threads=1, **target)
    ours, theirs = [], []
    for _ in range(TURNS):
        seconds, result = timed(calculate, players, exact=exact, threads=1, runs=runs, **target)
        ours.append(seconds)
        seconds, peer = timed(omp.equity, players, exact=exact, stdev=ERROR, threads=1, runs=runs)
        theirs.append(seconds)
        assert abs(result.players[0].equity - peer[0]) < (1e-9 if exact else 10 * ERROR)
    ratio = statistics.median(b / a for a, b in zip(ours, theirs, strict=True))
    times = (f"{1000 * statistics.median(each):.1f} ms" for each in (ours, theirs))
    return name, *times, f"{ratio:.1f}×"


def two_threads(players, **options):
    def seconds(threads):
        return timed(calculate, players, threads=threads, clock=time.perf_counter, **options)[0]

    def unrelated_pair():
        """Shared virtual cores slow each other down, so this is the most that two can give."""
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(seconds, (1, 1))) / 4

    turns = [(seconds(1), seconds(2), unrelated_pair()) for _ in range(3 * TURNS)]
    ours, machine = (statistics.median(turn[0] / turn[n] for turn in turns) for n in (1, 2))
    return f"{ours:.2f}× (two unrelated runs: {machine:.2f}×)"


def cached_command():
    def seconds(*arguments):
        command = [sys.executable, *arguments]
        options = {"clock": time.perf_counter, "check": True, "capture_output": True}
        return timed(subprocess.run, command, **options)[0]

    ours = ("-m", "gamelab", "holdem", "equity", "AhKh", "QsQd")
    ratios = (seconds(*ours) / seconds("-c", "import numba") for _ in range(TURNS))
    return f"{statistics.median(ratios):.1f}×"


def added_memory(*arguments, **options):
    process = psutil.Process()
    before = peak = process.memory_info().rss
    work = threading.Thread(target=calculate, args=arguments, kwargs=options)
    work.start()
    while work.is_alive():
        peak = max(peak, process.memory_info().rss)
        work.join(0.002)
    return f"{(peak - before) / 1e6:.0f} MB"


def main():
    calculate(["AA", "KK"], "2c3d4h5s6c")  # Load numba and the kernels.
    calculate(["AA", "KK"], trials=1)
    memory = [
        ("Memory added, exact, first time preflop", added_memory(["30%", "random"], exact=True)),
        ("Memory added, 1 million trials", added_memory(["AhJs", "random"], trials=10**6)),
        ("Memory added, 100 million trials", added_memory(["AhJs", "random"], trials=10**8)),
    ]
    header = ["Preflop", "Ours", "OMPEval", "Faster by"]
    print_table(header, [race(*each) for each in RACES])
    seconds, _ = timed(calculate, ["AhJs", "random"], trials=20_000_000, threads=1)
    rows = [
        ("Heads-up games a second, one core", f"{20 / seconds:.0f} million"),
        (
            "Two threads over one, sampled",
            two_threads(["AhJs", "random"], trials=30_000_000),
        ),
        ("Two threads over one, exact", two_threads(["25%", "50%"], exact=True)),
        ("Cached command over `import numba`", cached_command()),
        *((name, added) for name, added in memory),
    ]
    print()
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    main()
