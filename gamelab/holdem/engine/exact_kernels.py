"""The kernel behind `exact`: settle each line-up of kinds over all its classes of runout.

The loops over classes are branch-free and keep to narrow integers, so that they vectorise.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamelab.arrays import Floats, Ints, Shorts
from gamelab.holdem.engine.progress import COLUMNS, RANKS, SHARE, TIE, WIN
from gamelab.holdem.engine.runouts import Runouts, Ways
from gamelab.holdem.ranking.seven_cards import CATEGORY_SHIFT
from gamelab.jit import inlined, kernel

FULL = 0x7777777777777
OVERDRAWN = 0x8888888888888


class Kinds(NamedTuple):
    """Every player's combos, grouped into kinds that are alike as seen from one suit."""

    firsts: Ints
    """Where each player's kinds start."""
    strides: Ints
    """Line-ups are numbered like an odometer; this is one step of each player's wheel."""
    starts: Ints
    """Where each kind's combos start in `masks` and `weights`."""
    masks: Ints
    weights: Floats
    rank_pairs: Ints
    holdings: Ints
    """Each kind's row of `Runouts.flush`."""
    suited: Ints
    """The ranks that each kind holds in the suit."""
    unsuited: Ints
    """The pattern key of each kind's cards outside the suit."""
    gone_suited: int
    gone_unsuited: int
    """A key whose count for a rank reaches 7 when no card of it is left outside the suit."""
    flushes: bool
    pot: int
    """A number of chips that any number of the players can split evenly."""
    bystanders: int
    """A bit for each player who cannot win."""


class _Walk(NamedTuple):
    """A depth-first walk through the deals of one line-up: an entry for each player."""

    combo: Ints
    """The combo that each player is trying."""
    cards_before: Ints
    """The cards that the earlier players hold."""
    weight_before: Floats
    weight_found: Floats
    """The weight of the deals found so far that go on from the earlier players' combos."""


@kernel
def settle(
    kinds: Kinds, runouts: Runouts, ways: Ways, start: int, stop: int, totals: Floats, hands: Floats
) -> int:
    """Add line-ups `start` to `stop` to each player's `totals`, and return how many deals they are.

    `hands` gets each combo's weight in those deals and its share of the pots. With
    `kinds.flushes`, what is added is only the difference that flushes in the suit make.
    """
    players, classes = len(kinds.strides), len(runouts.suited)
    chosen = np.empty(players, np.int64)
    walk = _Walk(
        np.empty(players, np.int64),
        np.empty(players, np.int64),
        np.empty(players),
        np.empty(players),
    )
    present = np.empty(len(kinds.masks))
    draws = np.empty(runouts.run_patterns[-1] + 1, np.uint16)
    counts, best = np.empty(classes, np.uint16), np.empty(classes, np.uint16)
    winners, slices = np.empty(classes, np.uint16), np.empty(classes, np.int32)
    values = np.empty((players, classes), np.uint16)
    sums = np.empty((players, COLUMNS), np.int64)
    reaches = np.empty(players, np.int64)

    all_deals, number = 0, start
    while number < stop:
        suited, unsuited, length, step = kinds.gone_suited, kinds.gone_unsuited, 0, 0
        for player in range(players):
            first, stride = kinds.firsts[player], kinds.strides[player]
            kind = chosen[player] = first + number // stride % (kinds.firsts[player + 1] - first)
            held = kinds.suited[kind]
            unsuited += kinds.unsuited[kind]
            if suited & held or unsuited & OVERDRAWN:
                step = stride - number % stride  # No line-up that starts like this can be dealt.
                break
            suited |= held
            reaches[player] = runouts.reach[(held != 0) + (held & (held - 1) != 0)]
            length = max(length, reaches[player])
        number += max(step, 1)
        if step or not length:
            continue
        weight, deals = _weigh(kinds, chosen, walk, present)
        if not deals:
            continue
        all_deals += deals

        _count(runouts, ways, suited, unsuited, length, draws, counts)
        for player in range(players):
            for column in range(COLUMNS):
                sums[player, column] = 0
            row = kinds.rank_pairs[chosen[player]]
            for each in range(length):
                values[player, each] = runouts.plain[row, each]
        for with_flushes in range(1 + kinds.flushes):
            if with_flushes:
                for player in range(players):
                    for column in range(COLUMNS):
                        sums[player, column] = -sums[player, column]
                    row = kinds.holdings[chosen[player]]
                    for each in range(reaches[player]):
                        values[player, each] = max(values[player, each], runouts.flush[row, each])
            for player in range(players):
                if kinds.bystanders >> player & 1:
                    for each in range(length):
                        values[player, each] = 0
            _show_down(values, counts, length, kinds.pot, best, winners, slices, sums)
            _sort_into_ranks(values, counts, reaches, sums)

        for player in range(players):
            for column in range(COLUMNS):
                totals[player, column] += weight * sums[player, column]
            for combo in range(kinds.starts[chosen[player]], kinds.starts[chosen[player] + 1]):
                hands[0, combo] += present[combo]
                hands[1, combo] += present[combo] * sums[player, SHARE]
    return all_deals


