"""All that a drawn Hold'em table shows. The odds table and the replay each describe theirs so."""

from collections.abc import Sequence
from typing import NamedTuple

from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.spot import Place


class SeatPicture(NamedTuple):
    name: str
    ink: str
    """The colour of its name, its bar and its range."""
    cards: Sequence[int | None] = (None, None)
    """None is a card that lies face down."""
    weights: Range | None = None
    """A range, which is drawn in place of the cards."""
    position: str = ""
    stack: str = ""
    equity: float | None = None
    """Fills the bar under `words`."""
    words: str = ""
    """The equity as a figure, or else what to say in its place."""
    words_ink: str = "text"
    margin: str = ""
    """The error of the equity."""
    chips: str = ""
    """Shown between the seat and the middle: its bet, what it does now, or what it has won."""
    chips_stand_out: bool = False
    outline: str = ""
    """The colour of a frame that marks the seat out."""
    has_folded: bool = False
    pattern: str = ""
    """An Omaha pattern or a short range, which is written across the cards."""


class TablePicture(NamedTuple):
    seats: Sequence[SeatPicture] = ()
    """In clockwise order."""
    bottom: int = 0
    """The seat that is drawn at the bottom."""
    board: Sequence[int] = ()
    pot: str = ""
    marked: Sequence[int] = ()
    """Cards that get a gold frame."""
    dead: Sequence[int] | None = None
    """None leaves out the place for dead cards."""
    cursor: Place | None = None
    """Where the next card that is picked will go."""
