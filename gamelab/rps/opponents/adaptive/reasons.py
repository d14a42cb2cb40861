"""One true sentence for a prediction: the clearest count that supports it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamelab.rps.opponents.adaptive.context_counts import WIN_STAY, Context, ContextCounts, Fact
from gamelab.rps.opponents.adaptive.tell_reader import Sighting
from gamelab.rps.opponents.explanation import Read
from gamelab.rps.rules import THREE, Move, Outcome, outcome, points
from gamelab.stats import rate_interval
from gamelab.words import counted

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
        return f"{self.words} {counted(self.hits, 'time')} in {self.tries:,}."


def from_tells(
    sightings: Sequence[Sighting], moves: Sequence[Move], move: Move, by_habit: Move
) -> tuple[str, Read]:
    """Why the tells led it to play `move`: a throw that it beats comes more often with this look,
    or one that beats it comes less often."""
    best, found = 0.0, (f"Your tells tipped it into playing {move.word}.", Read(by_habit))
    for split, is_high, alike, unlike in sightings:
        tries, others = sum(alike), sum(unlike)
        for throw, hits, elsewhere in zip(moves, alike, unlike, strict=True):
            support = points(move, throw) * (hits / tries - elsewhere / others)
            clearness = support * split.gap * tries / (tries + 1)
            if clearness > best:
                seen = split.words(is_high)
                claim = _Claim(f"When {seen}, you threw {throw.word}", hits, tries)
                best, found = clearness, (str(claim), Read(by_habit, split.sign, is_high, seen))
    return found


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
