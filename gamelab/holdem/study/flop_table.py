"""Two seats on every flop, in the groups that players sort flops by."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from gamelab.holdem import report
from gamelab.holdem.engine.flops import every_flop
from gamelab.holdem.engine.textures import TEXTURES, Group, by_texture, group_of
from gamelab.holdem.scenario import Scenario


class FlopTable(NamedTuple):
    whole: Group
    groups: dict[str, list[Group]]
    """Under each way of sorting flops."""

    @property
    def words(self) -> str:
        flops = self.whole.flops
        ahead = sum(flop.chance for flop in flops if round(flop.equity, 12) > 0.5)
        return (
            f"{report.percent(self.whole.equity)} overall, and above half on "
            f"{report.percent(round(ahead, 12), most=1)} of flops. Exact, for all {len(flops):,} "
            "that differ by more than their suits."
        )

    def curve(self) -> tuple[list[float], list[float]]:
        """From the best flop to the worst: the chance of one as good, and its equity."""
        flops = sorted(self.whole.flops, key=lambda flop: -flop.equity)
        return list(accumulate(flop.chance for flop in flops)), [flop.equity for flop in flops]


def flop_table(
    scenario: Scenario, seat: int, rival: int, spare_cores: int = 0
) -> Iterator[float | FlopTable]:
    """How much is done, and last the table. Of other seats, only the known cards count."""
    spot = replace(scenario, board="").among((seat, rival)).spot()
    if rival < seat:
        spot = replace(spot, weights=spot.weights[[1, 0]], seats=(seat, rival))
    for update in every_flop(spot, spare_cores=spare_cores):
        yield update.done
    flops = list(update.flops)
    yield FlopTable(group_of("", flops), {title: by_texture(flops, title) for title in TEXTURES})
