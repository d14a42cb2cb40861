"""The best reply to several rivals, found by playing this round out over many deals."""

import numpy as np

from gamelab.jit import kernel
from gamelab.monkeystud.odds import Floats, Ints, deal_out
from gamelab.monkeystud.shark.duel import Prize
from gamelab.monkeystud.shark.habits import BETS, RAISES, SETTINGS, STAYS, Habits, setting
from gamelab.monkeystud.shark.reading import bands_at
from gamelab.monkeystud.spot import BET, CALL, Spot

KEPT = (0.85, 0.92, 1.0)
"""By round, the part of its share of the pot that a hand keeps, with more betting to face."""

_PLANS = ((CALL, 0), (CALL, 1), (CALL, 99), (BET, 0), (BET, 1), (BET, 99))
"""A first move, and how many later bets to call before folding."""


def crowd(
    spot: Spot, ranges: Floats, habits: list[Habits], prize: Prize, trials: int, seed: int
) -> Floats:
    """What each move is worth, followed by the plan that suits it best."""
    turn = spot.turn
    live = list(turn.live)
    deals = deal_out(spot, ranges, trials, seed)
    bands = np.take_along_axis(bands_at(spot, turn), deals.holes, axis=1)
    chances = np.array([habits[seat].chances[turn.round] for seat in live])
    opens = chances[:, BETS, setting(turn.raises, first_to_act=False, owes=False)].copy()
    paid, stacks = np.array(spot.paid, float)[live], np.array(spot.stacks, float)[live]
    table = turn.position, float(turn.pot), paid, stacks, turn.raises
    spent, pots, shares = _play_out(
        np.array(_PLANS), *table, opens, chances, bands, deals.grades, seed
    )

    # Nothing is given up where everyone folds, or where no more can be bet.
    settled = (shares > 1) | (spent >= turn.cap)
    wins = np.where(settled, 1, KEPT[turn.round]) * (shares > 0)
    plans = (wins * prize(pots * np.minimum(shares, 1) - spent) + (1 - wins) * prize(-spent)).mean(
        1
    )
    folded = prize(-paid[[turn.position]])
    return np.concatenate([folded, plans.reshape(2, -1).max(axis=1)])


@kernel
def _play_out(
    plans: Ints,
    me: int,
    first_pot: float,
    first_paid: Floats,
    stacks: Floats,
    first_raises: int,
    opens: Floats,
    chances: Floats,
    bands: Ints,
    grades: Ints,
    seed: int,
) -> tuple[Floats, Floats, Floats]:
    """For each [plan, deal]: what I put in, the pot, and my share of it, or 2 if all folded."""
    np.random.seed(seed + 1)
    players, trials = bands.shape
    spent, pots = np.empty((len(plans), trials)), np.empty((len(plans), trials))
    shares = np.zeros((len(plans), trials))
    paid, live, luck = np.empty(players), np.empty(players, np.bool_), np.empty((players, 4))
    for trial in range(trials):
        # Every plan meets the same luck, so that their differences stand out.
        for player in range(players):
            for visit in range(4):
                luck[player, visit] = np.random.random()
        for plan in range(len(plans)):
            pot, stake, raises, left = first_pot, 0.0, first_raises, players
            for player in range(players):
                paid[player], live[player] = first_paid[player], True
                stake = max(stake, paid[player])
            step, opened, calls_left = 0, paid[me] < stake, plans[plan, 1]
            while live[me] and left > 1:
                player, visit = (me + step) % players, step // players
                owed = stake - paid[player]
                step += 1
                if not opened and me + step > players:
                    break
                if not live[player]:
                    continue
                if opened and owed == 0:
                    break
                if player == me:
                    stays, bets = visit == 0 or calls_left > 0, visit == 0 and plans[plan, 0] == BET
                    calls_left -= visit > 0
                elif opened:
                    heat, strength = min(raises, SETTINGS) - 1, bands[player, trial]
                    roll = luck[player, visit % 4] / chances[player, STAYS, heat, strength]
                    stays, bets = roll < 1, roll < chances[player, RAISES, heat, strength]
                else:
                    stays, bets = True, luck[player, 0] < opens[player, bands[player, trial]]
                if not stays:
                    live[player] = False
                    left -= 1
                    continue
                extra = pot + owed if bets else 0.0
                for other in range(players):
                    if live[other]:
                        extra = min(extra, stacks[other] - stake)
                pot, stake = pot + owed + extra, stake + extra
                paid[player] = stake
                if extra > 0:
                    opened, raises = True, raises + 1

            spent[plan, trial], pots[plan, trial] = paid[me], pot
            if live[me]:
                beaten, level = False, 0
                for player in range(players):
                    beaten |= live[player] and grades[player, trial] > grades[me, trial]
                    level += live[player] and grades[player, trial] == grades[me, trial]
                shares[plan, trial] = 2 if left == 1 else 0 if beaten else 1 / level
    return spent, pots, shares
