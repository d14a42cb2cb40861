"""The best reply to one rival's habits, looking to the end of the hand.

This round is played out against each hole card. Later rounds are played on the abstraction.
A *level* is a place in the list of stakes: each bet moves the hand up one.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.jit import fast_kernel, inlined
from gamelab.monkeystud.analysis import odds
from gamelab.monkeystud.analysis.abstraction import BANDS, abstraction
from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.rules.hand_state import (
    BET_INDEX,
    CALL_INDEX,
    FIRST_ROUND,
    FOLD_INDEX,
    LAST_ROUND,
    ladder,
)
from gamelab.monkeystud.shark.habits import BETS, RAISES, SETTINGS, STAYS, Habits, setting, tempting
from gamelab.monkeystud.shark.reading import bands_at

Utility = Callable[[Floats], Floats]
"""What it is worth to end the hand this many chips up or down."""

MOST_RAISES = 7
_THEIR_BAND = np.arange(BANDS**2) % BANDS


def heads_up(spot: Spot, holes: Floats, habits: Habits, utility: Utility) -> Floats:
    """What each move is worth against a rival with this range of `holes`."""
    turn, me, owes = spot.turn, spot.turn.position, spot.turn.to_call > 0
    betting = _Betting(me, turn.stakes(MOST_RAISES), turn.dead, turn.raises - owes, habits, utility)
    bands, shares = bands_at(spot, turn), odds.shares(spot)
    mine, theirs = int(bands[me, spot.hole]), bands[1 - me]
    ends = betting.showdowns(shares)
    if turn.round < LAST_ROUND:
        drift = abstraction().drift[turn.round].reshape(BANDS, BANDS, -1)[mine]
        states = np.bincount(theirs, holes, BANDS) @ drift
        later = betting.open_round(turn.round + 1, states) @ drift.T
        # The abstraction knows what more betting will change; the cards know the showdown better.
        later -= betting.showdowns(abstraction().shares[turn.round].reshape(BANDS, BANDS)[mine])
        ends += later.take(theirs, axis=1)
    chances, root = betting.chances[turn.round].take(theirs, axis=2), 2 * owes + me
    return _reply(me, 0, root, len(holes), holes, chances, ends, betting.won, betting.lost)[1]


def new_hand(ante: int, cap: int, habits: Habits, utility: Utility) -> float:
    """What a hand against this rival is worth before the cards and the seats are drawn."""
    stakes, start = ladder(ante, 0, cap, MOST_RAISES), abstraction().start
    seats = (_Betting(me, stakes, 0, 0, habits, utility) for me in (0, 1))
    return float(sum(betting.open_round(FIRST_ROUND, start)[0] @ start for betting in seats) / 2)


class _Betting:
    """The rest of a hand, from a first level that it took `raises` bets to reach."""

    def __init__(
        self, me: int, stakes: list[int], dead: int, raises: int, habits: Habits, utility: Utility
    ) -> None:
        self._me = me
        self.won, self.lost = utility(np.array([np.add(stakes, dead), np.negative(stakes)], float))
        # Only the last bet can be less than the pot.
        last_price = (stakes[-1] - stakes[-2]) / (2 * stakes[-1] + dead) if stakes[1:] else 0
        cells = _cells(len(stakes), min(raises, SETTINGS), me == 1, tempting(last_price))
        self.chances = habits.chances.reshape(3, -1).take(cells, axis=1)
        """The rival's chances of a yes, by [round, choice, level, band]."""

    def showdowns(self, shares: Floats) -> Floats:
        worth: Floats = self.lost[:, None] + (self.won - self.lost)[:, None] * shares
        return worth

    def open_round(self, round: int, states: Floats) -> Floats:
        """What each [level, abstract state] is worth as a round opens on these `states`."""
        if round == LAST_ROUND:
            ends = self.showdowns(abstraction().shares[round])
        else:
            drift = abstraction().drift[round]
            ends = self.open_round(round + 1, states @ drift) @ drift.T
        chances = self.chances[round].take(_THEIR_BAND, axis=2)
        return _open_round(self._me, states, chances, ends, self.won, self.lost)


