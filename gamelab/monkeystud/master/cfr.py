"""Counterfactual regret minimisation on one deal of up cards at a time, with every hole card.

A pass serves one player, the hero. It carries the rival's *reach* (the chance of holding each card
and playing to a node) down the tree, and the hero's values back up. Both are kept by a hole card's
place in its round's order, so that a kind of board is one unbroken piece of each table.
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
    """[deal, round, player, place]: a hole card."""
    grades: Ints
    """[deal, player, hole card], at the showdown."""


class Learnt(NamedTuple):
    """What has been learnt, as [kind of board, decision, move, place]."""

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
    """One iteration for each weight, going round the deals. `ranges` are [player, place].

    No regret falls below `floor`. Zero is fastest for a single deal, but among many it would
    forget bad luck and remember good.
    """
    reach = np.zeros((len(tree.kind), CARDS), np.float32)
    value = np.zeros((len(tree.kind), CARDS), np.float32)
    places = np.zeros((LAST_ROUND + 1, 2, CARDS), np.uint8)
    for step, weight in enumerate(weights):
        deal = step % len(deals.kinds)
        kinds, orders = deals.kinds[deal], deals.orders[deal]
        for round, player, place in np.ndindex(orders.shape):
            places[round, player, orders[round, player, place]] = place
        for hero in range(2):
            for root in tree.roots:
                for place in range(CARDS):
                    reach[root, place] = ranges[1 - hero, place]
            _descend(tree, tables, kinds, orders, places, 1 - hero, reach, weight)
            _score(tree, deals.grades[deal], orders, places, hero, reach, value)
            _ascend(tree, tables.regret, kinds, orders, places, hero, value, weight, floor)


@fast_kernel
def _descend(
    tree: BettingTree,
    tables: Learnt,
    kinds: Ints,
    orders: Ints,
    places: Ints,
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
            for place in range(holes):
                earlier = places[round, rival, orders[round + 1, rival, place]]
                reach[node + 1, place] = reach[node, earlier] * (place >= 2 * (round + 2))
        elif tree.kind[node] == DECISION and tree.player[node] != rival:
            for move in range(3):
                after = tree.after[node, move]
                for place in range(holes):
                    reach[after, place] = reach[node, place]
        elif tree.kind[node] == DECISION:
            kind, row = kinds[round], tree.decision[node]
            for place in range(holes):
                fold = max(regret[kind, row, FOLD_INDEX, place], ZERO)
                call = max(regret[kind, row, CALL_INDEX, place], TINY)
                bet = max(regret[kind, row, BET_INDEX, place], ZERO)
                share = np.float32(1) / (fold + call + bet)
                mix[FOLD_INDEX, place], mix[CALL_INDEX, place] = fold * share, call * share
                mix[BET_INDEX, place] = bet * share
            for move in range(3):
                after = tree.after[node, move]
                for place in range(holes):
                    reach[after, place] = reach[node, place] * max(mix[move, place], SLIP)
                if row < average.shape[1]:
                    for place in range(holes):
                        played = reach[node, place] * mix[move, place]
                        average[kind, row, move, place] += played * weight * weight


@fast_kernel
def _score(
    tree: BettingTree,
    grades: Ints,
    orders: Ints,
    places: Ints,
    hero: int,
    reach: Floats,
    value: Floats,
) -> None:
    """What each end of the hand is worth. The rival cannot hold the hero's own card."""
    rival, holes = 1 - hero, reach.shape[1]
    same = np.empty((LAST_ROUND + 1, holes), np.uint8)
    for round, place in np.ndindex(same.shape):
        same[round, place] = places[round, rival, orders[round, hero, place]]

    # The rival's order is by strength, so the hands that one of the hero's beats are its first few.
    worse, not_better = np.zeros(holes, np.uint8), np.zeros(holes, np.uint8)
    lead_on_same, in_sight = np.zeros(holes, np.float32), 2 * (LAST_ROUND + 1)
    below = up_to = in_sight
    for place in range(in_sight, holes):
        card = orders[LAST_ROUND, hero, place]
        mine = grades[hero, card]
        while below < holes and grades[rival, orders[LAST_ROUND, rival, below]] < mine:
            below += 1
        while up_to < holes and grades[rival, orders[LAST_ROUND, rival, up_to]] <= mine:
            up_to += 1
        worse[place], not_better[place] = below, up_to
        lead_on_same[place] = int(mine > grades[rival, card]) - int(mine < grades[rival, card])

    totals = np.zeros(holes + 1, np.float32)
    for node in range(len(tree.kind)):
        round, stake, total = tree.round[node], tree.stake[node], ZERO
        if tree.kind[node] == FOLD:
            won = stake if tree.player[node] == rival else -stake
            for place in range(holes):
                total += reach[node, place]
            for place in range(holes):
                value[node, place] = won * (total - reach[node, same[round, place]])
        elif tree.kind[node] == SHOWDOWN:
            for place in range(in_sight, holes):
                total += reach[node, place]
                totals[place + 1] = total
            for place in range(in_sight, holes):
                lead = totals[worse[place]] - (total - totals[not_better[place]])
                blocked = lead_on_same[place] * reach[node, same[round, place]]
                value[node, place] = stake * (lead - blocked)


@fast_kernel
def _ascend(
    tree: BettingTree,
    regret: Floats,
    kinds: Ints,
    orders: Ints,
    places: Ints,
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
            for place in range(holes):
                later = places[round + 1, hero, orders[round, hero, place]]
                value[node, place] = value[node + 1, later] * scale * (later >= 2 * (round + 2))
        elif tree.kind[node] == DECISION and tree.player[node] != hero:
            for place in range(holes):
                stayed = value[called, place] + value[raised, place]
                value[node, place] = value[folded, place] + stayed
        elif tree.kind[node] == DECISION:
            kind, row = kinds[round], tree.decision[node]
            for place in range(holes):
                fold = max(regret[kind, row, FOLD_INDEX, place], ZERO)
                call = max(regret[kind, row, CALL_INDEX, place], TINY)
                bet = max(regret[kind, row, BET_INDEX, place], ZERO)
                stayed = call * value[called, place] + bet * value[raised, place]
                value[node, place] = (fold * value[folded, place] + stayed) / (fold + call + bet)
            for move in range(3):
                after = tree.after[node, move]
                if after != NOWHERE:
                    for place in range(holes):
                        missed = weight * (value[after, place] - value[node, place])
                        regret[kind, row, move, place] = max(
                            regret[kind, row, move, place] + missed, floor
                        )
