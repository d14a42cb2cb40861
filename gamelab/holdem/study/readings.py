"""The betting states that the typed amounts allow.

A pot and a price do not say who has bet, who has yet to call, or how much of the pot is the
player's own. None of that is guessed: each is taken at both of its extremes.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from gamelab.holdem.amounts import check_units, write_amount
from gamelab.holdem.betting import Betting
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.study.slots import WrongAmount, read_blinds, read_slot, read_stack

SLACK = 1e-6
"""Amounts that differ by less than this are equal."""


def readings_of(scenario: Scenario) -> list[Betting[float]]:
    """The extreme states in which the advised seat faces just the pot and price that were typed.

    There is only one if every bet was given. The plainest comes first.
    """
    typed, hero = typed_betting(scenario), scenario.advised
    pot, to_call = read_slot(scenario, "pot"), read_slot(scenario, "to_call")
    if not (pot := typed.pot if pot is None else pot):
        raise WrongAmount(("pot", None), "Give the size of the pot.")
    if to_call is None:
        to_call = max(typed.bets) - typed.bets[hero]
    if to_call > pot + SLACK:
        raise WrongAmount(("pot", None), "The pot includes their bet, so it cannot be smaller.")
    found = list(_extremes(scenario, typed, pot, to_call))
    if not found:
        largest = max(_most_bet(scenario, typed, seat) for seat in typed.left if seat != hero)
        largest = max(typed.bets) if largest > typed.bets[hero] + to_call else largest
        raise WrongAmount(
            ("to_call", None),
            f"A call of {write_amount(to_call)} needs a bet of "
            f"{write_amount(typed.bets[hero] + to_call)} to match, but the largest by these "
            f"amounts is {write_amount(largest)}.",
        )
    if (least := min(betting.pot for betting in found)) > pot + SLACK:
        raise WrongAmount(
            ("pot", None), f"The bets add up to {write_amount(least)}, which is more than the pot."
        )
    distinct = {tuple(round(chips, 6) for chips in each.paid): each for each in found}
    readings = [betting for betting in distinct.values() if betting.pot <= pot + SLACK]
    for betting in readings:
        betting.dead = max(0.0, round(pot - betting.pot, 9))
    if not readings[0].can_act(hero):
        raise WrongAmount(("stack", hero), f"{scenario.whose(hero)} stack is all in the pot.")
    return sorted(readings, key=lambda betting: not is_whole_pot(betting, scenario))


def all_in_betting(scenario: Scenario) -> Betting[float] | None:
    """Where the stacks are all that was given, the state once they have all gone in."""
    betting = typed_betting(scenario)
    stacks = [betting.behind[seat] for seat in betting.left]
    if betting.pot or scenario.pot.strip() or scenario.to_call.strip() or math.inf in stacks:
        return None
    for seat, stack in zip(betting.left, stacks, strict=True):
        betting.bet(seat, stack)
    return betting


def typed_betting(scenario: Scenario) -> Betting[float]:
    """The chips that were typed seat by seat, with the blinds and antes before the flop."""
    seats = scenario.seats
    own = (text for seat in seats for text in (seat.stack, seat.paid))
    forced = [*scenario.blinds.split("/"), scenario.ante]
    check_units([scenario.pot, scenario.to_call, scenario.bet, *forced, *own])
    stacks = [read_stack(scenario, seat) for seat in range(len(seats))]
    positions = [seat.position for seat in seats]
    if sorted(positions) == ["BB", "BTN"] and not scenario.pot.strip():
        positions[positions.index("BTN")] = "SB"  # Between two players, the button posts it.
    betting = Betting(stacks, positions, read_blinds(scenario), read_slot(scenario, "ante") or 0.0)
    if not scenario.street:
        if betting.blinds[1] and "BB" not in positions and not scenario.pot.strip():
            raise WrongAmount(("position", 0), "Give the positions, to say who posts the blinds.")
        betting.post_blinds()
    for seat, stack in enumerate(stacks):
        if (paid := read_slot(scenario, "paid", seat)) is None:
            continue
        if paid > stack + SLACK:
            complaint = "stack includes its bet, so it cannot be smaller than that."
            raise WrongAmount(("stack", seat), f"{scenario.whose(seat)} {complaint}")
        if paid < betting.paid[seat] - betting.bets[seat] - SLACK:
            complaint = "bet includes its ante, so it cannot be smaller than that."
            raise WrongAmount(("paid", seat), f"{scenario.whose(seat)} {complaint}")
        betting.bet(seat, paid - betting.paid[seat])
    for seat in scenario.folded:
        betting.fold(seat)
    return betting


def _extremes(
    scenario: Scenario, typed: Betting[float], pot: float, to_call: float
) -> Iterator[Betting[float]]:
    """States with the right price. Their bets may add up to more than the pot."""
    hero = scenario.advised
    untyped = [seat for seat in typed.left if not scenario.seats[seat].paid.strip()]
    rivals = [seat for seat in untyped if seat != hero]
    highest, whole = max(typed.bets), typed.bets[hero] + typed.behind[hero]
    least = typed.bets[hero]
    if hero in untyped:
        least = max(least, min(highest, whole) - to_call)
    if least + to_call < min(highest, whole) - SLACK:
        return

    if least + to_call <= highest + SLACK:  # A bet that was typed or posted sets the price.
        full, bare = _filled(_raised(typed, hero, least), rivals, pot)
        yield from (full, bare) if to_call else (full,)
    # Seats that differ in nothing would give the same answers.
    alike = {
        (replace(scenario.seats[at], name="", position=""), typed.bets[at]): at for at in rivals
    }
    for bettor in sorted(alike.values(), reverse=True) if to_call else []:
        reach = _most_bet(scenario, typed, bettor)
        if not highest - SLACK <= least + to_call <= reach + SLACK:
            continue
        most = least
        if hero in untyped:
            room = pot - typed.pot + typed.bets[hero] + typed.bets[bettor]
            most = max(least, min(whole - to_call, reach - to_call, (room - to_call) / 2))
        for own in (least, most):
            betting = _raised(_raised(typed, hero, own), bettor, own + to_call)
            yield from _filled(betting, rivals, pot)


def _filled(
    betting: Betting[float], rivals: list[int], pot: float
) -> tuple[Betting[float], Betting[float]]:
    """The state with as much of the pot as can be from these seats, and then with none of it."""
    full = betting.copy()
    for seat in reversed(rivals):
        full.bet(seat, min(full.to_call(seat), max(0.0, pot - full.pot)))
    return full, betting


def _raised(betting: Betting[float], seat: int, bet: float) -> Betting[float]:
    raised = betting.copy()
    raised.bet(seat, bet - betting.bets[seat])
    return raised


def _most_bet(scenario: Scenario, typed: Betting[float], seat: int) -> float:
    return typed.bets[seat] + (0 if scenario.seats[seat].paid.strip() else typed.behind[seat])


def is_whole_pot(betting: Betting[float], scenario: Scenario) -> bool:
    """Whether the bets alone make up the pot: before the flop, or as everyone else is all in."""
    hero = scenario.advised
    if betting.dead > SLACK or betting.waiting(hero):
        return False
    return not scenario.street or all(
        seat in betting.all_in for seat in betting.left if seat != hero
    )


def readings_words(readings: list[Betting[float]], hero: int) -> str:
    """How the amounts were read."""
    first = readings[0]
    words = f"Read as a pot of {write_amount(first.pot)}"
    if price := round(first.to_call(hero), 9):
        words = f"Read as {write_amount(price)} to call into {write_amount(first.pot)}"
    if len(readings) == 1 and any(first.paid):
        words += f": bets of {' + '.join(write_amount(paid) for paid in first.paid if paid)}"
        if first.dead:
            words += f", and {write_amount(first.dead)} from before"
    stacks = [first.stacks[seat] for seat in first.left]
    if min(stacks) < math.inf:
        sizes = ("deep" if stack == math.inf else write_amount(stack) for stack in stacks)
        words += f", with stacks of {' / '.join(sizes)}"
    return f"{words}."
