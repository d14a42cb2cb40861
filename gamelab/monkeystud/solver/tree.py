"""The betting of whole hands between two players, as tables that a kernel can walk."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.monkeystud.rules.hand_state import LAST_ROUND

NOWHERE = 0
"""The node that an illegal move leads to."""

UNUSED, DECISION, DEAL, FOLD, SHOWDOWN = range(5)


class BettingTree(NamedTuple):
    """A tree as arrays, each of which but `roots` is indexed by node. A node comes before its
    children."""

    roots: Ints
    kind: Ints
    round: Ints
    player: Ints
    """Who decides, or who folded."""
    stake: Floats
    """What the loser of a fold or a showdown loses. At a decision or a deal, what the player has
    put in."""
    after: Ints
    """[node, move]: where it leads. A deal leads to the next node."""
    decision: Ints
    """A decision's row in the tables of a strategy. Those of earlier rounds come first."""

    def moves(self, node: int) -> dict[int, int]:
        """The node that each legal move leads to."""
        return {move: after for move, after in enumerate(self.after[node].tolist()) if after}

    def decisions(self, up_to_round: int = LAST_ROUND) -> int:
        return int(np.sum((self.kind == DECISION) & (self.round <= up_to_round)))


@lru_cache(maxsize=256)
def grow(ladders: tuple[tuple[float, ...], ...], first_round: int) -> BettingTree:
    """One root for each ladder: the stake as the round opens, and after each further bet."""
    nodes: list[tuple[int, int, int, float]] = []
    after: dict[int, tuple[int, int, int]] = {}

    def add(kind: int, round: int, player: int, stake: float) -> int:
        nodes.append((kind, round, player, stake))
        return len(nodes) - 1

    def begin(stakes: Sequence[float], round: int) -> int:
        return decide(stakes, round, 0, stakes[0]) if stakes[1:] else close(stakes, round)

    def decide(stakes: Sequence[float], round: int, player: int, paid: float) -> int:
        node, owes = add(DECISION, round, player, paid), paid < stakes[0]
        fold = add(FOLD, round, player, paid) if owes else NOWHERE
        call = close(stakes, round) if owes or player else decide(stakes, round, 1, paid)
        bet = decide(stakes[1:], round, 1 - player, stakes[0]) if stakes[1:] else NOWHERE
        after[node] = fold, call, bet
        return node

    def close(stakes: Sequence[float], round: int) -> int:
        if round == LAST_ROUND:
            return add(SHOWDOWN, round, 0, stakes[0])
        node = add(DEAL, round, 0, stakes[0])
        begin(stakes, round + 1)
        return node

    add(UNUSED, first_round, 0, 0)
    roots = [begin(stakes, first_round) for stakes in ladders]
    kind, round, player, stake = (np.array(column) for column in zip(*nodes, strict=True))
    leads = np.array([after.get(node, (NOWHERE,) * 3) for node in range(len(nodes))])
    decision = np.lexsort((round, kind != DECISION)).argsort()
    return BettingTree(
        np.array(roots), kind, round, player, stake.astype(np.float32), leads, decision
    )
