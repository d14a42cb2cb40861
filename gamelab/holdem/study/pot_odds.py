"""The value of a call that ends the betting, side pots included."""

from typing import NamedTuple

from gamelab.holdem import report
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.pots import Pot
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.study.showdown import Value, expected
from gamelab.holdem.study.stakes import Stakes, WrongAmount


class WeighedCall(NamedTuple):
    """A call, and the showdown that follows it."""

    stakes: Stakes
    showdown: ResultWithPots

    @property
    def value(self) -> Value:
        """What calling gains over folding."""
        chips, error = expected(self.showdown, self.stakes.player)
        return Value(chips - self.stakes.cost, error)

    @property
    def winnable(self) -> float:
        """The pots that the caller plays for, the call included."""
        return sum(pot.amount for pot in self.showdown.pots if self.stakes.player in pot.players)

    @property
    def equity(self) -> Value:
        """The caller's share of those pots."""
        chips, error = expected(self.showdown, self.stakes.player)
        return Value(chips / self.winnable, error / self.winnable)

    @property
    def equity_needed(self) -> float:
        return self.stakes.cost / self.winnable

    @property
    def verdict(self) -> str:
        return self.value.verdict("Call", "Fold")

    @property
    def worth(self) -> str:
        return f"On average, calling {self.value.words}."

    @property
    def price(self) -> str:
        stakes = self.stakes
        won, needed = self.winnable - stakes.cost, report.percent(self.equity_needed)
        words = (
            f"{'All in for' if stakes.cost == stakes.behind else 'Paying'} "
            f"{write_amount(stakes.cost)} to win {write_amount(won)} is "
            f"{round(won / stakes.cost, 2):,g} to 1, which needs {needed}."
        )
        added = sum(pot.amount for pot in self.showdown.pots) - stakes.pot - stakes.cost
        if added >= 0.005:
            words += f" That counts {write_amount(added)} from those who are still to call."
        return words


def pots_after_call(stakes: Stakes) -> list[Pot]:
    """Everyone who is still in matches the bet or is all in."""
    if not stakes.to_call:
        raise WrongAmount(("to_call", None), "Give the amount to call.")
    return stakes.pots(stakes.to_call)
