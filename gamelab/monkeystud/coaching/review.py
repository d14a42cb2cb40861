"""After a game: the decisions that cost a player chips, judged by what they knew at the time."""

from collections.abc import Iterator, Mapping

from gamelab.monkeystud.analysis.spot import read_spot
from gamelab.monkeystud.coaching.advice import HandReview, Slip
from gamelab.monkeystud.coaching.coach import Coach
from gamelab.monkeystud.coaching.puzzles import has_clear_answer
from gamelab.monkeystud.rules.hand import View

NOTICEABLE = 0.05
"""The smallest loss that counts, as a share of the chips at stake. Less is within the figures'
error."""

PART_OF_THE_MIX = 0.1
"""A move that the solver makes this often is never called a slip."""


def review(hands: Mapping[int, View], bots: Mapping[str, str] = {}) -> Iterator[HandReview | None]:
    """Judge hands by number, each as the player saw it at its end. Yields None while it works."""
    coach = Coach()
    for number, ended in hands.items():
        judged = []
        for view, move in _decisions(ended):
            if advice := (yield from coach.advise(view, bots)):
                judged.append(Slip(number, move, advice))
        slips = tuple(filter(_counts, judged))
        puzzles = tuple(slip for slip in slips if has_clear_answer(slip.advice))
        weight = sum(each.advice.weight for each in judged)
        yield HandReview(number, len(judged), slips, puzzles, weight)


def _counts(slip: Slip) -> bool:
    noticeable = slip.cost >= NOTICEABLE * slip.advice.scale
    in_the_mix = (slip.made.share or 0) >= PART_OF_THE_MIX
    return noticeable and not in_the_mix and not slip.advice.is_as_good(slip.made)


def _decisions(view: View) -> Iterator[tuple[View, int]]:
    """Each real choice that the player made, with all that came later cut away."""
    spot, tokens = read_spot(*view), view.history.split()
    if spot is None:
        return
    for turn, move in spot.moves:
        if turn.seat == spot.turn.seat and len(turn.moves) > 1:
            cards, before = view.hand[: turn.round + 2], " ".join(tokens[: turn.token])
            yield View(view.player_id, cards, before), move
