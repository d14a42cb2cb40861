"""What sound play wins from the second round on, over every way that the last cards can fall."""

from collections.abc import Generator, Mapping
from itertools import permutations
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.monkeystud.analysis.odds import CARDS, unseen
from gamelab.monkeystud.rules.hand_state import ladder
from gamelab.monkeystud.solver.last_round import ITERATIONS, MOST_RAISES, LastRound
from gamelab.monkeystud.solver.sound_play import narrowed
from gamelab.monkeystud.solver.strategy import EarlyRounds, Ups
from gamelab.monkeystud.solver.tree import DEAL, DECISION, FOLD

SOUND, BEST_RESPONSE = range(2)
"""The two ways in which a player may answer sound play."""


class Line(NamedTuple):
    """Where some betting has led. Both are [player, hole card]."""

    reach: Floats
    """The chance that sound play bets this way."""
    ranges: Floats
    """What sound play then takes each player to hold."""

    def after(self, player: int, chance: Floats) -> "Line":
        """After a move that a player makes with this `chance` for each hole card."""
        reach = narrowed(self.reach, player, chance, stray=0)
        return Line(reach, narrowed(self.ranges, player, chance))


def follow(
    early: EarlyRounds, ups: Ups, starts: Mapping[int, Line]
) -> tuple[dict[int, Line], dict[int, Floats]]:
    """Every node from these `starts` to the end of their round, and the mix at each decision."""
    tree, lines, mixes = early.tree, dict(starts), {}
    for node in range(len(tree.kind)):
        if node in lines and tree.kind[node] == DECISION:
            mixes[node] = early.mix(node, ups, lines[node].ranges)
            for move, after in tree.moves(node).items():
                lines[after] = lines[node].after(tree.player[node], mixes[node][move])
    return lines, mixes


def others(reach: Floats) -> Floats:
    """For each hole card, the rival's reach over all the other cards."""
    found: Floats = reach.sum(axis=-1, keepdims=True) - reach
    return found


def values(
    early: EarlyRounds, ups: Ups, starts: Mapping[int, Line], iterations: int = ITERATIONS
) -> Generator[None, None, dict[int, Floats]]:
    """The counterfactual values at each node from these `starts` to the end of the round, as
    [SOUND or BEST_RESPONSE, player, hole card]. Stop at any yield to cancel."""
    tree, left, (lines, mixes) = early.tree, unseen(ups), follow(early, ups, starts)
    ends = {node: line for node, line in lines.items() if tree.kind[node] == DEAL}
    found = dict(zip(ends, (yield from _last_rounds(early, ups, ends, iterations)), strict=True))
    for node in sorted(lines, reverse=True):
        player = tree.player[node]
        if tree.kind[node] == FOLD:
            won = tree.stake[node] * left * others(lines[node].reach[::-1] * left)
            won[player] *= -1
            found[node] = np.array([won, won])
        elif tree.kind[node] == DECISION:
            moves = tree.moves(node)
            after = np.array([found[each] for each in moves.values()])
            found[node] = after.sum(axis=0)
            mix = mixes[node][list(moves)]
            found[node][SOUND, player] = (mix * after[:, SOUND, player]).sum(axis=0)
            found[node][BEST_RESPONSE, player] = after[:, BEST_RESPONSE, player].max(axis=0)
    return found


def _last_rounds(
    early: EarlyRounds, ups: Ups, ends: Mapping[int, Line], iterations: int
) -> Generator[None, None, Floats]:
    """The values at each of the round's `ends`, averaged over the cards to come."""
    stakes = [float(early.tree.stake[node]) for node in ends]
    ladders = tuple(tuple(ladder(stake, 0.0, early.depth, MOST_RAISES)) for stake in stakes)
    reach, ranges = (np.array(each) for each in zip(*ends.values(), strict=True))
    deck, sums = unseen(ups).nonzero()[0].tolist(), np.zeros((len(ends), 2, 2, CARDS))
    for first, second in permutations(deck, 2):
        last = LastRound([(*ups[0], first), (*ups[1], second)], ladders, ranges, iterations)
        roots = last.tree.roots.tolist()
        sums[:, SOUND] += last.values(roots, reach)[roots]
        sums[:, BEST_RESPONSE] += last.values(roots, reach, best_response=True)[roots]
        yield
    return sums / ((len(deck) - 2) * (len(deck) - 3))
