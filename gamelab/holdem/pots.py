"""The main pot and the side pots that unequal bets make."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

from gamelab.errors import BadInput

MOST_CHIPS = 1e15


class Pot(NamedTuple):
    amount: float
    players: tuple[int, ...]
    """The players who can win it. With only one, it is a bet that nobody called."""


def pots_of(paid: Sequence[float], folded: Sequence[float] = (), middle: float = 0) -> list[Pot]:
    """The pots, the main one first, once the betting is over.

    `paid` is all that each player still in the hand put in, `folded` what each of the others did,
    and `middle` any further chips that everyone plays for.
    """
    # Sums of cents that should be equal can differ in their last bit, which is no side pot.
    paid = [float(f"{amount:.15g}") for amount in paid]
    pots, below, levels = [], 0.0, sorted(set(paid))
    for level in levels:
        top = math.inf if level == levels[-1] else level
        amount = math.fsum(max(0, min(each, top) - below) for each in (*paid, *folded))
        players = tuple(player for player, each in enumerate(paid) if each >= level)
        pots.append(Pot(float(f"{amount + middle:.15g}"), players))
        below, middle = level, 0
    return pots


def all_in_pots(stacks: Sequence[float], players: int, middle: float = 0) -> list[Pot]:
    """The pots when everyone is all in, from amounts that a user gave."""
    if isinstance(stacks, str):
        raise BadInput("Give the stacks as a list of numbers, like [50, 12, 30].")
    if len(stacks) != players:
        raise BadInput(f"Give a stack for each of the {players} players, not {len(stacks)}.")
    for seat, stack in enumerate(stacks, 1):
        if not _is_amount(stack) or not stack:
            raise BadInput(
                f"Seat {seat}: a stack is a number above 0, up to {MOST_CHIPS:.0e}, not {stack!r}."
            )
    if not _is_amount(middle):
        raise BadInput(f"The pot is a number from 0 to {MOST_CHIPS:.0e}, not {middle!r}.")
    return pots_of(stacks, middle=middle)


def _is_amount(value: object) -> bool:
    return isinstance(value, Real) and 0 <= float(value) <= MOST_CHIPS
