"""How another page asks the Replay page to show a hand."""

from collections.abc import Mapping
from typing import NamedTuple


class LooseHand(NamedTuple):
    """A hand that belongs to no saved game."""

    title: str
    history: str
    names: Mapping[str, str] = {}
    """By id. A seat with no name goes by its id."""
    holes: Mapping[str, int] = {}
    """The hole cards to show from the start."""
    player: str | None = None
    """Who sits at the bottom."""
    token: int | None = None
    """How many tokens came before the decision to stand at. By default, the first cards."""
    note: str = ""
    """Shown above the table."""
