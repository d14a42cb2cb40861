"""What an option is worth: one figure, or the span between its extremes."""

from collections.abc import Generator, Iterable
from typing import NamedTuple, Self, TypeVar

from gamelab.holdem import report
from gamelab.stats import Z95

Answer = TypeVar("Answer")
Steps = Generator[None, None, Answer]
"""Long work that has no progress to report."""


class Value(NamedTuple):
    """An average, and its standard error if it was sampled."""

    mean: float
    error: float = 0.0

    @property
    def sign(self) -> int:
        """1 for a gain and -1 for a loss; 0 for neither, or one that a sample cannot tell."""
        if abs(self.mean) <= max(Z95 * self.error, 1e-9):
            return 0
        return 1 if self.mean > 0 else -1

    def less(self, other: "Value") -> "Value":
        return Value(self.mean - other.mean, self.error + other.error)

    @property
    def digits(self) -> str:
        """The value without its sign, and with no more digits than it has earned."""
        return f"{abs(self.mean):,.{report.places(self.error, self._most_places)}f}"

    @property
    def size(self) -> str:
        """The digits, with their ± if they were sampled."""
        if not self.error:
            return self.digits
        most = self._most_places
        return f"{self.digits} ± {max(self.error, 10**-most):,.{report.places(self.error, most)}f}"

    @property
    def signed(self) -> str:
        if not self.error and not self.sign:
            return "0"
        return f"{'+' if round(self.mean, 9) >= 0 else '−'}{self.digits}"

    @property
    def words(self) -> str:
        """Such as "gains 1.20 (exact)"."""
        verb = "gains" if round(self.mean, 9) >= 0 else "loses"
        return f"{verb} {self.size}{'' if self.error else ' (exact)'}"

    @property
    def percent(self) -> str:
        """The value written as a chance."""
        figure = report.percent(round(self.mean, 12), self.error)
        return f"{figure} {report.margin(self.error)}" if self.error else figure

    @property
    def _most_places(self) -> int:
        return 4 if 1e-9 < abs(self.mean) < 0.1 else 2  # The smallest games are played for cents.


class Span(NamedTuple):
    """The least and the most that something is worth, over all that is left open."""

    low: Value
    high: Value

    @classmethod
    def of(cls, values: Iterable[Value]) -> Self:
        ordered = sorted(values)
        return cls(ordered[0], ordered[-1])

    @property
    def is_one_figure(self) -> bool:
        return self.low.signed == self.high.signed

    @property
    def figure(self) -> str:
        return self.low.signed if self.is_one_figure else f"{self.low.signed} to {self.high.signed}"

    @property
    def words(self) -> str:
        """Such as "gains 1.20 (exact)" or "loses 2.00 to 3.50"."""
        low, high = self
        if self.is_one_figure:
            return low.words
        if low.mean >= 0:
            return f"gains {low.digits} to {high.digits}"
        return (
            f"loses {high.digits} to {low.digits}" if high.mean < 0 else f"is worth {self.figure}"
        )


NOTHING = Span(Value(0.0), Value(0.0))
"""The worth of folding, which every other option is counted against."""
