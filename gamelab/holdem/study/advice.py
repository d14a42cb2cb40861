"""A decision in words and figures, the same for a call, a shove and an all-in.

Each `on_` function reads the amounts at once, and raises if they are wrong. It returns the slow
part, which takes the number of cores to leave free and yields better and better advice.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from gamelab.holdem.amounts import write_amount
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.scenario import Scenario
from gamelab.holdem.spot import Spot
from gamelab.holdem.study.pot_odds import WeighedCall, pots_after_call
from gamelab.holdem.study.shove import calling_words, read_bet, weigh_shove
from gamelab.holdem.study.showdown import Value, expected, showdowns
from gamelab.holdem.study.stakes import all_in, read_stakes


class PotAdvice(NamedTuple):
    verdict: str
    worth: str
    reason: str = ""
    chances: Sequence[tuple[str, Value]] = ()
    """In pairs: what there is, then what it takes to break even."""
    showdown: ResultWithPots | None = None
    small_print: str = ""
    """How the text was read, and what is taken for granted."""


Weighing = Callable[[int], Iterator[PotAdvice]]


def on_call(scenario: Scenario, spot: Spot, seat: int) -> Weighing:
    stakes = read_stakes(scenario, spot, seat)
    pots, notes = pots_after_call(stakes), stakes.words
    if spot.to_come and stakes.has_more_betting:
        notes += " This takes the call to end the betting: later bets can add to it or take away."

    def weigh(spare_cores: int) -> Iterator[PotAdvice]:
        for showdown in showdowns(spot, pots, spare_cores):
            call = WeighedCall(stakes, showdown)
            title = f"{scenario.whose(seat)} {'equity' if len(pots) == 1 else 'share'}"
            chances = [(title, call.equity), ("Needed", Value(call.equity_needed))]
            yield PotAdvice(call.verdict, call.worth, call.price, chances, showdown, notes)

    return weigh


def on_shove(scenario: Scenario, spot: Spot, seat: int) -> Weighing:
    stakes = read_stakes(scenario, spot, seat)
    bet = read_bet(scenario, spot, stakes)

    def weigh(spare_cores: int) -> Iterator[PotAdvice]:
        calling = calling_words(scenario, spot, bet, 120 // len(spot.seats))
        notes = " ".join([stakes.words, *calling, "Once called, the hand is shown down."])
        for shove in weigh_shove(spot, bet, spare_cores):
            chances = []
            if shove.folds_needed is not None:
                chances += [("Everyone folds", shove.folds), ("Needed", shove.folds_needed)]
            if shove.equity is not None and shove.equity_needed is not None:
                chances += [
                    ("Equity when called", shove.equity),
                    ("Needed", Value(shove.equity_needed)),
                ]
            yield PotAdvice(shove.verdict, shove.worth, shove.break_even, chances, None, notes)

    return weigh


def on_all_in(scenario: Scenario, spot: Spot, seat: int) -> Weighing:
    stacks, pots = all_in(scenario, spot, seat)
    player, notes = (
        spot.seats.index(seat),
        f"Read as all in for {' / '.join(map(write_amount, stacks))}",
    )
    more = round(sum(pot.amount for pot in pots) - sum(stacks), 9)
    notes += f", with {write_amount(more)} more in the pot." if more else "."

    def weigh(spare_cores: int) -> Iterator[PotAdvice]:
        for showdown in showdowns(spot, pots, spare_cores):
            chips = expected(showdown, player)
            gain = Value(chips.mean - stacks[player], chips.error)
            worth = f"On average, the stack of {write_amount(stacks[player])} {gain.words}."
            yield PotAdvice(f"{chips.size} expected", worth, showdown=showdown, small_print=notes)

    return weigh
