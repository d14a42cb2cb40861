"""How often the bots win. Name any of: levels, expert, stock, solver, rivals, practice, table.

Every game has new bots, which must learn each rival within the game.
"""

import sys

from gamelab.stats import rate_interval
from gamelab.terminal import print_table
from tests.monkeystud.sparring import PRACTICE, STRANGERS, wins

SEED = "measure"
"""No setting was chosen on these deals."""

STOCK = ["p_computer", "p_random", "p_caller", "p_raiser"]
LEARNERS = ["p_master", "p_shark"]


def share(won, games):
    rate = rate_interval(won, games)
    return f"{rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})"


def rate(names, games, **options):
    return share(wins(names, games, SEED, **options), games)


def levels():
    pairs = [*(("p_odds", name, 400) for name in STOCK), ("p_shark", "p_odds", 200)]
    rows = [(*pair, str(games), rate(pair, games)) for *pair, games in pairs]
    print_table(["Bot", "Against", "Games", "Wins"], rows, left=2)


def expert():
    pair = ["p_master", "p_shark"]
    rows = [
        ("1,000 standard", rate(pair, 1000)),
        ("1,000 quick", rate(pair, 1000, quick=True)),
    ]
    print_table(["Games against p_shark", "p_master wins"], rows)


def stock():
    counts = dict.fromkeys([*STOCK, "p_odds"], 300) | {"p_random": 1000}
    rows = [(name, str(games), rate(["p_master", name], games)) for name, games in counts.items()]
    print_table(["Against", "Standard games", "p_master wins"], rows)


def solver():
    rows = [
        (*pair, rate(pair, 200, quick=True))
        for pair in (["p_solver", "p_shark"], ["p_master", "p_solver"], ["p_solver", "p_raiser"])
    ]
    print_table(["Bot", "Against", "Wins of 200 quick games"], rows, left=2)


def rivals():
    compare([*STOCK, "p_odds", *STRANGERS])


def practice():
    compare(PRACTICE)


def compare(names):
    rows = [(name, *(rate([learner, name], 200) for learner in LEARNERS)) for name in names]
    print_table(["200 games against", *LEARNERS], rows)


def table():
    rows = [
        (", ".join(others), *(rate([learner, *others], 150) for learner in LEARNERS))
        for others in ([*STOCK, "p_odds"], ["p_shark", "p_odds", "thief", "closer", "tipsy"])
    ]
    print_table(["150 games at a table with", *LEARNERS], rows)


if __name__ == "__main__":
    every = levels, expert, stock, solver, rivals, practice, table
    parts = {part.__name__: part for part in every}
    for name in sys.argv[1:] or parts:
        parts[name]()
