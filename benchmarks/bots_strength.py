"""How often p_shark wins. Name the parts to run: heads_up, styles, table. By default, all.

Every game has new bots, so the shark has to learn each rival within the game.
"""

import sys

from gamelab.stats import rate_interval
from gamelab.terminal import print_table
from tests.monkeystud.sparring import PRACTICE, STRANGERS, wins

SEED = "measure"
"""No setting was chosen on these deals."""

RIVALS = ["p_computer", "p_random", "p_caller", "p_raiser", "p_odds"]


def rate(names, games):
    won = rate_interval(wins(names, games, SEED), games)
    return f"{won.value:.1%} ({won.low:.1%} to {won.high:.1%})"


def heads_up():
    rows = [(name, rate(["p_shark", name], 1000)) for name in RIVALS]
    print_table(["1,000 games against", "p_shark wins"], rows)


def styles():
    rows = [
        (name, kind, rate(["p_shark", name], 200), rate(["p_odds", name], 200))
        for kind, bots in (("practice", PRACTICE), ("stranger", STRANGERS))
        for name in bots
    ]
    print_table(["200 games against", "Kind", "p_shark wins", "p_odds wins"], rows, left=2)


def table():
    row = ("those five", rate(["p_shark", *RIVALS], 300))
    print_table(["300 games at a table with", "p_shark wins"], [row])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (heads_up, styles, table)}
    for name in sys.argv[1:] or parts:
        parts[name]()
