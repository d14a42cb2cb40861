"""The kernels of counterfactual regret minimisation, over vectors of hole cards.

A sweep serves one player, the hero. It carries the rival's *reach* (the chance of holding each card
and playing to each row) down the tree, and the hero's values back up. A *holding* is one hole card
on one board. Boards go in blocks: enough holdings to vectorise, and few enough to stay in the
cache.
"""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import fast_kernel
from gamelab.monkeystud.solver.tree import Round

ZERO = np.float32(0)
TINY = np.float32(1e-18)
"""Anything less is dropped: subnormal floats are many times slower on some processors."""
FEW = np.float32(TINY / 8)
"""With no regrets yet, folds and calls weigh TINY and bets this. Even odds would start with
raising wars, whose huge regrets take long to fade."""


class Boards(NamedTuple):
    """The ways that the cards to come can fall, sorted for showdowns in linear time.

    A showdown keeps running totals of the rival's reach, from the weakest hand up, as a flattened
    [hands counted, board]. The boards take turns so that no addition waits for the one before.
    """

    possible: Floats
    """[block, holding]: 0 where the hole card is on the board, else 1."""
    weakest_first: Ints
    """[player, block, holding]: the holdings in the order of the running totals."""
    worse: Ints
    """[player, block, holding]: which total covers the rival's worse hands."""
    not_better: Ints
    """[player, block, holding]: which covers the worse and the equal ones."""
    against_same: Floats
    """[player, block, holding]: the result against the same hole card, which must be taken out."""
    chance: float
    """Of each board, once both hole cards are known."""


class Tables(NamedTuple):
    """What is learnt: [row, holding] for this round, and [block, row, holding] for the next."""

    regret: Floats
    average: Floats
    later_regret: Floats
    later_average: Floats


@fast_kernel
def sweep(
    now: Round,
    later: Round,
    boards: Boards,
    tables: Tables,
    ranges: Floats,
    hero: int,
    discount: float,
    weight: float,
) -> tuple[Floats, Floats]:
    """Return the hero's values and the rival's reach for this round, as [row, hole card].

    With a `weight`, both play by their regrets: the hero's are updated, and the rival's reach joins
    the average. With none, nothing changes, and the hero best responds to the rival's average.
    """
    rival, learning = 1 - hero, weight > 0
    holes, holdings = ranges.shape[1], boards.possible.shape[1]
    reach = np.zeros((now.rows, holes), np.float32)
    value = np.zeros((now.rows, holes), np.float32)
    later_reach = np.zeros((later.rows, holdings), np.float32)
    for hole in range(holes):
        reach[rival, hole] = ranges[rival, hole]
    _descend(now, rival, tables.regret, tables.average, reach, weight)
    _score_folds(now, hero, holes, reach, value)

    for block in range(len(boards.possible)):
        possible = boards.possible[block]
        regret, average = tables.later_regret[block], tables.later_average[block]
        later_value = np.zeros((later.rows, holdings), np.float32)
        for start in range(len(now.calls)):
            before, after = reach[now.calls[start, rival]], later_reach[2 * start + rival]
            for board in range(0, holdings, holes):
                here, mask = after[board:], possible[board:]
                for hole in range(holes):
                    here[hole] = before[hole] * mask[hole]
        _descend(later, rival, regret, average, later_reach, weight)
        _score_folds(later, hero, holes, later_reach, later_value)
        _score_showdowns(later, hero, holes, boards, block, later_reach, later_value)
        _ascend(later, hero, regret, later_value, discount, learning)
        for start in range(len(now.calls)):
            before, after = value[now.calls[start, hero]], later_value[2 * start + hero]
            for board in range(0, holdings, holes):
                here, mask = after[board:], possible[board:]
                for hole in range(holes):
                    before[hole] += here[hole] * mask[hole] * np.float32(boards.chance)

    _ascend(now, hero, tables.regret, value, discount, learning)
    return value, reach


