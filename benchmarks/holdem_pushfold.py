"""How fast the push-or-fold solver is, and how much a best reply on real deals gains against it.

`--quick` leaves out the best reply, which takes about a minute.
"""

import statistics
import sys
import time

from benchmarks.best_reply import best_reply
from gamelab.holdem import solve_push_fold
from gamelab.terminal import print_table

NINE = [12, 8, 20, 5, 15, 10, 7, 18, 9]
TABLES = {
    "Heads-up, 10 blinds": ([10, 10],),
    "A bubble of four": ([6000, 3000, 500, 3000], (200, 400), 0, [50, 30, 20]),
    "Nine seats, antes, chips": (NINE, (0.5, 1), 0.125),
    "Nine seats, antes, prizes": (NINE, (0.5, 1), 0.125, [50, 30, 20]),
}
DEALS = 12_000_000


def measure(question):
    seconds = []
    for _ in range(3):
        start = time.process_time()
        solution = solve_push_fold(*question)
        seconds.append(time.process_time() - start)
    row = [f"{statistics.median(seconds):.3f}", f"{solution.exploitability:.5f}"]
    if "--quick" in sys.argv:
        return [*row, ""]
    reply = best_reply(solution, DEALS)
    return [*row, f"{reply.least:z.4f} to {reply.most:.4f}"]


if __name__ == "__main__":
    header = ["Table", "Seconds", "Exploitability, by its own model", "On real deals"]
    print_table(header, [(name, *measure(question)) for name, question in TABLES.items()])
