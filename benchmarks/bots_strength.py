"""How often the bots win. Name any of the parts: levels, expert, rivals, practice, table.

Unless a row says otherwise, every game has new bots, which must learn each rival within the game.
"""

import sys

from gamelab.stats import rate_interval
from gamelab.terminal import print_table
from tests.monkeystud.sparring import PRACTICE, STRANGERS, wins

SEED = "measure"
"""No setting was chosen on these deals."""

STOCK = ["p_computer", "p_random", "p_caller", "p_raiser"]
LEARNERS = ["p_master", "p_shark"]


def rate(names, games, **options):
    won = rate_interval(wins(names, games, SEED, **options), games)
    return f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"


def levels():
    pairs = [*(("p_odds", name, 400) for name in STOCK), ("p_shark", "p_odds", 200)]
    rows = [(*pair, str(games), rate(pair, games)) for *pair, games in pairs]
    print_table(["Bot", "Against", "Games", "Wins"], rows, left=2)


def expert():
    pair = ["p_master", "p_shark"]
    rows = [
        ("1,000 standard", rate(pair, 1000)),
        ("300 standard, memories kept", rate(pair, 300, remember=True)),
        ("500 quick", rate(pair, 500, quick=True)),
    ]
    print_table(["Games against p_shark", "p_master wins"], rows)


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
    parts = {part.__name__: part for part in (levels, expert, rivals, practice, table)}
    for name in sys.argv[1:] or parts:
        parts[name]()
