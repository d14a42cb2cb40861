"""How well p_solver plays. Name the parts to run: subgames, mirrored. By default, both."""

import random
import sys
from unittest.mock import patch

import numpy as np

from gamelab.monkeystud import Hand
from gamelab.monkeystud.bots import solver
from gamelab.monkeystud.rules.history import MOVES, is_over
from gamelab.monkeystud.rules.ranking import DECK
from gamelab.monkeystud.solver import follower
from gamelab.monkeystud.solver.subgame import Subgame
from gamelab.stats import mean_interval
from gamelab.terminal import print_table
from tests.monkeystud.luck import gain_less_luck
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
    with patch.object(follower, "Subgame", Measured):
        while min(map(len, found.values())) < count:
            seats = [(seat, antes * ANTE) for seat in rng.sample("ab", 2)]
            play_hand(Hand(seats, ANTE, rng.sample(DECK, 8), rng), bots)
    return found


def subgames():
    rows = []
    for antes, count in ((20, 60), (100, 12), (1000, 8)):
        for round, values in exploitabilities(antes, count).items():
            figures = len(values), interval(values, 4), f"{max(values):.4f}"
            rows.append([str(each) for each in (round, antes, *figures)])
    print_table(["Round", "Antes", "Subgames", "Exploitability", "Worst"], rows)


class WatchedSolver(follower.Follower):
    """p_solver, with a note of how likely each hole card was to make its moves in this hand."""

    def __init__(self, rng):
        super().__init__()
        self._latest = self.played = None
        with patch.object(solver, "Follower", return_value=self):
            self._play = make("p_solver", rng)

    def read(self, spot):
        reading = yield from super().read(spot)
        self._latest = reading and reading.policy
        if reading is None and len(spot.turn.moves) > 1:
            self.played = None  # The shark decides, and only for the real card.
        return reading

    def __call__(self, player, cards, history):
        self._latest = None
        move = self._play(player, cards, history)
        if not is_over(history) and self._latest is not None and self.played is not None:
            self.played = self.played * self._latest.mix[MOVES.index(move)]
        return move

    def loss(self, bot, deck, antes):
        """In antes a hand, on one deal played from both seats."""
        lost = 0
        for order in ("ab", "ba"):
            hand = Hand([(seat, antes * ANTE) for seat in order], ANTE, deck)
            self.played = np.ones(len(DECK))
            play_hand(hand, {"a": bot, "b": self})
            lost += gain_less_luck(hand, self.played) / (2 * ANTE)
        return lost


def losses(names, antes, boards, deals):
    """What p_solver loses to each of these bots, as [bot, board].

    Many deals share a board of four up cards, and so their costly second-round solutions. A bot
    meets the boards in turn, so it cannot learn any one of them.
    """
    rng = random.Random(f"{SEED} {antes}")
    tables = [(rng.sample(DECK, 4), WatchedSolver(random.Random(n))) for n in range(boards)]
    bots, lost = [make(name, random.Random(SEED)) for name in names], np.zeros((len(names), boards))
    with patch.object(follower, "KEPT", 10 * deals):
        for _ in range(deals):
            for board, (ups, watched) in enumerate(tables):
                rest = rng.sample([card for card in DECK if card not in ups], 4)
                deck = rest[:2] + ups + rest[2:]
                lost[:, board] += [watched.loss(bot, deck, antes) / deals for bot in bots]
    return lost


def mirrored(names=("p_odds", "p_shark", "p_master"), boards=24, deals=50):
    """Deals on one board are not independent, so each interval is over the boards' means."""
    rows = [
        [str(antes), *(interval(-lost, 3) for lost in losses(names, antes, boards, deals))]
        for antes in (20, 200)
    ]
    print(f"Antes a hand that p_solver wins, in {2 * boards * deals:,} hands against each bot")
    print_table(["Antes deep", *names], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (subgames, mirrored)}
    for name in sys.argv[1:] or parts:
        parts[name]()
