"""The pots at a showdown, and what each player can expect from them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelab.holdem import report
from gamelab.holdem.pots import Pot
from gamelab.holdem.results import ResultWithPots
from gamelab.holdem.spot import Spot
from gamelab.stats import Z95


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

    @property
    def size(self) -> str:
        """The value in chips, without its sign, and with no more digits than it has earned."""
        most = 4 if 1e-9 < abs(self.mean) < 0.1 else 2  # The smallest games are played for cents.
        digits = report.places(self.error, most)
        margin = f" ± {max(self.error, 10**-most):,.{digits}f}" if self.error else ""
        return f"{abs(self.mean):,.{digits}f}{margin}"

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

    def verdict(self, gaining: str, losing: str) -> str:
        even = "Too close to say" if self.error else "It breaks even"
        return (even, gaining, losing)[self.sign]


def expected(showdown: ResultWithPots, player: int) -> Value:
    """The chips that a player takes from the pots."""
    return Value(showdown.players[player].expected, showdown.players[player].expected_error)


def showdowns(
    spot: Spot, pots: Sequence[Pot], spare_cores: int = 0, seconds: float | None = None
) -> Iterator[ResultWithPots]:
    """Better and better answers. With `seconds`, each pot gets about that long and no more."""
    from gamelab.holdem.engine.equity import QUICK, Options
    from gamelab.holdem.engine.side_pots import stream_pots

    options = Options(
        seed=1, preview=True, quick=seconds or QUICK, patience=seconds, spare_cores=spare_cores
    )
    return (update.result for update in stream_pots(spot, pots, options))
