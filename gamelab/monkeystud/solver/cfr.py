"""Counterfactual regret minimisation, on one deal of up cards at a time, with every hole card.

The same kernels solve a last round at the table and train the shipped strategy. A pass serves one
player, the hero. It carries the rival's *reach* (the chance of holding each card and playing to a
node) down the tree, and the hero's counterfactual values back up.

Both are kept by *bucket*. For a single board that is just the hole card. In training it is the
card's place from weakest to strongest, so that boards of one kind can share their regrets.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis.odds import CARDS
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX
from gamelab.monkeystud.solver.tree import DEAL, DECISION, FOLD, NOWHERE, SHOWDOWN, BettingTree
from gamelab.monkeystud.solver.vectors import Vector, larger, read, reordered, total, write

SLIP = 0.002
"""While learning, the rival makes each move at least this often, so every line gets an answer."""
TINY = 1e-20
"""The least weight of a call, which is thus the move when nothing is regretted."""


class Deals(NamedTuple):
    """Some deals of the up cards. Buckets are bytes, and figures are 32-bit floats."""

    kinds: Ints
    """[deal, round]: the kind of board."""
    rivals_bucket: Ints
    """[deal, round, player, bucket]: the other player's bucket for the same hole card."""
    earlier_bucket: Ints
    """[deal, round, player, bucket in the next round]: the same card's bucket in this round."""
    later_bucket: Ints
    """[deal, round, player, bucket]: the same card's bucket in the next round."""
    unseen: Floats
    """[deal, round, player, bucket]: 0 for a card in sight, and otherwise 1."""
    showdowns: Floats
    """[deal, player, other player's bucket, bucket]: 1 for a win and -1 for a loss."""


class Tables(NamedTuple):
    """What is learnt, as [kind of board, decision, move, bucket]. All but the regrets may stop
    short of the last decisions, if those are not wanted."""

    regret: Floats
    average: Floats
    """How often each move was made."""
    value: Floats
    """What each move won, weighted by the rival's reach."""
    reach: Floats
    """The sum of those weights."""

    @classmethod
    def empty(cls, kinds: int, decisions: int, averaged: int, valued: int) -> "Tables":
        sizes = decisions, averaged, valued, valued
        return cls(*(np.zeros((kinds, size, 3, CARDS), np.float32) for size in sizes))


@kernel
def learn(
    tree: BettingTree, tables: Tables, deals: Deals, ranges: Floats, weights: Floats, floor: float
) -> None:
    """One iteration for each weight, going round the deals. `ranges` are [root, player, bucket].

    No regret falls below `floor`. Zero is fastest for a single deal, but among many it would
    forget bad luck and remember good.
    """
    reach = np.zeros((len(tree.kind), CARDS), np.float32)
    value = np.zeros((len(tree.kind), CARDS), np.float32)
    for step, weight in enumerate(weights):
        deal = step % len(deals.kinds)
        for hero in range(2):
            _descend(tree, tables.regret, deals, deal, ranges, 1 - hero, SLIP, reach)
            _ascend(tree, tables.regret, deals, deal, hero, False, reach, value)
            _update(tree, tables, deals, deal, hero, reach, value, weight, floor)


@kernel
def evaluate(
    tree: BettingTree, strategy: Floats, deals: Deals, ranges: Floats, best_response: bool
) -> Floats:
    """The counterfactual values of a `strategy` on a single deal, as [node, player, bucket]. With
    `best_response`, each player's are those of the best reply to it."""
    reach = np.zeros((len(tree.kind), CARDS), np.float32)
    values = np.zeros((2, len(tree.kind), CARDS), np.float32)
    deal = len(deals.kinds) - 1
    for hero in range(2):
        _descend(tree, strategy, deals, deal, ranges, 1 - hero, 0.0, reach)
        _ascend(tree, strategy, deals, deal, hero, best_response, reach, values[hero])
    return values.transpose(1, 0, 2)


@inlined
def _regret_matching(regret: Floats, kind: int, row: int) -> tuple[Vector, Vector, Vector]:
    """The chances of folding, calling and betting: in proportion to the positive regrets."""
    fold = larger(read(regret, (kind, row, FOLD_INDEX)), 0)
    call = larger(read(regret, (kind, row, CALL_INDEX)), TINY)
    bet = larger(read(regret, (kind, row, BET_INDEX)), 0)
    share = 1 / (fold + call + bet)
    return fold * share, call * share, bet * share


