"""A short-stacked spot on the table, as a question for the push-or-fold solver."""

import math
from typing import NamedTuple

from gamelab import cards
from gamelab.errors import BadInput
from gamelab.holdem.betting import BLINDS, POSITIONS, Betting
from gamelab.holdem.pushfold.table import MOST_ALL_IN, SHORT, Table, Turn
from gamelab.holdem.ranges.parse import reading
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study.readings import SLACK, readings_of
from gamelab.holdem.study.slots import read_prizes


class ShortStack(NamedTuple):
    table: Table
    turn: Turn
    hand: str
    """The advised seat's cards; blank if they are not both known."""


def short_stack(scenario: Scenario) -> ShortStack | None:
    """The spot, if the advised seat is short before the flop and all before it shoved or folded.

    It needs the blinds, and every seat's position and stack.
    """
    if scenario.rules.is_omaha or scenario.street or not scenario.blinds.strip():
        return None
    try:
        betting, *other_readings = readings_of(scenario)
        if other_readings or not all(betting.positions) or math.inf in betting.stacks:
            return None
        order = sorted(
            range(len(betting.stacks)), key=lambda at: POSITIONS.index(betting.positions[at])
        )
        if tuple(betting.positions[seat] for seat in order[-2:]) != BLINDS:
            return None
        stacks = [betting.stacks[seat] for seat in order]
        table = Table(stacks, betting.blinds, betting.ante, read_prizes(scenario), betting.dead)
        held = reading(scenario.text(scenario.advised)).certain
    except BadInput:
        return None
    turn = _turn(betting, order, table, order.index(scenario.advised))
    if turn is None or len(turn.after) >= MOST_ALL_IN or table.depth(turn) > SHORT:
        return None
    return ShortStack(table, turn, cards.names(held) if len(held) == 2 else "")


def _turn(betting: Betting[float], order: list[int], table: Table, hero: int) -> Turn | None:
    """None if anyone has limped, raised less than all in, or acted after the hero."""
    posted, after = table.posted(), []
    for place, seat in enumerate(order):
        has_bet = betting.paid[seat] > posted.paid[place] + SLACK
        covers = all(betting.paid[seat] >= betting.stacks[at] for at in betting.left if at != seat)
        if place < hero and has_bet and (covers or seat in betting.all_in):
            after.append(place)
        elif has_bet or (place >= hero and seat in betting.folded):
            return None
    return Turn(hero, tuple(after)) if after or hero < len(order) - 1 else None
