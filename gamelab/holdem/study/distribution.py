"""How a range's equity is spread over its hands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats, Ints
from gamelab.holdem.engine.progress import Update
from gamelab.holdem.spot import Spot

BANDS = {"75% or more": 0.75, "50 to 75%": 0.5, "25 to 50%": 0.25, "Under 25%": 0.0}
"""Each band of equity, by its least."""
_EXACT_SECONDS = 8.0
"""How long to wait for an exact answer. That is worth more here, since noise widens a distribution.
"""


class Distribution(NamedTuple):
    combos: Ints
    """The range's combos, the strongest first."""
    equities: Floats
    shares: Floats
    """How often the player holds each of those, given the other's range."""

    def bands(self) -> dict[str, float]:
        """The share of the range in each of `BANDS`."""
        above = [self.shares[self.equities.round(12) >= least].sum() for least in BANDS.values()]
        return dict(zip(BANDS, (np.diff(above, prepend=0) / above[-1]).tolist(), strict=True))

    def curve(self, points: int) -> list[float]:
        """The equity at even steps through the range, from its strongest hand to its weakest."""
        places = np.searchsorted(self.shares.cumsum(), np.linspace(0, 1, points))
        return list(map(float, self.equities[places.clip(max=len(self.equities) - 1)]))


def distribution(update: Update) -> Distribution:
    """How equity is spread over the range of the player on whom an update is focused."""
    assert update.hands is not None
    held = update.hands.weight > 0
    equities, weights = update.hands.equities()[held], update.hands.weight[held]
    order = np.argsort(-equities, kind="stable")
    return Distribution(
        np.flatnonzero(held)[order], equities[order], weights[order] / weights.sum()
    )


def hand_by_hand(
    spot: Spot, players: Sequence[int], spare_cores: int = 0
) -> Iterator[tuple[Update, ...]]:
    """Better and better answers, one focused on each of these players."""
    from gamelab.holdem.engine.equity import Options, stream

    streams = [
        stream(
            spot,
            Options(
                seed=1, focus=player, preview=True, quick=_EXACT_SECONDS, spare_cores=spare_cores
            ),
        )
        for player in players
    ]
    latest = [next(updates) for updates in streams]
    yield tuple(latest)
    for place, updates in enumerate(streams):
        for latest[place] in updates:
            yield tuple(latest)
