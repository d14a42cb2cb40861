"""One shape in one place: since when a hand has held it, and how it got there.

Lengths are in palms.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gamelab.rps.match.landing import LIKE_A_FIST
from gamelab.rps.rules import Move
from gamelab.vision.tracking.hands import Hand

MEMORY_SECONDS = 2.5
GAP_SECONDS = 0.3
"""A hand or a shape that is not seen for longer than this has gone."""
STILL = 0.45
"""How far a hand that keeps still may wander."""
STROKE_SECONDS = 0.5
REBOUND, REBOUND_SHARE = 0.9, 0.35
"""A hand has landed once it stays within this share of its stroke from where it stops, up to the
length of the longest rebound."""
SMALLEST_STROKE = 0.15


class Showing(NamedTuple):
    """What a hand is holding now. Times are those of frames."""

    move: Move | None
    """None for a shape that is no throw."""
    held: float
    """For how many seconds it has kept both its shape and its place."""
    formed: float
    """When the shape was first seen."""
    landed: float
    stroke: float = 0.0
    """How far it came just before it landed. It is infinite if it came from out of view."""
    last_fist: float = -math.inf
    """When it was last seen as a fist before it formed or landed."""
    origin: complex = 0j
    """Where the stroke began, from where it landed: to the right, and down."""

    @property
    def is_open(self) -> bool:
        return self.move is not None and self.move not in LIKE_A_FIST

    @property
    def is_a_fist(self) -> bool:
        return self.move in LIKE_A_FIST


class _Sighting(NamedTuple):
    time: float
    move: Move | None
    palm: complex = 0j
    middle: complex = 0j
    """The middle of all the landmarks, which also moves when a hand waves from the wrist."""
    size: float = 1.0


class Sightings:
    """The last seconds of one hand. A reader that needs no landmarks gives shapes with no hand."""

    def __init__(self) -> None:
        self._all: deque[_Sighting] = deque()
        self._began: float | None = None

    def add(self, time: float, move: Move | None, hand: Hand | None) -> None:
        if self._began is None:
            self._began = time
        if hand:
            middle = complex(*hand.points[:, :2].mean(axis=0))
            self._all.append(_Sighting(time, move, complex(*hand.centre), middle, hand.size))
        elif move:
            self._all.append(_Sighting(time, move))
        while self._all and self._all[0].time < time - MEMORY_SECONDS:
            self._all.popleft()

    def showing(self, now: float) -> Showing | None:
        if not self._all or now - self._all[-1].time > GAP_SECONDS:
            return None
        seen = _without_flickers(list(self._all))
        last = seen[-1]
        recent = (x.move for x in reversed(seen) if x.move and last.time - x.time <= GAP_SECONDS)
        move = next(recent, None)
        shaped = list(_with_shape(seen, move))
        formed, size = shaped[-1].time, float(np.median([x.size for x in seen[-5:]]))
        held = max(0.0, shaped[0].time - max(formed, _still_since(seen, size)))
        landed, stroke, origin = self._landing(seen, size)
        until = landed if move in LIKE_A_FIST else formed
        fists = (x.time for x in seen if x.move in LIKE_A_FIST and x.time < until)
        return Showing(move, held, formed, landed, stroke, max(fists, default=-math.inf), origin)

    def rise_and_fall(self, since: float) -> float:
        """How many pixels lie between the palm's highest and lowest places since then."""
        levels = [each.palm.imag for each in self._all if each.time >= since]
        return max(levels, default=math.inf) - min(levels, default=0)

    def _landing(self, seen: list[_Sighting], size: float) -> tuple[float, float, complex]:
        """When the hand came to where it is, from how far, and from where."""
        run, place = list(_unbroken(seen)), seen[-1].palm
        away = [abs(x.palm - place) / size for x in run]
        widest = max(
            far
            for x, far in zip(run, away, strict=True)
            if run[0].time - x.time <= 3 * STROKE_SECONDS
        )
        assert self._began is not None
        was_away = run[-1].time > max(self._began, run[0].time - MEMORY_SECONDS) + GAP_SECONDS
        near = min(REBOUND, max(SMALLEST_STROKE, REBOUND_SHARE * widest))
        if was_away and run[0].time - run[-1].time < 2 * STROKE_SECONDS:
            near = REBOUND  # Most of its stroke was out of view, and may have been long.
        outside = next((n for n, far in enumerate(away) if far > near), None)
        if outside is None:
            landed = run[-1].time
        else:
            share = (near - away[outside - 1]) / (away[outside] - away[outside - 1])
            landed = run[outside - 1].time + share * (run[outside].time - run[outside - 1].time)
        before = [x.palm - place for x in run if 0 <= landed - x.time <= STROKE_SECONDS]
        farthest = max(before, key=abs, default=0j) / size
        came_into_view = was_away and run[-1].time > landed - GAP_SECONDS
        return landed, math.inf if came_into_view else abs(farthest), farthest


def _without_flickers(seen: list[_Sighting]) -> list[_Sighting]:
    """Give a reading that differs from both of its neighbours theirs, if they agree."""
    for n in range(1, len(seen) - 1):
        if seen[n - 1].move and seen[n - 1].move == seen[n + 1].move:
            seen[n] = seen[n]._replace(move=seen[n - 1].move)
    return seen


def _unbroken(seen: list[_Sighting]) -> Iterator[_Sighting]:
    """The sightings, latest first, back to the last time that the hand was gone."""
    yield seen[-1]
    for later, earlier in pairwise(reversed(seen)):
        if later.time - earlier.time > GAP_SECONDS:
            return
        yield earlier


def _with_shape(seen: list[_Sighting], move: Move | None) -> Iterator[_Sighting]:
    """The sightings of this shape, latest first, back to the last that showed another."""
    since = seen[-1].time
    for each in reversed(seen):
        if each.move not in (move, None) or since - each.time > GAP_SECONDS:
            return
        if each.move == move:
            since = each.time
            yield each


def _still_since(seen: list[_Sighting], size: float) -> float:
    run = list(_unbroken(seen))
    places = np.array([(x.middle.real, x.middle.imag) for x in run])
    spreads = np.maximum.accumulate(places) - np.minimum.accumulate(places)
    return run[int((np.hypot(*spreads.T) <= STILL * size).sum()) - 1].time