@kernel
def _descend(
    tree: BettingTree,
    regret: Floats,
    deals: Deals,
    deal: int,
    ranges: Floats,
    rival: int,
    slip: float,
    reach: Floats,
) -> None:
    """Split the rival's reach among their moves."""
    for start, root in enumerate(tree.roots):
        write(reach, (root,), read(ranges, (start, rival)))
    for node in range(tree.roots[0], len(tree.kind)):
        round, here = tree.round[node], read(reach, (node,))
        if tree.kind[node] == DEAL:
            carried = reordered(here, deals.earlier_bucket, (deal, round, rival))
            write(reach, (node + 1,), carried * read(deals.unseen, (deal, round + 1, rival)))
        elif tree.kind[node] == DECISION and tree.player[node] == rival:
            fold, call, bet = _regret_matching(
                regret, deals.kinds[deal, round], tree.decision[node]
            )
            write(reach, (tree.after[node, FOLD_INDEX],), here * larger(fold, slip))
            write(reach, (tree.after[node, CALL_INDEX],), here * larger(call, slip))
            write(reach, (tree.after[node, BET_INDEX],), here * larger(bet, slip))
        elif tree.kind[node] == DECISION:
            for move in range(3):
                write(reach, (tree.after[node, move],), here)


@kernel
def _ascend(
    tree: BettingTree,
    regret: Floats,
    deals: Deals,
    deal: int,
    hero: int,
    best_response: bool,
    reach: Floats,
    value: Floats,
) -> None:
    """Work out what each node is worth to the hero. The rival cannot hold the hero's own card."""
    for node in range(len(tree.kind) - 1, tree.roots[0] - 1, -1):
        round, stake, mine = tree.round[node], tree.stake[node], tree.player[node] == hero
        if tree.kind[node] == FOLD:
            here = read(reach, (node,))
            others = total(here) - reordered(here, deals.rivals_bucket, (deal, round, hero))
            worth = others * (-stake if mine else stake)
        elif tree.kind[node] == SHOWDOWN:
            worth = reach[node, 0] * read(deals.showdowns, (deal, hero, 0))
            for bucket in range(1, CARDS):
                worth = worth + reach[node, bucket] * read(deals.showdowns, (deal, hero, bucket))
            worth = worth * stake
        elif tree.kind[node] == DEAL:
            # The two new cards were drawn blind, so they may clash with the hole cards.
            left = CARDS - 2 * (round + 1)
            later = read(value, (node + 1,)) * read(deals.unseen, (deal, round + 1, hero))
            later = reordered(later, deals.later_bucket, (deal, round, hero))
            worth = later * (left * (left - 1) / ((left - 2) * (left - 3)))
        else:
            folded, raised = tree.after[node, FOLD_INDEX], tree.after[node, BET_INDEX]
            if_fold, if_bet = read(value, (folded,)), read(value, (raised,))
            worth = read(value, (tree.after[node, CALL_INDEX],))
            if not mine:
                worth = if_fold + worth + if_bet
            elif best_response:
                worth = worth if folded == NOWHERE else larger(worth, if_fold)
                worth = worth if raised == NOWHERE else larger(worth, if_bet)
            else:
                kind = deals.kinds[deal, round]
                fold, call, bet = _regret_matching(regret, kind, tree.decision[node])
                worth = fold * if_fold + call * worth + bet * if_bet
        write(value, (node,), worth)


@kernel
def _update(
    tree: BettingTree,
    tables: Tables,
    deals: Deals,
    deal: int,
    hero: int,
    reach: Floats,
    value: Floats,
    weight: float,
    floor: float,
) -> None:
    """Add to the hero's regrets and the rival's average. Later iterations count for more."""
    for node in range(len(tree.kind)):
        if tree.kind[node] != DECISION:
            continue
        round, row, here = tree.round[node], tree.decision[node], read(reach, (node,))
        kind = deals.kinds[deal, round]
        if tree.player[node] == hero:
            for move in range(3):
                after, cell = tree.after[node, move], (kind, row, move)
                if after == NOWHERE:
                    continue
                won = read(value, (after,))
                regret = read(tables.regret, cell) + weight * (won - read(value, (node,)))
                write(tables.regret, cell, larger(regret, floor))
                if row < tables.value.shape[1]:
                    others = total(here) - reordered(here, deals.rivals_bucket, (deal, round, hero))
                    write(tables.value, cell, read(tables.value, cell) + weight**2 * won)
                    write(tables.reach, cell, read(tables.reach, cell) + weight**2 * others)
        elif row < tables.average.shape[1]:
            mix = _regret_matching(tables.regret, kind, row)
            for move in range(3):
                cell = kind, row, move
                played = weight**2 * here * mix[move]
                write(tables.average, cell, read(tables.average, cell) + played)
