"""How well p_solver plays. Name the parts to run: subgames, mirrored. By default, both."""

import random
import sys

from gamelab.monkeystud import Hand
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.solver import follower
from gamelab.monkeystud.solver.subgame import Subgame
from gamelab.stats import mean_interval
from gamelab.terminal import print_table
from tests.monkeystud.sparring import make, play_hand

SEED = "measure"
ANTE = 10


def interval(values, places):
    mean = mean_interval(values)
    return f"{mean.value:.{places}f} ({mean.low:.{places}f} to {mean.high:.{places}f})"


def exploitabilities(antes, count):
    """Of the subgames that the bot solves as it plays p_odds, by round, until each has `count`."""
    found = {2: [], 3: []}

    class Measured(Subgame):
        def __init__(self, ups, *others):
            super().__init__(ups, *others)
            self.round = len(ups[0])

        def policies(self):
            found[self.round].append(self.exploitability())
            return super().policies()

    rng = random.Random(f"{SEED} {antes}")
    bots = {"a": make("p_solver", rng), "b": make("p_odds", rng)}
    follower.Subgame = Measured
    while min(map(len, found.values())) < count:
        seats = [(seat, antes * ANTE) for seat in rng.sample("ab", 2)]
        play_hand(Hand(seats, ANTE, rng.sample(DECK, 8), rng), bots)
    follower.Subgame = Subgame
    return found


def subgames():
    rows = []
    for antes, count in ((20, 60), (100, 12), (1000, 8)):
        for round, values in exploitabilities(antes, count).items():
            figures = len(values), interval(values, 4), f"{max(values):.4f}"
            rows.append([str(each) for each in (round, antes, *figures)])
    print_table(["Round", "Antes", "Subgames", "Exploitability", "Worst"], rows)


def mirrored(boards=40, deals=100, antes=20):
    """Each deal is played twice, with the bots in each other's seats, so that luck cancels.

    Many deals share their first four up cards, and so their costly second-round solutions.
    Such deals are not independent, so the interval is over the boards' means.
    """
    rng, means = random.Random(f"{SEED} mirrored"), []
    bots = {"a": make("p_solver", rng), "b": make("p_odds", rng)}
    follower.KEPT = 4 * deals
    for _ in range(boards):
        ups, gain = rng.sample(DECK, 4), 0
        for _ in range(deals):
            others = rng.sample([card for card in DECK if card not in ups], 4)
            for order in ("ab", "ba"):
                seats = [(seat, antes * ANTE) for seat in order]
                hand = Hand(seats, ANTE, others[:2] + ups + others[2:], rng)
                play_hand(hand, bots)
                gain += hand.chips["a"] / ANTE - antes
        means.append(gain / (2 * deals))
    row = [f"{boards * deals:,} at {antes} antes", interval(means, 3)]
    print_table(["Mirrored deals", "Antes a hand won from p_odds"], [row])


if __name__ == "__main__":
    parts = {part.__name__: part for part in (subgames, mirrored)}
    for name in sys.argv[1:] or parts:
        parts[name]()
