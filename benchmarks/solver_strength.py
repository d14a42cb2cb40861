"""How much a perfect rival could win from sound play, in antes a hand. Arguments are depths.

From the second round on, the best response is exact on each sampled board: every betting line,
every hole card and all 756 ways for the last cards to fall, against the solutions that are played.
In the first round it is local: it picks its moves by the shipped worths, plus the mean gain that
the boards showed for that line and strength of hole card. It also gains from the noise in both, so
the whole hand's figure errs high.
"""

import random
import sys
from collections import defaultdict

import numpy as np

from gamelab.monkeystud.analysis.odds import CARDS, unseen
from gamelab.monkeystud.solver.second_round import (
    BEST_RESPONSE,
    SOUND,
    Line,
    follow,
    others,
    values,
)
from gamelab.monkeystud.solver.strategy import EarlyRounds, board
from gamelab.monkeystud.solver.tree import DEAL, DECISION
from gamelab.stats import mean_interval
from gamelab.terminal import print_table
from gamelab.work import finish

SEED = "measure"
BOARDS = {2: 12, 5: 8, 20: 8}
"""How many second-round boards are sampled at each depth."""
RANKS = 8
GROUPS = 4
"""Gains are pooled over hole cards of like strength, in this many groups."""


def first_round(early, ups):
    left = np.array([unseen(ups)] * 2)
    return follow(early, ups, {early.tree.roots[0]: Line(left, np.ones((2, CARDS)))})


def groups(ups):
    """[player, hole card]"""
    return board(ups)[0].order[0].argsort() * GROUPS // CARDS


def later_gains(early, ups, pooled):
    """What the best response wins on one board after a sound first round. Its gain on each line
    goes into `pooled`, with the weight of the rival's range there."""
    tree, left, first = early.tree, unseen(ups), tuple(cards[:1] for cards in ups)
    lines = first_round(early, first)[0]
    starts = {
        node + 1: line
        for node, line in lines.items()
        if tree.kind[node] == DEAL and tree.kind[node + 1] == DECISION
    }
    found, won = finish(values(early, ups, starts)), 0
    for node, line in starts.items():
        gain = found[node][BEST_RESPONSE] - found[node][SOUND]
        won += (line.reach * gain).sum() / 2
        for player, group in enumerate(groups(first)):
            weight = left * others(left * line.reach[1 - player])
            pooled[node - 1, player] += [
                np.bincount(group, each) for each in (gain[player], weight)
            ]
    return won / (left.sum() * (left.sum() - 1))


def whole_gain(early, ups, pooled):
    """What the local best response wins on one first-round board."""
    tree, (lines, mixes) = early.tree, first_round(early, ups)

    def gain(node, hero):
        weight = others(lines[node].reach[1 - hero])
        if (node, hero) in pooled:
            gained, weighed = pooled[node, hero]
            return weight * (gained / np.maximum(weighed, 1e-9))[groups(ups)[hero]]
        if tree.kind[node] != DECISION:
            return np.zeros(CARDS)
        later = np.array([gain(after, hero) for after in tree.moves(node).values()])
        if tree.player[node] != hero:
            return later.sum(axis=0)
        moves = list(tree.moves(node))
        worth = early.first_worth(node, ups, lines[node].reach + 1e-9)[moves]
        return (later + weight * (worth - (mixes[node][moves] * worth).sum(axis=0))).max(axis=0)

    left = unseen(ups)
    won = sum(gain(tree.roots[0], hero) @ left for hero in (0, 1)) / 2
    return won / (left.sum() * (left.sum() - 1))


def measure(depth, count):
    rng, early = random.Random(f"{SEED} {depth}"), EarlyRounds(depth)
    pooled = defaultdict(lambda: np.zeros((2, GROUPS)))
    deals = [rng.sample(range(CARDS), 4) for _ in range(count)]
    later = mean_interval([later_gains(early, ((a, b), (c, d)), pooled) for a, b, c, d in deals])
    # The second card is of the first one's suit, or of one of three others that play alike.
    firsts = [(a, b) for a in range(RANKS) for b in range(2 * RANKS) if a != b]
    gains = [whole_gain(early, ((a,), (b,)), pooled) for a, b in firsts]
    return later, np.average(gains, weights=[1 if b < RANKS else 3 for _, b in firsts])


def main():
    rows = []
    for depth in map(int, sys.argv[1:]) if sys.argv[1:] else BOARDS:
        count = BOARDS.get(depth, 10)
        later, whole = measure(depth, count)
        exact = f"{later.value:.3f} ({later.low:.3f} to {later.high:.3f})"
        rows.append((str(depth), str(count), exact, f"{whole:.3f}"))
    print_table(["Antes deep", "Boards", "From the second round, exact", "Whole hand, local"], rows)


if __name__ == "__main__":
    main()
