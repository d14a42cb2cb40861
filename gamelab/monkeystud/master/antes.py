"""How fast the antes rise, as seen hand by hand. No schedule is assumed."""

from collections import deque

from gamelab.monkeystud.analysis.spot import Spot
from gamelab.monkeystud.shark.player import HANDS_AHEAD


class Antes:
    def __init__(self) -> None:
        self._recent: deque[int] = deque(maxlen=HANDS_AHEAD)
        """The antes of this game's latest hands."""

    def note(self, spot: Spot) -> None:
        """Take in a hand that is over."""
        due = self._due(spot)
        if self._recent and due < self._recent[-1]:
            self._recent.clear()  # A new game.
        self._recent.append(due)

    def later(self, spot: Spot) -> int:
        """The ante of HANDS_AHEAD hands after this one, if it goes on rising as it has."""
        due = self._due(spot)
        if not self._recent or due < self._recent[-1]:
            return due * (1 + HANDS_AHEAD)  # A game's first hand: its ante is the only rise so far.
        return due + (due - self._recent[0]) * HANDS_AHEAD // len(self._recent)

    def _due(self, spot: Spot) -> int:
        """The ante before a short stack capped it, as near as can be told."""
        capped = spot.ante == min(spot.stacks)
        return max(spot.ante, self._recent[-1]) if capped and self._recent else spot.ante
