"""What a player's hand and face do while they think, summed up as a few numbers."""

from __future__ import annotations

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, repeat
from numbers import Real
from operator import mul
from statistics import fmean, median
from typing import TYPE_CHECKING, NamedTuple

from gamelab.errors import BadInput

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
LONGEST_WATCH = 30
"""How many seconds of moments are kept, since a round may be waited for without end."""
HABIT_ROUNDS, FEWEST_FOR_A_HABIT = 20, 3
AS_USUAL = 0.12
"""A clench this near the player's habit says nothing."""

Weights = tuple[float, float, float]


class _Signs(NamedTuple):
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


class Tells(_Signs):
    """Each sign runs from 0 to 1, and is None if it was not seen."""

    __slots__ = ()

    def __init__(self, *signs: object, **named: object) -> None:
        self.check()

    def check(self) -> None:
        """Raise unless every sign is a number from 0 to 1 or None. One NaN would spoil all later
        learning."""
        leans = self.weights or ()
        if leans and len(leans) != 3:
            raise BadInput(f"The weights are for rock, paper and scissors, not {leans}.")
        for name, level in chain(zip(SIGNS, self, strict=False), zip(repeat("weights"), leans)):
            if level is not None and not (isinstance(level, Real) and 0 <= float(level) <= 1.00001):
                raise BadInput(
                    f"A tell is a number from 0 to 1, or None if unseen, not {name}={level!r}."
                )


class ClenchHabit:
    """How this player usually holds their hand before a throw. Most hold a fist ready."""

    def __init__(self, earlier: Iterable[Tells] = ()) -> None:
        self._clenches = [tells.hand for tells in earlier]

    @property
    def usual(self) -> float | None:
        seen = [each for each in self._clenches[-5 * HABIT_ROUNDS :] if each is not None]
        return median(seen[-HABIT_ROUNDS:]) if len(seen) >= FEWEST_FOR_A_HABIT else None

    def add(self, tells: Tells) -> None:
        self._clenches.append(tells.hand)

    def take_back(self) -> None:
        self._clenches.pop()


class _Moment(NamedTuple):
    time: float
    seconds: float
    level: float
    telling: bool
    """False while a face merely rests."""


class TellCollector:
    """Gathers the tells before one throw. Moments are weighed by the clock, never by counting
    frames."""

    def __init__(self, start: float) -> None:
        self._start = self._last = start
        self._moments: dict[str, deque[_Moment]] = {sign: deque() for sign in SIGNS}

    def note(self, time: float, clench: float | None, face: Expression | None) -> None:
        if time <= self._last:
            return
        seconds, self._last = min(time - self._last, LONGEST_MOMENT), time
        for moments in self._moments.values():
            while moments and moments[0].time < time - LONGEST_WATCH:
                moments.popleft()

        def add(sign: str, level: float, telling: bool = True) -> None:
            self._moments[sign].append(_Moment(time, seconds, float(level), telling))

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

    def tells(
        self, deadline: float, usual_clench: float | None = None, with_hand: bool = True
    ) -> Tells:
        """Sum up the moments until `deadline`, and no later one."""
        levels: list[float | None] = []
        votes = []
        for sign, noted in self._moments.items():
            moments = [moment for moment in noted if moment.time <= deadline]
            if not moments or (sign == "hand" and not with_hand):
                levels.append(None)
            elif sign in SIGNS[:3]:
                levels.append(closed := _closedness(moments))
                unusual = _unusual(closed, usual_clench) if sign == "hand" else _restless(moments)
                votes.append((closed, unusual * self._seen(moments, deadline)))
            else:
                levels.append(_recent(moments, [moment.level for moment in moments]))
        hand, mouth, eyes, brow, squint, press, smile = levels
        return Tells(hand, mouth, eyes, brow, squint, press, smile, _weights(votes))

    def _seen(self, moments: Sequence[_Moment], deadline: float) -> float:
        """From 0 to 1, how well a sign was in view lately."""
        watched = sum(_lately(moments, deadline))
        return min(1.0, watched / min(HALF_LIFE_SECONDS, max(deadline - self._start, 1e-3)))


def clench_in_words(clench: float, usual: float | None) -> str:
    if usual is None:
        return "no habit yet"
    if not _unusual(clench, usual):
        return "as usual"
    return "tighter" if clench > usual else "looser"


def _unusual(closed: float, usual: float | None) -> float:
    """How much the hand's vote counts: up to twice a face's, since it makes the throw."""
    return 0.0 if usual is None else _ramp(abs(closed - usual), AS_USUAL, 3 * AS_USUAL)


def _restless(moments: Sequence[_Moment]) -> float:
    return _ramp(_recent(moments, [moment.telling for moment in moments]), BLINKING, 0.4) / 2


def _lately(moments: Sequence[_Moment], now: float) -> list[float]:
    """Each moment's seconds, counted for less the longer ago that it was."""
    return [each.seconds * math.exp2((each.time - now) / HALF_LIFE_SECONDS) for each in moments]


def _closedness(moments: Sequence[_Moment]) -> float:
    """How closed a part was, from 0 to 1: the mean of its share of the time, its longest stretches
    and, counting double, its recent level."""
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
    """A moment as open (0), closed (1), or in between (0.5), like a hand with two fingers out."""
    return 0.0 if moment.level < 1 / 3 else 0.5 if moment.level < 2 / 3 else 1.0


def _recent(moments: Sequence[_Moment], values: Sequence[float]) -> float:
    """The mean of `values`, with later moments counting more."""
    weights = _lately(moments, moments[-1].time)
    return sum(map(mul, weights, values)) / sum(weights)


def _weights(votes: Sequence[tuple[float, float]]) -> Weights | None:
    """The lean to each move: mostly closed is rock, mostly open paper, and mixed scissors. Weak
    evidence leans little."""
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
