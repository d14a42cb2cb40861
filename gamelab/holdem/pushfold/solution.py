"""A solved table: each turn's range, and the verdict on one hand."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gamelab.arrays import Floats
from gamelab.errors import BadInput
from gamelab.holdem.amounts import write_amount
from gamelab.holdem.pushfold.table import MOST_ALL_IN, SHORT, Table, Turn
from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.format import write_range
from gamelab.holdem.ranges.parse import read_range

ERROR_PER_SEAT = 0.01
"""About how far off a gain can be, in big blinds. It grows with the cards that are folded."""


class Play(NamedTuple):
    """How one hand is played at one turn."""

    all_in: float
    """How often it shoves or calls."""
    gain: float
    """What that wins over folding, in chips or in prize money."""


@dataclass(frozen=True, eq=False)
class Spot:
    """One seat's turn, solved. The arrays have the 169 hands in the order of the grid."""

    seat: int
    after: tuple[int, ...]
    all_in: Floats
    gains: Floats
    chance: float
    """How often the turn comes."""
    locked: bool

    @property
    def turn(self) -> Turn:
        return Turn(self.seat, self.after)

    @property
    def action(self) -> str:
        return "Call" if self.after else "Shove"

    @cached_property
    def hands(self) -> dict[str, Play]:
        plays = map(Play, self.all_in.tolist(), self.gains.tolist())
        return dict(zip(map(combos.cell_name, range(169)), plays, strict=True))

    @property
    def share(self) -> float:
        """The share of all combos that go all in."""
        return float(self.all_in @ combos.CELL_SIZES / combos.COUNT)

    @property
    def range(self) -> str:
        """The hands that go all in, as range text."""
        return range_text(self.all_in)


class Verdict(NamedTuple):
    hand: str
    """The hand's name on the grid, such as "A5s"."""
    action: str
    """ "Shove", "Call" or "Fold"; or "Either", where they are too close to tell apart."""
    gain: float
    """What going all in wins over folding, in chips or in prize money."""
    big_blinds: float
    """That gain in big blinds."""
    sentence: str


@dataclass(frozen=True)
class Solution:
    table: Table
    exploitability: float
    """The most that any seat could gain by playing its unlocked turns otherwise, in big blinds a
    hand."""
    spots: tuple[Spot, ...]
    """Every turn that leaves a choice, in the order of acting."""

    def spot(self, seat: int, after: tuple[int, ...] = ()) -> Spot:
        for spot in self.spots:
            if spot.turn == (seat, tuple(sorted(after))):
                return spot
        raise BadInput(
            f"Seat {seat} has no choice after seats {list(after)}. Seats count from 0, and at most "
            f"{MOST_ALL_IN} go all in."
        )

    def verdict(self, hand: str, seat: int, after: tuple[int, ...] = ()) -> Verdict:
        """The best play of a hand, such as "Ah5h" or "A5s", against the other seats' ranges."""
        spot, name = self.spot(seat, after), combos.cell_name(read_hand(hand))
        gain = spot.hands[name].gain
        big_blinds = gain / self.table.big_blind_worth
        doing = "calling" if after else "shoving"
        if self.is_close(gain):
            action, sentence = (
                "Either",
                f"{name} is too close to tell: {doing} and folding are nearly level.",
            )
        else:
            action = spot.action if gain > 0 else "Fold"
            size = self.figure(abs(gain)).removeprefix("+")
            unit = "in prize money" if self.table.payouts else "big blinds"
            sentence = f"{action} {name}: {doing} {'gains' if gain > 0 else 'loses'} {size} {unit}."
        return Verdict(name, action, gain, big_blinds, sentence)

    def is_close(self, gain: float) -> bool:
        """Whether a gain or a loss is within the solver's error."""
        return abs(gain) < ERROR_PER_SEAT * self.table.seats * self.table.big_blind_worth

    @property
    def unit(self) -> str:
        """The unit of `figure`."""
        return "prize money" if self.table.payouts else "big blinds"

    def figure(self, gain: float) -> str:
        """A gain with its sign, to about a hundredth of a big blind."""
        worth = self.table.big_blind_worth
        if not self.table.payouts:
            gain, worth = gain / worth, 1
        return f"{gain:+z,.{max(0, 2 - math.floor(math.log10(1.25 * worth)))}f}".replace("-", "−")

    def heading(self, turn: Turn) -> str:
        """A turn and the size of its range, such as "SB, first in: shove 58.3%"."""
        spot = self.spot(*turn)
        locked = " (locked)" if spot.locked else ""
        return f"{self.table.describe(turn)}: {spot.action.lower()} {spot.share:.1%}{locked}"

    def as_text(self, turn: Turn, hand: str) -> str:
        """The whole question, one turn's range, and the verdict on one hand."""
        table = self.table
        seats = zip(table.positions, map(write_amount, table.stacks), strict=True)
        stakes = {
            "Blinds": table.blinds,
            "Ante": [table.ante],
            "Big blind's ante": [table.big_blind_ante],
            "Prizes": table.payouts,
        }
        lines = [f"Push or fold: {'; '.join(map(' '.join, seats))}"]
        for title, chips in stakes.items():
            if any(chips):
                lines.append(f"{title}: {' / '.join(f'{each:,.12g}' for each in chips)}")
        for spot in self.spots:
            if spot.locked or spot.turn == turn:
                lines += [self.heading(spot.turn), f"    {spot.range or 'no hand'}"]
        lines += [self.verdict(hand, *turn).sentence, self.caveat(turn)]
        return "\n".join(filter(None, lines))

    @property
    def summary(self) -> str:
        """How near to an equilibrium this is, and what it assumes."""
        return (
            f"Solved to within {max(self.exploitability, 0.0001):.4f} big blinds a hand. Each gain "
            "assumes that the others keep to these ranges. Later hands and a fourth all-in "
            "are left out."
        )

    def caveat(self, turn: Turn) -> str:
        """Why this turn's answer may not be how to play it, if there is a reason."""
        if (depth := self.table.depth(turn)) <= SHORT:
            return ""
        return (
            f"At {depth:,.0f} big blinds people also raise less than all in, which is left out. "
            f"Push or fold suits {SHORT} or fewer."
        )


def range_text(all_in: Floats) -> str:
    """How often each of the 169 hands is played, as range text."""
    return write_range(all_in.astype(np.float64).round(2)[combos.CELL])


def read_hand(text: str) -> int:
    """The grid's cell for two cards, or for a name such as "A5s"."""
    cells = np.unique(combos.CELL[read_range(text) > 0])
    if len(cells) != 1:
        raise BadInput(f"“{text}” is not one hand, like Ah5h, A5s or 77.")
    return int(cells[0])
