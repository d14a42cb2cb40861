"""Who has put what into the pot, from the few amounts that a player types."""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple

from gamelab.errors import BadInput
from gamelab.holdem.amounts import check_units, read_amount, write_amount
from gamelab.holdem.pots import Pot, pots_of
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import Spot

Slot = tuple[Literal["pot", "to_call", "bet", "stack", "paid", "calls"], int | None]
"""A field of the scenario, or of one of its seats."""

_SLACK = 1e-6
_TITLES = {
    "pot": "The pot",
    "to_call": "To call",
    "bet": "The bet",
    "stack": "stack",
    "paid": "bet",
}


class WrongAmount(BadInput):
    """Something is wrong with the text of one slot."""

    def __init__(self, slot: Slot, message: str) -> None:
        super().__init__(message)
        self.slot = slot


class Stakes(NamedTuple):
    """The chips as one player faces a decision. Tuples have an entry for each of the spot's."""

    player: int
    pot: float
    to_call: float
    stacks: tuple[float, ...]
    """Before `paid` left them. Infinite where none was given."""
    paid: tuple[float, ...]
    folded: tuple[float, ...]
    """What each folded seat put in."""

    @property
    def middle(self) -> float:
        """The rest of the pot, from earlier streets, which everyone plays for."""
        return round(self.pot - math.fsum(self.paid + self.folded), 9)

    @property
    def behind(self) -> float:
        return self.stacks[self.player] - self.paid[self.player]

    @property
    def cost(self) -> float:
        """Of a call: a short stack calls for less."""
        return min(self.to_call, self.behind)

    @property
    def has_more_betting(self) -> bool:
        """Whether the player and an opponent both have chips left after a call."""
        level = self.paid[self.player] + self.to_call
        return self.behind > self.to_call and sum(stack > level for stack in self.stacks) > 1

    @property
    def words(self) -> str:
        """How the amounts were read, and how the pot was taken to be made up."""
        words = f"Read as {write_amount(self.to_call)} to call into {write_amount(self.pot)}"
        if not self.to_call:
            words = f"Read as a pot of {write_amount(self.pot)}"
        if self.middle < 0:
            return f"{words}, to which no one else adds."
        if any(self.paid):
            words += f": bets of {' + '.join(map(write_amount, self.paid))}"
            if earlier := self.middle + sum(self.folded):
                words += f", and {write_amount(earlier)} from before"
        if min(self.stacks) < math.inf:
            stacks = ("deep" if each == math.inf else write_amount(each) for each in self.stacks)
            words += f", with stacks of {' / '.join(stacks)}"
        return f"{words}."

    def matched(self, chips: float) -> list[float]:
        """What each has in once the player adds `chips`, and the others match it if they can."""
        level = self.paid[self.player] + chips
        return [round(min(stack, level), 9) for stack in self.stacks]

    def pots(self, chips: float) -> list[Pot]:
        return pots_of(self.matched(chips), self.folded, self.middle)


def slot_text(scenario: Scenario, slot: Slot) -> str:
    field, seat = slot
    return str(getattr(scenario if seat is None else scenario.seats[seat], field))


def read_slot(scenario: Scenario, slot: Slot) -> float | None:
    """The amount in a slot; None if it is blank."""
    (field, seat), text = slot, slot_text(scenario, slot)
    try:
        return read_amount(text) if text.strip() else None
    except BadInput as error:
        title = _TITLES[field] if seat is None else f"{scenario.whose(seat)} {_TITLES[field]}"
        raise WrongAmount(slot, f"{title}: {error}") from None


