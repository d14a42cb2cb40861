"""One seat's range as it narrows, street by street."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from gamelab.holdem.hits.filters import HITS, combos_by_hit, passing
from gamelab.holdem.hits.flops import flop_chances
from gamelab.holdem.hits.made_hands import MADE, UNPAIRED
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.scenario import Seat
from gamelab.holdem.spot import STREETS


class Hit(NamedTuple):
    name: str
    weights: Range | None
    """The combos that have it, among those that reached the street. None before the flop."""
    share: float
    keeps: bool | None
    """Whether it is kept or dropped; None for neither."""


class Narrowing(NamedTuple):
    """A range on one street."""

    live: Range
    """1 for each combo that no known card blocks."""
    before: Range
    after: Range
    hits: list[Hit]
    counts: dict[str, float]
    """The combos that were left at the end of each street so far."""

    @property
    def trail(self) -> str:
        """Such as "Combos left: preflop 194 → flop 80". Before the flop it sums up the hits."""
        if len(self.counts) == 1:
            paired = (
                hit.share for hit in self.hits if hit.name in MADE and hit.name not in UNPAIRED
            )
            return f"On the flop it has a pair or better {sum(paired):.1%} of the time"
        steps = (f"{street.lower()} {round(count, 1):,g}" for street, count in self.counts.items())
        return f"Combos left: {' → '.join(steps)}"


def narrow(seat: Seat, board: tuple[int, ...], blockers: Collection[int]) -> Narrowing:
    """On the last street of `board`. A filter that fits no combo is listed, to be taken back.

    Before the flop, a hit's share is the chance of flopping it.
    """
    street, whole = len(board), Seat(seat.text).weights(()) * combos.free_of(blockers)
    live = combos.free_of([*blockers, *board]).astype(np.float64)
    before = whole * live * passing((f for f in seat.filters if f.street < street), board)
    chosen = {each.hit: each.keeps for each in seat.filters if each.street == street}
    if board:
        total, by_hit = float(before.sum()) or 1.0, combos_by_hit(board)
        hits = [
            Hit(name, held, round(float(held.sum()) / total, 12), chosen.get(name))
            for name in HITS
            if (held := before * by_hit[name]).any() or name in chosen
        ]
    else:
        chances = flop_chances(before) if before.any() else {}
        hits = [Hit(name, None, chance, None) for name, chance in chances.items()]
    left = {
        name: whole * combos.free_of(board[:size]) * passing(seat.filters, board[:size])
        for size, name in STREETS.items()
        if size <= street
    }
    counts = {name: float(weights.sum()) for name, weights in left.items()}
    return Narrowing(live, before, left[STREETS[street]], hits, counts)
