"""Search for the scripted trick that does best against p_master in quick games, and measure it.

Each generation plays every trick some more games, keeps the better half, and tries variations on
the best. They are ranked by the chips that they win with the cards' luck taken out, which estimates
the same thing as games won but with less noise. The best is then measured on new deals.

There are two searches: of scripted styles alone, and with the master's own sound play among them.
A first argument multiplies their size, and a second is the games that measure.
"""

import random
import sys
from collections import defaultdict
from statistics import fmean

from benchmarks.bots_strength import share
from gamelab.monkeystud.rules.game import STARTING_CHIPS
from gamelab.stats import mean_interval
from gamelab.terminal import print_table
from tests.monkeystud.luck import gain_less_luck
from tests.monkeystud.sparring import play_game
from tests.monkeystud.tricks import BIG_POTS, BLIND, SCRIPTED, STYLES, any_trick

SEED = "search"
GENERATIONS = ((28, 6), (14, 10), (7, 20), (3, 30))
"""How many tricks each generation holds, and how many games each of them plays."""
NEW = 0.25
"""The part of a later generation that is new variations."""


def chip_share(hands):
    return 0.5 + sum(map(gain_less_luck, hands)) / (2 * STARTING_CHIPS)


def masters_share(trick, number):
    return chip_share(play_game(["p_master", trick], f"{SEED} {number}", quick=True)[1])


def search(size, styles):
    """The last generation, best first, with the master's share in each game against it."""
    rng, shares, played = random.Random(SEED), defaultdict(list), 0
    tricks = [BLIND, BIG_POTS]
    for count, games in GENERATIONS:
        count *= size
        if played:
            tricks = tricks[: count - int(NEW * count)]
            tricks += [trick.varied(rng, styles) for trick in tricks[: int(NEW * count)]]
        tricks += [any_trick(rng, styles) for _ in range(count - len(tricks))]
        for trick in (tricks := list(dict.fromkeys(tricks))):
            shares[trick] += [masters_share(trick, played + game) for game in range(games)]
        played += games
        tricks.sort(key=lambda trick: fmean(shares[trick]))
    print(f"{len(shares)} tricks, {sum(map(len, shares.values())):,} games", flush=True)
    return {trick: shares[trick] for trick in tricks}


def measure(trick, games):
    played = [play_game(["p_master", trick], f"unseen {n}", quick=True) for n in range(games)]
    won = share(sum(winner == "a" for winner, _ in played), games)
    chips = mean_interval([chip_share(hands) for _, hands in played])
    print(
        f"{trick}: p_master wins {won} of {games:,} new games,",
        f"or {chips.value:.1%} ({chips.low:.1%} to {chips.high:.1%}) less luck",
        flush=True,
    )


def main():
    size, games = [*map(int, sys.argv[1:]), *(2, 1000)[len(sys.argv[1:]) :]]
    measure(BLIND, games)
    for styles in (SCRIPTED, STYLES):
        found = search(size, styles)
        rows = [(str(x), str(len(each)), f"{fmean(each):.1%}") for x, each in found.items()]
        print_table(["Trick", "Games", "p_master’s share in the search"], rows)
        measure(next(iter(found)), games)


if __name__ == "__main__":
    main()
