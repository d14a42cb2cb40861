"""What the parts of the replay share: the hand, the moment in it, the ranges, and the odds."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from gamelab.holdem.history.hands import HandHistory
from gamelab.holdem.history.listing import OwnHand
from gamelab.holdem.history.moments import Moment, RangeTexts, moments_of
from gamelab.ui.holdem.review.mistakes_panel import find_mistakes
from gamelab.ui.lab import Lab

if TYPE_CHECKING:
    from gamelab.holdem.history.equities import MomentOdds
    from gamelab.holdem.history.mistakes import Mistake


class Playback(QObject):
    opened = Signal()
    """Another hand has been opened."""
    changed = Signal()
    """The moment, the chosen seat or a range has changed, or more odds have arrived."""

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.own: OwnHand | None = None
        self.moments: list[Moment] = []
        self.at = 0
        self.seat = 0
        """The player whose range is being typed."""
        self.odds: dict[int, MomentOdds] = {}
        self._ranges: dict[Hashable, dict[int, str]] = {}
        self._job = lab.job()
        self._job.gathered.connect(self._receive)
        self._job.failed.connect(lab.warn)
        self.mistakes: dict[int, Mistake] = {}
        """By the moment at which the player made them."""
        self._judge = lab.job()
        self._judge.gathered.connect(self._receive_mistakes)
        self._judge.failed.connect(lab.warn)

    @property
    def hand(self) -> HandHistory:
        assert self.own
        return self.own.hand

    @property
    def moment(self) -> Moment:
        return self.moments[self.at]

    @property
    def ranges(self) -> RangeTexts:
        return self._ranges.get(self.hand.key, {})

    def open(self, own: OwnHand) -> None:
        """Start at the player's first decision, with the likeliest opponent's seat chosen."""
        self.own, self.moments = own, moments_of(own.hand)
        actors = [each.decision.player for each in self.moments if each.decision]
        self.at = actors.index(own.player) if own.player in actors else 0
        rivals = [*self.moments[-1].left, *reversed(actors), *range(len(self.hand.players))]
        self.seat = next(player for player in rivals if player != own.player)
        self.mistakes = {}
        self.opened.emit()
        self._ask()
        self._judge.start(lambda: find_mistakes([own]))

    def go_to(self, moment: int) -> None:
        if self.moments:
            self.at = min(max(moment, 0), len(self.moments) - 1)
            self.changed.emit()

    def step(self, steps: int) -> None:
        self.go_to(self.at + steps)

    def step_to_own(self, direction: int) -> None:
        """Go to the player's next decision in that direction, or else to that end of the hand."""
        end = len(self.moments) if direction > 0 else -1
        for number in range(self.at + direction, end, direction):
            decision = self.moments[number].decision
            if self.own and decision and decision.player == self.own.player:
                return self.go_to(number)
        return self.go_to(end)

    def choose_seat(self, player: int) -> None:
        self.seat = player
        self.changed.emit()

    def set_range(self, text: str) -> None:
        self._ranges[self.hand.key] = {**self.ranges, self.seat: text}
        self._ask()

    def _ask(self) -> None:
        self.odds = {}
        question = self.hand, self.moments, self.ranges, self.at
        self._job.start(lambda: _odds(*question))
        self.changed.emit()

    def _receive(self, found: list[MomentOdds]) -> None:
        self.odds |= {each.moment: each for each in found}
        self.changed.emit()

    def _receive_mistakes(self, records: list[float | Mistake]) -> None:
        if found := {each.moment: each for each in records if not isinstance(each, float)}:
            self.mistakes |= found
            self.changed.emit()


def _odds(
    hand: HandHistory, moments: list[Moment], ranges: RangeTexts, first: int
) -> Iterator[MomentOdds]:
    from gamelab.holdem.history.equities import odds_by_moment

    return odds_by_moment(hand, moments, ranges, first)
