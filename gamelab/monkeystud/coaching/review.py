"""After a game: the decisions that cost a player most, judged by what they knew at the time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.coaching.coach import Advice, Coach, Option
from gamelab.monkeystud.rules.hand import View

NOTICEABLE = 0.05
"""Of the pot. A smaller loss is within the error of the figures."""

PART_OF_THE_MIX = 0.1
"""A move that the solver makes this often is never called a slip."""


class Slip(NamedTuple):
    hand: int
    """Its place among the hands reviewed."""
    view: View
    """What the player saw as they decided."""
    advice: Advice
    made: Option
    better: Option

    @property
    def cost(self) -> float:
        """In chips, on average: the hand itself may well have been won."""
        return self.better.worth - self.made.worth


class Review(NamedTuple):
    slips: tuple[Slip, ...]
    """Costliest first."""
    decisions: int
    """How many have been judged so far."""
    total: int


def review(views: Sequence[View]) -> Iterator[Review | None]:
    """Judge each hand, given as the player saw it at its end. Yields None while it works."""
    decisions = [(hand, *each) for hand, view in enumerate(views) for each in _decisions(view)]
    coach = Coach()
    slips: list[Slip] = []
    yield Review((), 0, len(decisions))
    for done, (hand, view, move) in enumerate(decisions, 1):
        for advice in coach.advise(view):
            if advice is None or not advice.options:
                yield None
                continue
            made = next(option for option in advice.options if option.move == move)
            slip = Slip(hand, view, advice, made, max(advice.options, key=lambda o: o.worth))
            if slip.cost >= NOTICEABLE * advice.turn.pot and (made.share or 0) < PART_OF_THE_MIX:
                slips = sorted([*slips, slip], key=lambda each: -each.cost)
        yield Review(tuple(slips), done, len(decisions))


def _decisions(view: View) -> Iterator[tuple[View, int]]:
    """Each real choice that the player made, with all that came later cut away."""
    spot, tokens = read_spot(*view), view.history.split()
    if spot is None:
        return
    for turn, move in spot.moves:
        if turn.seat == spot.turn.seat and len(turn.moves) > 1:
            cards, before = view.hand[: turn.round + 2], " ".join(tokens[: turn.token])
            yield View(view.player_id, cards, before), move
