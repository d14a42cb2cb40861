"""Pot odds, and the value of a call that ends the betting."""

from typing import NamedTuple

from gamelab.stats import Z95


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

    def verdict(self, equity: float, std_error: float) -> str:
        value = self.value(equity)
        if abs(value) <= max(Z95 * self.value_error(std_error), 0.005):
            return "Too close to say" if std_error else "It breaks even"
        return "Call" if value > 0 else "Fold"
