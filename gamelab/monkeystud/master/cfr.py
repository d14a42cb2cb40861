"""Counterfactual regret minimisation on one deal of up cards at a time, with every hole card.

A pass serves one player, the hero. It carries the rival's *reach* (the chance of holding each card
and playing to a node) down the tree, and the hero's values back up. Both are kept by a hole card's
*bucket*: its place, from weakest to strongest, among the hole cards that a kind of board allows.
A kind of board is thus one unbroken piece of each table.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import fast_kernel
from gamelab.monkeystud.analysis.odds import CARDS
from gamelab.monkeystud.master.tree import DEAL, DECISION, FOLD, NOWHERE, SHOWDOWN, BettingTree
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX, FOLD_INDEX, LAST_ROUND

SLIP = np.float32(0.002)
"""The rival makes each move at least this often, so that every line gets an answer."""

ZERO, TINY = np.float32(0), np.float32(1e-20)


class DealBatch(NamedTuple):
    kinds: Ints
    """[deal, round]"""
    orders: Ints
    """[deal, round, player, bucket]: a hole card."""
    grades: Ints
    """[deal, player, hole card], at the showdown."""


class Learnt(NamedTuple):
    """What has been learnt, as [kind of board, decision, move, bucket]."""

    regret: Floats
    average: Floats
    """May stop short of the last decisions, if their strategy is not wanted."""


@fast_kernel
def learn(
    tree: BettingTree,
    tables: Learnt,
    deals: DealBatch,
    ranges: Floats,
    weights: Floats,
    floor: np.float32,
) -> None:
    """One iteration for each weight, going round the deals. `ranges` are [player, bucket].

    No regret falls below `floor`. Zero is fastest for a single deal, but among many it would
    forget bad luck and remember good.
    """
    reach = np.zeros((len(tree.kind), CARDS), np.float32)
    value = np.zeros((len(tree.kind), CARDS), np.float32)
    buckets = np.zeros((LAST_ROUND + 1, 2, CARDS), np.uint8)
    for step, weight in enumerate(weights):
        deal = step % len(deals.kinds)
        kinds, orders = deals.kinds[deal], deals.orders[deal]
        for round, player, bucket in np.ndindex(orders.shape):
            buckets[round, player, orders[round, player, bucket]] = bucket
        for hero in range(2):
            for root in tree.roots:
                for bucket in range(CARDS):
                    reach[root, bucket] = ranges[1 - hero, bucket]
            _descend(tree, tables, kinds, orders, buckets, 1 - hero, reach, weight)
            _score(tree, deals.grades[deal], orders, buckets, hero, reach, value)
            _ascend(tree, tables.regret, kinds, orders, buckets, hero, value, weight, floor)


@fast_kernel
def _descend(
    tree: BettingTree,
    tables: Learnt,
    kinds: Ints,
    orders: Ints,
    buckets: Ints,
    rival: int,
    reach: Floats,
    weight: float,
) -> None:
    """Split the rival's reach among their moves, and add those moves to their average."""
    regret, average = tables
    holes, mix = reach.shape[1], np.empty((3, reach.shape[1]), np.float32)
    for node in range(len(tree.kind)):
        round = tree.round[node]
        if tree.kind[node] == DEAL:
            for bucket in range(holes):
                earlier = buckets[round, rival, orders[round + 1, rival, bucket]]
                reach[node + 1, bucket] = reach[node, earlier] * (bucket >= 2 * (round + 2))
        elif tree.kind[node] == DECISION and tree.player[node] != rival:
            for move in range(3):
                after = tree.after[node, move]
                for bucket in range(holes):
                    reach[after, bucket] = reach[node, bucket]
        elif tree.kind[node] == DECISION:
            kind, row = kinds[round], tree.decision[node]
            for bucket in range(holes):
                fold = max(regret[kind, row, FOLD_INDEX, bucket], ZERO)
                call = max(regret[kind, row, CALL_INDEX, bucket], TINY)
                bet = max(regret[kind, row, BET_INDEX, bucket], ZERO)
                share = np.float32(1) / (fold + call + bet)
                mix[FOLD_INDEX, bucket], mix[CALL_INDEX, bucket] = fold * share, call * share
                mix[BET_INDEX, bucket] = bet * share
            for move in range(3):
                after = tree.after[node, move]
                for bucket in range(holes):
                    reach[after, bucket] = reach[node, bucket] * max(mix[move, bucket], SLIP)
                if row < average.shape[1]:
                    for bucket in range(holes):
                        played = reach[node, bucket] * mix[move, bucket]
                        average[kind, row, move, bucket] += played * weight * weight


