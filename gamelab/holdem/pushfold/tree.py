"""Every way that a hand of push or fold can go, and what each ending pays."""

from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.holdem.betting import Betting
from gamelab.holdem.pushfold.matchups import FINISHES
from gamelab.holdem.pushfold.prizes import prize_money
from gamelab.holdem.pushfold.table import MOST_ALL_IN, Table, Turn

Ending = tuple[int, ...]
"""The seats that have not folded when the betting is over."""


class Branches(NamedTuple):
    """What follows a turn."""

    all_in: Turn | Ending
    fold: Turn | Ending | None
    """None where the seat has no choice: it is all in already, or has nothing to call."""


def branches_of(table: Table) -> dict[Turn, Branches]:
    """Every turn, in the order of acting."""
    posted, found = table.posted(), {}
    most = [bet + behind for bet, behind in zip(posted.bets, posted.behind, strict=True)]

    def reach(seat: int, after: tuple[int, ...]) -> Turn | Ending:
        if seat == table.seats:
            return after
        if seat == table.seats - 1 and not after:
            return (seat,)
        later = range(seat + 1, table.seats)
        # A place is kept for each later seat that its blind or ante has put all in.
        if len(after) + len(posted.all_in.intersection(later)) == MOST_ALL_IN:
            return reach(seat + 1, after)
        free = all(most[rival] <= posted.bets[seat] for rival in (*after, *later))
        fold = None if free or seat in posted.all_in else reach(seat + 1, after)
        found[turn := Turn(seat, after)] = Branches(reach(seat + 1, (*after, seat)), fold)
        return turn

    reach(0, ())
    return {turn: found[turn] for turn in sorted(found, key=_order)}


def payoffs(table: Table, endings: list[Ending]) -> list[Floats]:
    """For each ending, what every seat wins or loses, by the `FINISHES` of the hands shown."""
    posted = table.posted()
    by_ending = [_stacks_after(posted, ending) for ending in endings]
    stacks = np.concatenate([[table.stacks], *by_ending])
    worth = prize_money(stacks, table.stacks, table.prizes) if table.payouts else stacks
    return np.split(worth[1:] - worth[0], np.cumsum([len(each) for each in by_ending[:-1]]))


def _order(turn: Turn) -> tuple[int, int, tuple[int, ...]]:
    return turn.seat, len(turn.after), turn.after


def _stacks_after(posted: Betting[float], ending: Ending) -> Floats:
    betting = posted.copy()
    for seat in ending:
        betting.bet(seat, betting.behind[seat])
    called = max(betting.bets[seat] for seat in ending)
    for seat in set(range(len(betting.stacks))) - set(ending):
        betting.bet(seat, min(0, called - betting.bets[seat]))  # An uncalled blind comes back.
        betting.fold(seat)
    finishes = FINISHES[len(ending)]
    stacks = np.tile(np.array(betting.behind, float), (len(finishes), 1))
    for pot in betting.pots():
        for row, places in zip(stacks, finishes, strict=True):
            best = min(places[player] for player in pot.players)
            winners = [ending[player] for player in pot.players if places[player] == best]
            for seat in winners:
                row[seat] += pot.amount / len(winners)
    return stacks
