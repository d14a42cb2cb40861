"""What a player's hand and face do while they think, summed up as a few numbers."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from operator import mul
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from gamelab.vision.tracking.face import Expression

SIGNS = ("hand", "mouth", "eyes", "brow", "squint", "press", "smile")

HALF_LIFE_SECONDS = 1.5
"""A moment this long before the deadline counts half as much as the last one."""
LONGEST_MOMENT = 0.3
"""One frame speaks for no more seconds than this, so a stalled camera is no evidence."""
BLINKING = 0.15
"""The share of the time that a resting face spends blinking or twitching."""
PRESSED = 0.3

Weights = tuple[float, float, float]


class Tells(NamedTuple):
    """Each sign runs from 0 to 1, and is None if it was not seen."""

    hand: float | None = None
    """For the hand, the mouth and the eyes, 1 is closed and 0 is open."""
    mouth: float | None = None
    eyes: float | None = None
    brow: float | None = None
    """For the finer movements, 0 is the player's resting face."""
    squint: float | None = None
    press: float | None = None
    smile: float | None = None
    weights: Weights | None = None
    """The lean to rock, paper and scissors, summing to 1. None when nothing leans."""


class _Moment(NamedTuple):
    seconds: float
    weight: float
    """Its seconds, counted for more the later that they come."""
    level: float
    telling: bool
    """False while a face merely rests."""


class Notebook:
    """Gathers the tells of one thinking time. Moments count by the clock, never by frames."""

    def __init__(self, start: float) -> None:
        self._start = self._last = start
        self._moments: dict[str, list[_Moment]] = {sign: [] for sign in SIGNS}

    def note(self, time: float, clench: float | None, face: Expression | None) -> None:
        if time <= self._last:
            return
        seconds, self._last = min(time - self._last, LONGEST_MOMENT), time
        weight = seconds * self._lateness(time)

        def add(sign: str, level: float, telling: bool = True) -> None:
            self._moments[sign].append(_Moment(seconds, weight, float(level), telling))

        if clench is not None:
            add("hand", clench)
        if face is not None:
            add("mouth", not face.mouth_open, face.mouth_open or face.press > PRESSED)
            add("eyes", face.eyes_shut, face.eyes_shut or face.eyes_wide)
            add("brow", face.brow)
            add("press", face.press)
            add("smile", face.smile)
            if not face.eyes_shut:  # Every blink looks like a squint.
                add("squint", face.squint)

    def tells(self, deadline: float) -> Tells:
        levels: list[float | None] = []
        votes = []
        for sign, moments in self._moments.items():
            if not moments:
                levels.append(None)
            elif sign in SIGNS[:3]:
                levels.append(closed := _closedness(moments))
                votes.append((closed, self._say(sign, deadline)))
            else:
                levels.append(_recent(moments, [moment.level for moment in moments]))
        hand, mouth, eyes, brow, squint, press, smile = levels
        return Tells(hand, mouth, eyes, brow, squint, press, smile, _weights(votes))

    def _lateness(self, time: float) -> float:
        return math.exp2((time - self._start) / HALF_LIFE_SECONDS)

    def _say(self, sign: str, deadline: float) -> float:
        """How much a sign's vote counts. The hand, which makes the throw, counts as two."""
        moments = self._moments[sign]
        watched = sum(moment.weight for moment in moments) / self._lateness(deadline)
        seen = min(1.0, watched / min(HALF_LIFE_SECONDS, max(deadline - self._start, 1e-3)))
        if sign == "hand":
            return seen
        restless = _recent(moments, [moment.telling for moment in moments])
        return seen * _ramp(restless, BLINKING, 0.4) / 2


def _closedness(moments: Sequence[_Moment]) -> float:
    """How often, how long at a stretch, and (counting double) how lately and how hard."""
    stretches = defaultdict(list)
    for state, run in groupby(moments, _state):
        stretches[state].append(sum(moment.seconds for moment in run))
    often, at_a_stretch = (
        fmean(stretches, [measure(lengths) for lengths in stretches.values()])
        for measure in (sum, max)
    )
    lately = _recent(moments, [moment.level for moment in moments])
    return (often + at_a_stretch + 2 * lately) / 4


def _state(moment: _Moment) -> float:
    """Open, closed, or like a hand with two fingers out, half of each."""
    return 0.0 if moment.level < 1 / 3 else 0.5 if moment.level < 2 / 3 else 1.0


def _recent(moments: Sequence[_Moment], values: Sequence[float]) -> float:
    """The mean of `values`, with later moments counting more."""
    weights = [moment.weight for moment in moments]
    return sum(map(mul, weights, values)) / sum(weights)


def _weights(votes: Sequence[tuple[float, float]]) -> Weights | None:
    """Mostly closed leans rock, mostly open paper, mixed scissors; weak evidence leans little."""
    evidence = sum(say for _, say in votes)
    if evidence < 0.1:
        return None
    rock = sum(say * _ramp(closed, 0.5, 0.85) for closed, say in votes)
    paper = sum(say * _ramp(1 - closed, 0.5, 0.85) for closed, say in votes)
    doubt = 0.2
    total = evidence + 3 * doubt
    return (
        (rock + doubt) / total,
        (paper + doubt) / total,
        (evidence - rock - paper + doubt) / total,
    )


def _ramp(value: float, low: float, high: float) -> float:
    return min(1.0, max(0.0, (value - low) / (high - low)))
