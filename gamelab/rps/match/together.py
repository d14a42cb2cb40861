"""Whether two hands have made a round. Each is judged by its own motion and by the other's.

Lengths are in palms.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto

from gamelab.rps.match.attempt import LEAST_PATIENCE
from gamelab.rps.match.call import FIST_SECONDS
from gamelab.rps.match.showing import SMALLEST_STROKE, Showing
from gamelab.rps.rules import Move

HOLD_SECONDS, UNPUMPED_HOLD_SECONDS = 0.15, 0.45
TWO_FISTS_SECONDS = 0.6
"""Two fists may only be pausing between beats, so they must lie for this long."""
FRESH_SECONDS = 1.8
ONE_STROKE = 0.6
"""The shortest stroke that makes a throw with no pump before it."""
REACTION_SECONDS = 0.25
"""Seeing a hand and answering it takes at least this long."""
LATE_SECONDS, LATE_UNSEEN_SECONDS = 0.28, 0.35
"""How much later one hand may land. One that comes from out of view had its shape before it could
be seen, so it has longer."""
VAGUE_SECONDS = 0.5
"""A fist that makes small strokes cannot be timed more closely than this."""
ON_THE_BEAT_SECONDS = 0.2
"""A throw that is seen within this time of its hand's last beat was made on that beat."""
OPENING_SECONDS = 0.15
"""An open hand lands within this time of forming. Any later movement is drift."""


class Lead(Enum):
    """What led up to the two shapes."""

    NOTHING = auto()
    SHORT_PUMP = auto()
    PUMP = auto()
    """Three beats or more."""
    COUNT = auto()


def on_the_call(showing: Showing, call: float) -> Showing:
    """In a counted round, whatever was there before the call is thrown on it."""
    return showing._replace(
        formed=max(showing.formed, call), landed=max(showing.landed, call), stroke=ONE_STROKE
    )


def has_thrown(showing: Showing, now: float, since: float, lead: Lead) -> bool:
    """Whether a hand holds a throw that it made after `since`."""
    if showing.move is None:
        return False
    if lead is Lead.COUNT:
        return True
    since = max(since, now - FRESH_SECONDS)
    if lead is Lead.NOTHING:
        has_struck = showing.stroke >= ONE_STROKE and showing.landed > since
        return has_struck and (showing.is_a_fist or showing.formed > since)
    if showing.is_open:
        return showing.formed > since
    return showing.stroke >= SMALLEST_STROKE and showing.landed > since


def are_settled(pair: Sequence[Showing], now: float, lead: Lead) -> bool:
    """Whether both throws have been held for long enough that neither will change."""
    hold = UNPUMPED_HOLD_SECONDS if lead is Lead.NOTHING else HOLD_SECONDS
    patience = LEAST_PATIENCE
    if all(showing.is_a_fist for showing in pair):
        if lead in (Lead.NOTHING, Lead.SHORT_PUMP):
            return False
        patience = TWO_FISTS_SECONDS
    if lead is Lead.COUNT:
        patience = FIST_SECONDS
    last = max(_shown(showing) for showing in pair)
    must_wait = lead is Lead.COUNT or any(showing.is_a_fist for showing in pair)
    return all(x.held >= hold for x in pair) and (not must_wait or now - last >= patience)


def look_like_a_throw(pair: Sequence[Showing], lefts: Sequence[bool]) -> bool:
    """Whether two strokes with no pump before them are throws, and not hands drawn back or a
    greeting. `lefts` says of each hand whether it is the one on the picture's left."""
    if all(x.move is Move.PAPER for x in pair):
        return all(x.origin.imag < -SMALLEST_STROKE for x in pair)
    return all(
        math.isinf(x.stroke)
        or min(x.origin.imag, x.origin.real if is_left else -x.origin.real) < -ONE_STROKE / 2
        for x, is_left in zip(pair, lefts, strict=True)
    )


def lateness(late: Showing, early: Showing, last_beats: Sequence[float] = ()) -> float:
    """By how many seconds a throw came after the other, if it may have been an answer. Else 0.

    `last_beats` are when the two last came down, if both pumped. Those time a blurred hand better
    than the tracker, which finds it late. A hand that was read late is timed by when it was last
    a fist.
    """
    lag = _shown(late) - _shown(early)
    beat_lag = last_beats[0] - last_beats[1] if last_beats else math.inf
    off_beat = (abs(_thrown(x) - at) for x, at in zip((late, early), last_beats, strict=False))
    are_on_their_beats = max(off_beat, default=math.inf) < ON_THE_BEAT_SECONDS
    if are_on_their_beats and beat_lag > LATE_SECONDS and lag > REACTION_SECONDS / 2:
        return beat_lag
    if any(x.is_a_fist and x.stroke < ONE_STROKE for x in (late, early)) and lag < VAGUE_SECONDS:
        return 0.0
    if late.is_open and late.last_fist - _shown(early) > REACTION_SECONDS:
        return lag
    landed = min(late.landed, late.formed + OPENING_SECONDS) if late.is_open else late.landed
    thrown, limit = max(landed, late.last_fist), LATE_SECONDS
    if math.isinf(late.stroke):
        limit = LATE_UNSEEN_SECONDS
        if abs(beat_lag) <= LATE_SECONDS:
            return 0.0
    after = thrown - _thrown(early)
    return max(lag, after) if after > limit and lag > REACTION_SECONDS / 2 else 0.0


def _shown(showing: Showing) -> float:
    """When the other player could first tell the throw. A fist is no rock until it lands."""
    return showing.formed if showing.is_open else max(showing.formed, showing.landed)


def _thrown(showing: Showing) -> float:
    return max(showing.formed, showing.landed)