@cache
def _cells(levels: int, raises: int, rival_first: bool, last_lift: int) -> Ints:
    """Where a round's habits keep the rival's chances, as [choice, level, band]."""
    cells = np.empty((3, levels, BANDS), np.int64)
    for level in range(levels):
        for choice in (BETS, STAYS, RAISES):
            where = max(0, setting(raises + level, rival_first, owes=choice != BETS))
            lift = last_lift if choice == STAYS and level == levels - 1 else 0
            bands = np.minimum(np.arange(BANDS) + lift, BANDS - 1)
            cells[choice, level] = (choice * SETTINGS + where) * BANDS + bands
    return cells


@fast_kernel
def _open_round(
    me: int, states: Floats, chances: Floats, ends: Floats, won: Floats, lost: Floats
) -> Floats:
    values = np.empty_like(ends)
    root, alike = np.int64(0), np.int64(BANDS)  # As literals they would compile `_reply` again.
    for level in range(len(won)):
        value, _ = _reply(me, level, root, alike, states, chances, ends, won, lost)  # type: ignore[arg-type]
        for state in range(len(states)):
            values[level, state] = value[state]
    return values


@inlined
def _turn(bets: int, player: int) -> int:
    """The node at which a player acts after so many bets in this round."""
    return 2 * bets + player


@fast_kernel
def _reply(
    me: int,
    level: int,
    root: int,
    alike: int,
    weights: Floats,
    chances: Floats,
    ends: Floats,
    won: Floats,
    lost: Floats,
) -> tuple[Floats, Floats]:
    """Play one round from `root`, making the best move at each of my turns.

    Each of the `weights` is for one deal, and I cannot tell `alike` neighbouring deals apart.
    Returns the root's value in each deal, and the worth of each of my moves there.
    """
    nodes, deals = 2 * (len(won) - level), len(weights)
    reach, value = np.zeros((nodes + 3, deals)), np.zeros((nodes + 3, deals))
    stays, bets = np.ones((nodes, deals)), np.ones((nodes, deals))
    opening, checked_to = _turn(0, 0), _turn(0, 1)
    for deal in range(deals):
        reach[root, deal] = weights[deal]

    for node in range(root, nodes):
        made, player = divmod(node, 2)
        at, after_bet = level + made, _turn(made + 1, 1 - player)
        can_bet = at + 1 < len(won)
        theirs = player != me
        if theirs and not made:
            for deal in range(deals):
                bets[node, deal] = chances[BETS, at, deal] * can_bet
        elif theirs:
            for deal in range(deals):
                stays[node, deal] = chances[STAYS, at, deal]
                bets[node, deal] = chances[STAYS, at, deal] * chances[RAISES, at, deal] * can_bet
        after, here = reach[after_bet], reach[node]
        for deal in range(deals):
            after[deal] = here[deal] * bets[node, deal]
        if node == opening:
            for deal in range(deals):
                reach[checked_to, deal] = here[deal] * (1 - bets[node, deal] * theirs)

    worth = np.zeros(3)
    for node in range(nodes - 1, root - 1, -1):
        made, player = divmod(node, 2)
        at, after_bet = level + made, _turn(made + 1, 1 - player)
        can_bet = at + 1 < len(won)
        called = value[checked_to] if node == opening else ends[at]
        raised, here = value[after_bet], value[node]
        folded = lost[at - 1] if player == me else won[at - 1]
        if player == me:
            for first in range(0, deals, alike):
                if_fold = if_call = if_bet = 0.0
                for deal in range(np.uint64(first), np.uint64(first + alike)):
                    if_fold += reach[node, deal] * folded
                    if_call += reach[node, deal] * called[deal]
                    if_bet += reach[node, deal] * raised[deal]
                worth[FOLD_INDEX], worth[CALL_INDEX], worth[BET_INDEX] = if_fold, if_call, if_bet
                bet = can_bet and if_bet > if_call
                stay = not made or (if_bet if bet else if_call) >= if_fold
                for deal in range(np.uint64(first), np.uint64(first + alike)):
                    stays[node, deal], bets[node, deal] = stay, stay and bet
        for deal in range(deals):
            if_stay = stays[node, deal] * (called[deal] - folded)
            here[deal] = folded + if_stay + bets[node, deal] * (raised[deal] - called[deal])
    return value[root], worth
