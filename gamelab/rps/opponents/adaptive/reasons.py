"""One true sentence for a prediction: the clearest count that supports it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelab.rps.opponents.adaptive.context_counts import WIN_STAY, Context, ContextCounts, Fact
from gamelab.rps.opponents.adaptive.tell_reader import Lookalikes
from gamelab.rps.rules import THREE, Move, Outcome, outcome, points
from gamelab.stats import rate_interval

FEWEST = 3
"""Fewer sightings than this are not called a habit."""
NEWCOMER = 12
"""For this many rounds the prior knows more about the player than their own counts do."""

_DOING = {Outcome.WIN: "winning", Outcome.LOSS: "losing", Outcome.TIE: "tying"}


class _Claim(NamedTuple):
    words: str
    hits: int
    tries: int

    def __str__(self) -> str:
        return f"{self.words} {self.hits:,} times in {self.tries:,}."


def from_tells(lookalikes: Lookalikes | None, moves: Sequence[Move], expected: Move) -> str:
    if lookalikes is not None:
        part = "lips" if lookalikes.sign == "press" else lookalikes.sign
        words = f"When your {part} looked like that, you threw {expected.word}"
        claim = _Claim(words, lookalikes.counts[moves.index(expected)], sum(lookalikes.counts))
        if _holds(claim, len(moves)):
            return str(claim)
    return f"Your tells tipped it towards {expected.word}."


def from_habits(contexts: ContextCounts, moves: Sequence[Move], expected: Move) -> str:
    claims = []
    for context, words in _wordings(contexts, moves, expected):
        counts = contexts.exact(context)
        claims.append(_Claim(words, counts[moves.index(expected)], sum(counts)))
    sound = [claim for claim in claims if _holds(claim, len(moves))]
    if sound:
        return str(max(sound, key=lambda claim: rate_interval(claim.hits, claim.tries).low))
    if contexts.rounds < NEWCOMER:
        return "It hardly knows you yet, so it went by how other people play."
    return f"No one habit stood out, but small ones added up to {expected.word}."


def _holds(claim: _Claim, size: int) -> bool:
    return claim.hits >= FEWEST and claim.hits / claim.tries >= 1.25 / size


def _wordings(
    contexts: ContextCounts, moves: Sequence[Move], expected: Move
) -> Iterator[tuple[Context, str]]:
    """The contexts that are simple enough to say, as they stand now."""
    last, its_last, before = (moves[place] for place in contexts.recent[:3])
    result = outcome(last, its_last)
    threw = f"you {'stayed on' if expected == last else 'moved to'} {expected.word}"
    yield Context(), f"You have thrown {expected.word}"
    yield Context((Fact.LAST,)), f"After {last.word} {threw}"
    yield Context((Fact.ITS_LAST,)), f"After its {its_last.word} you threw {expected.word}"
    yield Context((Fact.LAST, Fact.RESULT)), f"After {_DOING[result]} with {last.word} {threw}"
    yield Context((Fact.LAST_2, Fact.LAST)), f"After {before.word} then {last.word} {threw}"
    # With five moves, two beat any move and two lose to it: only "the same" names one step.
    if expected == last or len(moves) == len(THREE):
        shift = ("repeated", "threw what beats", "threw what loses to")[points(expected, last)]
        yield WIN_STAY, f"After a {result} you {shift} your last move"
        yield Context((), Fact.LAST), f"You {shift} your last move"
    if expected == its_last or len(moves) == len(THREE):
        reply = ("copied", "threw what beats", "threw what loses to")[points(expected, its_last)]
        yield Context((), Fact.ITS_LAST), f"You {reply} its last move"