def read_stakes(scenario: Scenario, spot: Spot, seat: int) -> Stakes:
    """Where a seat's part of the pot is not given, it has matched the bet or is all in."""
    if seat not in spot.seats:
        raise BadInput(f"Seat {seat + 1} is not in the hand.")
    texts = (text for each in scenario.seats for text in (each.stack, each.paid))
    check_units([scenario.pot, scenario.to_call, scenario.bet, *texts])
    pot, to_call = (read_slot(scenario, (field, None)) or 0.0 for field in ("pot", "to_call"))
    if not pot:
        raise WrongAmount(("pot", None), "Give the size of the pot.")
    if to_call > pot:
        raise WrongAmount(("pot", None), "The pot includes their bet, so it cannot be smaller.")
    given = {at: read_slot(scenario, ("paid", at)) for at in range(len(scenario.seats))}
    folded = tuple(chips for at, chips in given.items() if chips and at not in spot.seats)
    known = {
        place: chips for place, at in enumerate(spot.seats) if (chips := given[at]) is not None
    }
    stacks = tuple(_read_stack(scenario, at, given[at] or 0) for at in spot.seats)

    player = spot.seats.index(seat)
    if to_call and math.isclose(known.get(player, 0) + to_call, stacks[player]):
        # A short stack's call is all that it has, though the bet is larger.
        to_call = max(to_call, max(known.values(), default=0) - known.get(player, 0))
    stakes = Stakes(player, pot, to_call, stacks, (), folded)
    level = _level(stakes, known, is_preflop=len(spot.board) < 3)
    paid = [known.get(each, min(stack, level)) for each, stack in enumerate(stacks)]
    paid[player] = level - to_call
    stakes = stakes._replace(paid=tuple(round(chips, 9) for chips in paid))
    _check(stakes, scenario, seat, is_detailed=bool(known) or min(stacks) < math.inf)
    return stakes


def all_in(scenario: Scenario, spot: Spot, seat: int) -> tuple[list[float], list[Pot]]:
    """The stacks, and the pots if all of them go in."""
    check_units(each.stack for each in scenario.seats)
    stacks = [_read_stack(scenario, at, 0) for at in spot.seats]
    if math.inf in stacks:
        raise WrongAmount(("stack", spot.seats[stacks.index(math.inf)]), "Give every stack.")
    if not scenario.pot.strip():
        return stacks, pots_of(stacks)
    stakes = read_stakes(scenario, spot, seat)
    return stacks, pots_of(stacks, stakes.folded, stakes.middle)


def _read_stack(scenario: Scenario, seat: int, paid: float) -> float:
    stack = read_slot(scenario, ("stack", seat))
    if stack is not None and not stack >= paid + _SLACK * (paid == 0):
        complaint = "stack includes its bet, so it must be above 0 and no smaller than that."
        raise WrongAmount(("stack", seat), f"{scenario.whose(seat)} {complaint}")
    return math.inf if stack is None else stack


def _level(stakes: Stakes, known: Mapping[int, float], is_preflop: bool) -> float:
    """The bet to be matched, counted from where the stacks are.

    The player is taken to have put in nothing yet, and the rest of the pot to be from earlier
    streets. But preflop there are none, nor are there where several all-ins add up to the pot.
    """
    if stakes.player in known:
        return known[stakes.player] + stakes.to_call
    open_stacks = [
        stack for each, stack in enumerate(stakes.stacks) if each not in (stakes.player, *known)
    ]
    least = max(stakes.to_call, *known.values(), 0)
    if known or min(stakes.stacks) == math.inf:
        return least
    # The level at which the bets alone make the pot.
    left, sharing = stakes.pot - sum(stakes.folded) + stakes.to_call, len(open_stacks) + 1
    for stack in sorted(open_stacks):
        if stack * sharing < left:
            left, sharing = left - stack, sharing - 1
    whole, largest = left / sharing, max(open_stacks)
    if is_preflop or (len(open_stacks) > 1 and math.isclose(whole, largest)):
        return max(least, min(whole, largest))
    return least


def _check(stakes: Stakes, scenario: Scenario, seat: int, is_detailed: bool) -> None:
    level = stakes.paid[stakes.player] + stakes.to_call
    highest = max(chips for each, chips in enumerate(stakes.paid) if each != stakes.player)
    if stakes.behind <= _SLACK:
        complaint = f"stack is all in the pot, with {write_amount(level - stakes.to_call)} bet."
        raise WrongAmount(("stack", seat), f"{scenario.whose(seat)} {complaint}")
    if abs(highest - level) > _SLACK:
        raise WrongAmount(
            ("to_call", None),
            f"A call of {write_amount(stakes.to_call)} needs a bet of {write_amount(level)} to "
            f"match, but the largest by these amounts is {write_amount(highest)}.",
        )
    if is_detailed:
        check_covered(stakes)


def check_covered(stakes: Stakes) -> None:
    """Refuse a pot that is too small to hold everyone's bets."""
    if stakes.middle < -_SLACK:
        raise WrongAmount(
            ("pot", None),
            f"The bets would add up to {write_amount(stakes.pot - stakes.middle)}, more than the "
            "pot. Give what each player has put in so far, or fold those who are out.",
        )