@inlined
def _weigh(kinds: Kinds, chosen: Ints, walk: _Walk, present: Floats) -> tuple[float, int]:
    """The weight and number of a line-up's deals. `present` gets the weight holding each combo."""
    starts, masks, weights = kinds.starts, kinds.masks, kinds.weights
    combos, cards_before, weight_before, weight_found = walk
    for kind in chosen:
        for combo in range(starts[kind], starts[kind + 1]):
            present[combo] = 0.0
    last, player, deals = len(chosen) - 1, 0, 0
    combos[0], cards_before[0], weight_before[0], weight_found[0] = starts[chosen[0]], 0, 1.0, 0.0
    while True:
        combo, used, before = combos[player], cards_before[player], weight_before[player]
        end = starts[chosen[player] + 1]
        if player == last:
            found = 0.0
            for each in range(np.uint64(combo), np.uint64(end)):
                fits = masks[each] & used == 0
                weight = before * weights[each] * fits
                present[each] += weight
                found += weight
                deals += fits
        elif combo == end:
            found = weight_found[player]
            if player == 0:
                return found, deals
        elif masks[combo] & used:
            combos[player] += 1
            continue
        else:
            player += 1
            combos[player], cards_before[player] = starts[chosen[player]], used | masks[combo]
            weight_before[player], weight_found[player] = before * weights[combo], 0.0
            continue
        player -= 1
        present[combos[player]] += found
        weight_found[player] += found
        combos[player] += 1


@inlined
def _count(
    runouts: Runouts, ways: Ways, suited: int, unsuited: int, length: int, draws: Shorts,
    counts: Shorts,
) -> None:  # fmt: skip
    """How many runouts of each class the cards that are left can make."""
    left = FULL - unsuited
    draws[0] = 1
    for pattern in range(1, len(draws)):
        top = ways.choose[left >> 4 * ways.top_ranks[pattern] & 7, ways.top_counts[pattern]]
        draws[pattern] = draws[ways.parents[pattern]] * top
    taken = np.uint16(suited)
    for run in range(len(runouts.run_patterns)):
        if runouts.runs[run] >= length:
            break
        count = draws[runouts.run_patterns[run]]
        for each in range(np.uint64(runouts.runs[run]), np.uint64(runouts.runs[run + 1])):
            counts[each] = np.uint16(0) if np.uint16(runouts.suited[each] & taken) else count


@inlined
def _show_down(
    values: Shorts, counts: Shorts, length: int, pot: int, best: Shorts, winners: Shorts,
    slices: NDArray[np.int32], sums: Ints,
) -> None:  # fmt: skip
    players = len(values)
    if players == 2:
        ahead = behind = level = np.int32(0)
        for each in range(length):
            first, second, count = values[0, each], values[1, each], counts[each]
            ahead = np.int32(ahead + (count if first > second else np.uint16(0)))
            behind = np.int32(behind + (count if first < second else np.uint16(0)))
            level = np.int32(level + (count if first == second else np.uint16(0)))
        _credit(sums, 0, ahead, level, pot * ahead + pot // 2 * level)
        _credit(sums, 1, behind, level, pot * behind + pot // 2 * level)
        return
    for each in range(length):
        best[each], winners[each] = values[0, each], 1
    for player in range(1, players):
        for each in range(length):
            value, top = values[player, each], best[each]
            joined = np.uint16(winners[each] + (value == top))
            winners[each] = np.uint16(1) if value > top else joined
            best[each] = max(value, top)
    for each in range(length):
        slices[each] = np.int32(np.float32(pot) / np.float32(winners[each])) * counts[each]
    for player in range(players):
        alone = on_top = share = np.int32(0)
        for each in range(length):
            leads, count, chips = values[player, each] == best[each], counts[each], slices[each]
            on_top = np.int32(on_top + (count if leads else np.uint16(0)))
            alone = np.int32(alone + (count if leads & (winners[each] == 1) else np.uint16(0)))
            share = np.int32(share + (chips if leads else np.int32(0)))
        _credit(sums, player, alone, on_top - alone, share)


@inlined
def _credit(sums: Ints, player: int, wins: np.int32, ties: np.int32, share: np.int32) -> None:
    sums[player, WIN] += wins
    sums[player, TIE] += ties
    sums[player, SHARE] += share


@inlined
def _sort_into_ranks(values: Shorts, counts: Shorts, reaches: Ints, sums: Ints) -> None:
    for player in range(len(values)):
        if reaches[player] < 128:  # Too few to repay nine vector passes.
            for each in range(reaches[player]):
                sums[player, RANKS + (values[player, each] >> CATEGORY_SHIFT)] += counts[each]
            continue
        for category in range(9):
            found = np.int32(0)
            for each in range(reaches[player]):
                count, its = counts[each], np.uint16(values[player, each] >> CATEGORY_SHIFT)
                found = np.int32(found + (count if its == np.uint16(category) else np.uint16(0)))
            sums[player, RANKS + category] += found