@fast_kernel
def _score(
    tree: BettingTree,
    grades: Ints,
    orders: Ints,
    buckets: Ints,
    hero: int,
    reach: Floats,
    value: Floats,
) -> None:
    """What each end of the hand is worth. The rival cannot hold the hero's own card."""
    rival, holes = 1 - hero, reach.shape[1]
    same = np.empty((LAST_ROUND + 1, holes), np.uint8)
    for round, bucket in np.ndindex(same.shape):
        same[round, bucket] = buckets[round, rival, orders[round, hero, bucket]]

    # The rival's order is by strength, so the hands that one of the hero's beats are its first few.
    worse, not_better = np.zeros(holes, np.uint8), np.zeros(holes, np.uint8)
    lead_on_same, in_sight = np.zeros(holes, np.float32), 2 * (LAST_ROUND + 1)
    below = up_to = in_sight
    for bucket in range(in_sight, holes):
        card = orders[LAST_ROUND, hero, bucket]
        mine = grades[hero, card]
        while below < holes and grades[rival, orders[LAST_ROUND, rival, below]] < mine:
            below += 1
        while up_to < holes and grades[rival, orders[LAST_ROUND, rival, up_to]] <= mine:
            up_to += 1
        worse[bucket], not_better[bucket] = below, up_to
        lead_on_same[bucket] = int(mine > grades[rival, card]) - int(mine < grades[rival, card])

    totals = np.zeros(holes + 1, np.float32)
    for node in range(len(tree.kind)):
        round, stake, total = tree.round[node], tree.stake[node], ZERO
        if tree.kind[node] == FOLD:
            won = stake if tree.player[node] == rival else -stake
            for bucket in range(holes):
                total += reach[node, bucket]
            for bucket in range(holes):
                value[node, bucket] = won * (total - reach[node, same[round, bucket]])
        elif tree.kind[node] == SHOWDOWN:
            for bucket in range(in_sight, holes):
                total += reach[node, bucket]
                totals[bucket + 1] = total
            for bucket in range(in_sight, holes):
                lead = totals[worse[bucket]] - (total - totals[not_better[bucket]])
                blocked = lead_on_same[bucket] * reach[node, same[round, bucket]]
                value[node, bucket] = stake * (lead - blocked)


@fast_kernel
def _ascend(
    tree: BettingTree,
    regret: Floats,
    kinds: Ints,
    orders: Ints,
    buckets: Ints,
    hero: int,
    value: Floats,
    weight: float,
    floor: np.float32,
) -> None:
    """Work out what each node is worth to the hero, and what they regret at their own."""
    holes = value.shape[1]
    for node in range(len(tree.kind) - 1, NOWHERE, -1):
        round = tree.round[node]
        folded, called = tree.after[node, FOLD_INDEX], tree.after[node, CALL_INDEX]
        raised = tree.after[node, BET_INDEX]
        if tree.kind[node] == DEAL:
            # The two new cards were drawn blind, so they may clash with the hole cards.
            unseen = holes - 2 * (round + 1)
            scale = np.float32(unseen * (unseen - 1) / ((unseen - 2) * (unseen - 3)))
            for bucket in range(holes):
                later = buckets[round + 1, hero, orders[round, hero, bucket]]
                value[node, bucket] = value[node + 1, later] * scale * (later >= 2 * (round + 2))
        elif tree.kind[node] == DECISION and tree.player[node] != hero:
            for bucket in range(holes):
                stayed = value[called, bucket] + value[raised, bucket]
                value[node, bucket] = value[folded, bucket] + stayed
        elif tree.kind[node] == DECISION:
            kind, row = kinds[round], tree.decision[node]
            for bucket in range(holes):
                fold = max(regret[kind, row, FOLD_INDEX, bucket], ZERO)
                call = max(regret[kind, row, CALL_INDEX, bucket], TINY)
                bet = max(regret[kind, row, BET_INDEX, bucket], ZERO)
                stayed = call * value[called, bucket] + bet * value[raised, bucket]
                value[node, bucket] = (fold * value[folded, bucket] + stayed) / (fold + call + bet)
            for move in range(3):
                after = tree.after[node, move]
                if after != NOWHERE:
                    for bucket in range(holes):
                        missed = weight * (value[after, bucket] - value[node, bucket])
                        regret[kind, row, move, bucket] = max(
                            regret[kind, row, move, bucket] + missed, floor
                        )