@fast_kernel
def _descend(
    round: Round, rival: int, regret: Floats, average: Floats, reach: Floats, weight: float
) -> None:
    """Split the rival's reach among the moves of each of their decisions."""
    source = regret if weight > 0 else average
    for decision in round.decisions:
        if decision[0] != rival:
            continue
        before, row = reach[decision[1]], decision[2]
        fold_floor, bet_floor = TINY * np.float32(decision[3]), FEW * np.float32(decision[4])
        folds, calls, bets = source[row], source[row + 1], source[row + 2]
        folded, called, raised = reach[row], reach[row + 1], reach[row + 2]
        for holding in range(len(before)):
            fold, call, bet = (
                folds[holding] + fold_floor,
                calls[holding] + TINY,
                bets[holding] + bet_floor,
            )
            share = (before[holding] if before[holding] > TINY else ZERO) / (fold + call + bet)
            folded[holding], called[holding], raised[holding] = (
                fold * share,
                call * share,
                bet * share,
            )
        if weight > 0:
            for move in range(row, row + 3):
                total, played = average[move], reach[move]
                for holding in range(len(total)):
                    total[holding] += np.float32(weight) * played[holding]


@fast_kernel
def _ascend(
    round: Round, hero: int, regret: Floats, value: Floats, discount: float, learning: bool
) -> None:
    """Add what each of the hero's decisions is worth to the row that led to it."""
    kept = np.float32(discount)
    for index in range(len(round.decisions) - 1, -1, -1):
        decision = round.decisions[index]
        if decision[0] != hero:
            continue
        before, row = value[decision[1]], decision[2]
        can_fold, can_bet = np.float32(decision[3]), np.float32(decision[4])
        folded, called, raised = value[row], value[row + 1], value[row + 2]
        if not learning:
            for holding in range(len(before)):
                best = max(called[holding], folded[holding]) if can_fold else called[holding]
                before[holding] += max(best, raised[holding]) if can_bet else best
            continue
        folds, calls, bets = regret[row], regret[row + 1], regret[row + 2]
        for holding in range(len(before)):
            fold, call, bet = folds[holding], calls[holding], bets[holding]
            if_fold, if_call, if_bet = folded[holding], called[holding], raised[holding]
            a, b, c = fold + TINY * can_fold, call + TINY, bet + FEW * can_bet
            worth = (a * if_fold + b * if_call + c * if_bet) / (a + b + c)
            before[holding] += worth
            folds[holding] = max(fold * kept + if_fold - worth, ZERO) * can_fold
            calls[holding] = max(call * kept + if_call - worth, ZERO)
            bets[holding] = max(bet * kept + if_bet - worth, ZERO) * can_bet


@fast_kernel
def _score_folds(round: Round, hero: int, holes: int, reach: Floats, value: Floats) -> None:
    for end in range(len(round.folds)):
        theirs, mine = reach[round.folds[end, 1 - hero]], value[round.folds[end, hero]]
        won = -round.fold_wins[end] if hero else round.fold_wins[end]
        for board in range(0, len(mine), holes):
            total = ZERO
            for hole in range(holes):
                total += theirs[np.uint64(board + hole)]  # Unsigned: no check for negatives.
            for hole in range(holes):
                holding = np.uint64(board + hole)
                mine[holding] += won * (total - theirs[holding])


@fast_kernel
def _score_showdowns(
    round: Round, hero: int, holes: int, boards: Boards, block: int, reach: Floats, value: Floats
) -> None:
    order, same = boards.weakest_first[1 - hero, block], boards.against_same[hero, block]
    worse, not_better = boards.worse[hero, block], boards.not_better[hero, block]
    count = len(order) // holes
    every = (len(order) + np.arange(len(order)) // holes).astype(np.uint16)
    totals = np.zeros(len(order) + count, np.float32)
    for end in range(len(round.calls)):
        theirs, mine = reach[round.calls[end, 1 - hero]], value[round.calls[end, hero]]
        stake = round.call_stakes[end]
        for place in range(len(order)):
            totals[np.uint64(place + count)] = totals[place] + theirs[order[place]]
        for holding in range(len(order)):
            better = totals[every[holding]] - totals[not_better[holding]]
            mine[holding] += stake * (
                totals[worse[holding]] - better - same[holding] * theirs[holding]
            )
