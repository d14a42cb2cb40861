"""Pot odds, and the value of a call that ends the betting."""

from typing import NamedTuple


class Call(NamedTuple):
    pot: float
    """Everything in the middle, the bet to be called included."""
    cost: float

    @property
    def pot_odds(self) -> float:
        """So many to one."""
        return self.pot / self.cost

    @property
    def equity_needed(self) -> float:
        return self.cost / (self.pot + self.cost)

    def value(self, equity: float) -> float:
        """What calling gains on average over folding."""
        return equity * (self.pot + self.cost) - self.cost

    def value_error(self, std_error: float) -> float:
        return std_error * (self.pot + self.cost)
