"""Hold'em beside OMPEval, and the engine's other speeds. Needs the `bench` extra.

The two take turns on one thread each, from the same text, and ours also counts hand ranks. Every
call has a new board, and new hands where they are known. Ours is timed twice: by the calls that
the window makes, and by `calculate`. A ratio is the median over the turns, in CPU time.
"""

import random
import statistics
import subprocess
import sys
import threading
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor

import psutil
from pokerfast import equity as omp

from gamelab import cards
from gamelab.holdem import calculate
from gamelab.holdem.engine.equity import ERROR, Options, stream
from gamelab.holdem.engine.flops import every_flop
from gamelab.holdem.engine.precompile import warm_up
from gamelab.holdem.scenario import Scenario
from gamelab.terminal import print_table

NARROW, MIDDLE, OPENER = "QQ+,AK", "77+,ATs+,KQs,AJo+", "22+,A2s+,KTs+,ATo+"
WIDE = [  # 39% and 27% of all hands.
    "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,97s+,86s+,76s,65s,A2o+,K9o+,Q9o+,J9o+,T9o",
    "22+,A2s+,K6s+,Q8s+,J8s+,T8s+,98s,87s,A7o+,KTo+,QTo+,JTo",
]
KNOWN = None
RACES = [  # Name, players, cards on the board, exact, calls in a turn.
    ("Exact, two known hands, preflop", [KNOWN] * 2, 0, True, 30),
    ("Exact, two known hands, flop", [KNOWN] * 2, 3, True, 1000),
    ("Exact, two known hands, turn", [KNOWN] * 2, 4, True, 1000),
    ("Exact, two wide ranges, river", WIDE, 5, True, 50),
    ("Exact, two wide ranges, flop", WIDE, 3, True, 2),
    ("Exact, three known hands, preflop", [KNOWN] * 3, 0, True, 20),
    ("Exact, a hand against a random one, preflop", ["AhJs", "random"], 0, True, 1),
    ("Exact, two ranges, preflop", [NARROW, OPENER], 0, True, 1),
    ("Sampled, against one random hand", ["AhJs", "random"], 0, False, 1),
    ("Sampled, against five", ["AhJs", *["random"] * 5], 0, False, 1),
    ("Sampled, three ranges", [NARROW, OPENER, MIDDLE], 0, False, 1),
]
TURNS = 5
PEER_FLOPS = 12
"""In a turn. OMPEval would take minutes for them all, so its time is scaled up from these."""


def timed(function, *arguments, runs=1, clock=time.process_time, **options):
    start = clock()
    for _ in range(runs):
        answer = function(*arguments, **options)
    return (clock() - start) / runs, answer


def as_the_window(players, board, exact):
    spot = Scenario.of(players, board).spot()
    updates = stream(spot, Options(exact, threads=1, preview=True))
    return deque(updates, maxlen=1)[0].result.players[0].equity


def by_calculate(players, board, exact):
    return calculate(players, board, exact=exact, threads=1).players[0].equity


def by_the_peer(players, board, exact):
    return omp.equity(players, board, exact=exact, stdev=ERROR, threads=1)[0]


def deal(rng, players, shown):
    deck = rng.sample(cards.DECK, 2 * len(players) + shown)
    hands = [text or cards.names([deck.pop(), deck.pop()]) for text in players]
    return hands, cards.names(deck[:shown])


def each_of(solve, spots, exact):
    return [solve(*spot, exact) for spot in spots]


def race(name, players, shown, exact, calls):
    rng, turns = random.Random(1), []
    by_calculate(*deal(rng, players, shown), exact)
    for _ in range(TURNS):
        spots = [deal(rng, players, shown) for _ in range(calls)]
        rivals = (as_the_window, by_the_peer, by_calculate)
        seconds, answers = zip(
            *(timed(each_of, each, spots, exact) for each in rivals), strict=True
        )
        for equities in zip(*answers, strict=True):
            assert max(equities) - min(equities) < (1e-9 if exact else 10 * ERROR)
        turns.append([each / calls for each in seconds])
    return summary(name, turns)


def race_all_flops():
    rng, turns = random.Random(1), []
    for _ in range(3):
        ours, last = timed(lambda: deque(every_flop(Scenario.of(WIDE).spot(), 1), maxlen=1)[0])
        chosen = rng.sample(last.flops, PEER_FLOPS)
        spots = [(WIDE, cards.names(flop.cards)) for flop in chosen]
        theirs, equities = timed(each_of, by_the_peer, spots, True)
        assert all(abs(a.equity - b) < 1e-9 for a, b in zip(chosen, equities, strict=True))
        turns.append((ours, theirs * len(last.flops) / PEER_FLOPS))
    return summary("All 1,755 flops, two wide ranges", turns)


def summary(name, turns):
    """Each turn has the seconds of the window's calls, of the peer, and of any other way."""
    window, peer, *others = zip(*turns, strict=True)
    times = (f"{float(f'{1000 * statistics.median(each):.3g}'):,g}" for each in (window, peer))
    ratios = (
        f"{statistics.median(b / a for a, b in zip(ours, peer, strict=True)):.1f}×"
        for ours in (window, *others)
    )
    return name, *times, *ratios


def two_threads(players, **options):
    def seconds(threads):
        return timed(calculate, players, threads=threads, clock=time.perf_counter, **options)[0]

    def unrelated_pair():
        """Shared virtual cores slow each other down, so this is the most that two can give."""
        with ThreadPoolExecutor(2) as pool:
            return sum(pool.map(seconds, (1, 1))) / 4

    turns = [(seconds(1), seconds(2), unrelated_pair()) for _ in range(TURNS)]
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
    list(warm_up())
    memory = [
        ("Memory added, exact, two ranges preflop", added_memory(["30%", "random"], exact=True)),
        ("Memory added, 1 million trials", added_memory(["AhJs", "random"], trials=10**6)),
        ("Memory added, 100 million trials", added_memory(["AhJs", "random"], trials=10**8)),
    ]
    header = ["", "Ours, ms", "OMPEval, ms", "Times as fast", "By calculate"]
    print_table(header, [*(race(*each) for each in RACES), race_all_flops()])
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
