"""Rank a round robin, and say how far each place can be trusted.

Every pair plays the same deals, so two bots are compared deal by deal, as in duplicate bridge.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from gamelab.stats import Z95, Interval, mean_interval, rate_interval


class Place(NamedTuple):
    rank: int
    """From 1. A bot shares the rank of the best of its group until that one is clearly ahead."""
    is_tied: bool
    best: int
    worst: int
    """The ranks that it could hold, given who is clearly above it and who clearly below."""
    share: Interval
    """The share of its games that it won."""

    @property
    def rank_in_words(self) -> str:
        return f"={self.rank}" if self.is_tied else str(self.rank)

    @property
    def span_in_words(self) -> str:
        return str(self.best) if self.best == self.worst else f"{self.best}–{self.worst}"


def places(wins: Sequence[Sequence[int]]) -> dict[int, Place]:
    """Each bot's place by its number, best first. `wins[bot][deal]` counts the games won."""
    bots = range(len(wins))
    order = sorted(bots, key=lambda bot: -sum(wins[bot]))
    ranks, leader = {order[0]: 1}, order[0]
    for position, bot in enumerate(order[1:], 2):
        if is_clearly_ahead(wins[leader], wins[bot]):
            leader, ranks[bot] = bot, position
        else:
            ranks[bot] = ranks[leader]
    return {
        bot: Place(
            rank,
            list(ranks.values()).count(rank) > 1,
            min(rank, 1 + sum(is_clearly_ahead(wins[other], wins[bot]) for other in bots)),
            max(rank, len(wins) - sum(is_clearly_ahead(wins[bot], wins[other]) for other in bots)),
            _share(wins[bot], 2 * (len(wins) - 1)),
        )
        for bot, rank in ranks.items()
    }


def is_clearly_ahead(ours: Sequence[int], theirs: Sequence[int]) -> bool:
    """A two-sided test at 5%. Between equals, each deal's lead is as likely to go either way."""
    leads = [one - other for one, other in zip(ours, theirs, strict=True)]
    return sum(leads) > Z95 * math.hypot(*leads)


def _share(wins: Sequence[int], games_a_deal: int) -> Interval:
    """The wider of two intervals. Games on one deal go together, but a few deals may all agree."""
    by_game = rate_interval(sum(wins), games_a_deal * len(wins))
    by_deal = mean_interval([won / games_a_deal for won in wins])
    low, high = min(by_game.low, by_deal.low), max(by_game.high, by_deal.high)
    return Interval(by_game.value, max(low, 0.0), min(high, 1.0))
