"""The best reply to several rivals, found by playing this round out over many deals."""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import inlined, kernel
from gamelab.monkeystud.analysis.odds import deal_out
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand import bet_size
from gamelab.monkeystud.rules.hand_state import BET_INDEX, CALL_INDEX
from gamelab.monkeystud.shark.habits import BETS, RAISES, SETTINGS, STAYS, Habits, setting
from gamelab.monkeystud.shark.heads_up import Utility
from gamelab.monkeystud.shark.reading import bands_at

KEPT = (0.85, 0.92, 1.0)
"""By round, the part of its chance of the pot that a hand keeps, with more betting to face."""

_PLANS = (
    (CALL_INDEX, 0),
    (CALL_INDEX, 1),
    (CALL_INDEX, 99),
    (BET_INDEX, 0),
    (BET_INDEX, 1),
    (BET_INDEX, 99),
)
"""A first move, and how many later bets to call before folding."""

_ROLLS = 3
"""Random numbers for each rival and deal. One whose turn comes more often than this reuses them."""


class _Table(NamedTuple):
    """The players still in, as the turn comes to `me`."""

    me: int
    pot: float
    raises: int
    paid: Floats
    stacks: Floats
    opens: Floats
    """[player, band]: the chance of betting when checked to."""
    chances: Floats
    """[player, choice, setting, band]"""


def multiway(
    spot: Spot, ranges: Floats, habits: list[Habits], utility: Utility, trials: int, seed: int
) -> Floats:
    """What each move is worth, followed by the plan that suits it best."""
    turn, live = spot.turn, list(spot.turn.live)
    chances = np.array([habits[seat].chances[turn.round] for seat in live])
    opens = chances[:, BETS, setting(turn.raises, first_to_act=False, owes=False)].copy()
    paid, stacks = np.array(spot.paid, float)[live], np.array(spot.stacks, float)[live]
    table = _Table(turn.position, float(turn.pot), turn.raises, paid, stacks, opens, chances)
    deals = deal_out(spot, ranges, trials, seed)
    bands = np.take_along_axis(bands_at(spot, turn), deals.holes, axis=1)
    # Every plan meets the same cards and the same luck, so that their differences stand out.
    luck = np.random.default_rng(seed).random((len(live), trials, _ROLLS))
    spent, pots, stayed = _play_out(table, np.array(_PLANS), bands, luck)

    final = np.where(stayed, deals.grades[:, None].astype(np.int16), -1)
    winners = final == final.max(axis=0)
    settled = (stayed.sum(axis=0) == 1) | (spent >= turn.cap)
    wins = winners[table.me] * np.where(settled, 1, KEPT[turn.round])
    results = wins * utility(pots / winners.sum(axis=0) - spent) + (1 - wins) * utility(-spent)
    return np.append(utility(-paid[[table.me]]), results.mean(axis=1).reshape(2, -1).max(axis=1))


_bet_size = inlined(bet_size)


@inlined
def _shortest(table: _Table, live: Ints) -> float:
    shortest = np.inf
    for player in range(len(live)):
        if live[player]:
            shortest = min(shortest, table.stacks[player])
    return shortest


@kernel
def _play_out(table: _Table, plans: Ints, bands: Ints, luck: Floats) -> tuple[Floats, Floats, Ints]:
    """For each [plan, deal]: what I put in, the pot, and (by player first) who stayed."""
    me, (players, trials) = table.me, bands.shape
    spent, pots = np.empty((len(plans), trials)), np.empty((len(plans), trials))
    stayed = np.empty((players, len(plans), trials), np.int8)
    paid, live = np.empty(players), np.empty(players, np.int8)
    for plan in range(len(plans)):
        for trial in range(trials):
            pot, stake, raises = table.pot, 0.0, table.raises
            for player in range(players):
                paid[player], live[player] = table.paid[player], 1
                stake = max(stake, paid[player])
            player, visit, opened = me, 0, paid[me] < stake
            while live[me]:
                owed, strength = stake - paid[player], bands[player, trial]
                if opened and not owed:
                    break  # Back with whoever bet last.
                roll = luck[player, trial, visit % _ROLLS]
                if not live[player]:
                    stays = bets = False
                elif player == me:
                    stays, bets = (
                        visit <= plans[plan, 1],
                        visit == 0 and plans[plan, 0] == BET_INDEX,
                    )
                elif opened:
                    heat = min(raises, SETTINGS) - 1
                    roll /= table.chances[player, STAYS, heat, strength]
                    stays, bets = roll < 1, roll < table.chances[player, RAISES, heat, strength]
                else:
                    stays, bets = True, roll < table.opens[player, strength]

                live[player] = stays
                if stays:
                    extra = _bet_size(pot, owed, _shortest(table, live) - stake) if bets else 0.0
                    pot, stake = pot + owed + extra, stake + extra
                    paid[player] = stake
                    opened, raises = opened or extra > 0, raises + (extra > 0)
                player = (player + 1) % players
                visit += player == me
                if player == 0 and not opened:
                    break  # Everyone checked.
            spent[plan, trial], pots[plan, trial] = paid[me], pot
            for player in range(players):
                stayed[player, plan, trial] = live[player]
    return spent, pots, stayed
