"""Find the beats of whatever is pumping, from patches of motion alone.

Lengths are in units of the picture's shorter side.
"""

from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from gamelab.vision.opencv import Image
from gamelab.vision.tracking.motion import Box, Motion, Patch

FALLING = 0.25
"""The slowest fall, in picture heights a second, that is part of a stroke."""
BRAKED = 0.3
"""A stroke has landed when it is down to this share of its top speed."""
SHORTEST_STROKE = 0.04
FEWEST_PIXELS = 40
BLURRED = 1.2
FASTEST = 5.0
"""The fastest fall that is believed. A fist that comes into view, or a cut, seems faster."""
WOBBLE = 0.3
"""A fall of less than this share of the rise before it is no stroke."""
QUICKEST, SLOWEST = 0.24, 1.15
"""The least and most seconds from one beat to the next."""
WIND_UP, WIND_UP_AFTER_A_THROW = 0.3, 0.6
"""How far a hand must rise, as a share of its last stroke, for its next fall to be a beat. A hand
that has thrown bounces, and is then often dropped."""
ON_ITS_WAY = 0.45
"""A hand that has risen by this share is going on to another beat."""
HIGHEST_BOUNCE = 0.8
OPENING_RISE = 0.25
REPEATED_FRAME_SECONDS = 0.05

_numbers = count(1)


class Beat(NamedTuple):
    time: float
    travel: float
    box: Box
    pixels: int
    before: Image
    """The small grey picture as the stroke began."""


@dataclass
class _Stroke:
    began: float
    before: Image
    box: Box
    time: float = 0.0
    travel: float = 0.0
    top_speed: float = 0.0
    pixels: int = 0


class Pump:
    """One thing that goes up and down in one place."""

    def __init__(self, box: Box, time: float) -> None:
        self.box, self.began = box, time
        self.number = next(_numbers)
        self.beats: list[Beat] = []
        self.rise = 0.0
        """How far it has risen since the last beat."""
        self.slowest_rise = 0.0
        """The longest that it has taken, after a beat, to be on its way again."""
        self._last: Beat | None = None
        self._stroke: _Stroke | None = None

    @property
    def is_falling(self) -> bool:
        return self._stroke is not None and self._stroke.travel >= SHORTEST_STROKE

    @property
    def is_down(self) -> bool:
        """Whether it still lies where its last beat left it."""
        return (
            bool(self.beats)
            and self.rise < ON_ITS_WAY * self.beats[-1].travel
            and not self.is_falling
        )

    @property
    def height(self) -> float:
        """From 0 at the foot of a stroke to 1 at its top."""
        fallen = self._stroke.travel if self._stroke else 0.0
        return min(1.0, max(0.0, (self.rise - fallen) / self._last.travel)) if self._last else 0.0

    def has_bounced(self, time: float) -> bool:
        """Whether it rose after a third beat, but part of the way, and the next is overdue."""
        if len(self.beats) < 3 or not self._is_overdue(time):
            return False
        return self.rise < HIGHEST_BOUNCE * max(beat.travel for beat in self.beats[-2:])

    def may_have_opened(self, time: float) -> bool:
        """Whether it stopped near its last beat. Fingers that open look like a rise, which can
        hide the whole of a small stroke."""
        return len(self.beats) > 1 and self._is_overdue(time) and self.rise < OPENING_RISE

    def _is_overdue(self, time: float) -> bool:
        before, last = self.beats[-2:]
        return not self.is_falling and time - last.time > 0.85 * (last.time - before.time)

    def has_stopped(self, time: float) -> bool:
        if self._stroke is not None and time - self._stroke.began < SLOWEST:
            return False
        return self._last is None or time - self._last.time > SLOWEST

    def start_again(self) -> None:
        """Forget the beats so far, since a round has used them, and take a new number."""
        self.number, self.beats, self.slowest_rise = next(_numbers), [], 0.0

    def move(self, time: float, seconds: float, patches: list[Patch], before: Image) -> None:
        stroke = self._stroke
        if stroke and not patches and time - stroke.time < REPEATED_FRAME_SECONDS:
            return
        main = max(patches, key=lambda patch: patch.pixels, default=None)
        speed = min(main.fall / seconds, FASTEST) if main else 0.0
        if main and speed > max(FALLING, BRAKED * stroke.top_speed if stroke else 0):
            self._stroke = stroke = stroke or _Stroke(time - seconds, before, main.box)
            stroke.time, stroke.box = time, stroke.box.joined(main.box)
            stroke.travel += speed * seconds
            stroke.top_speed = max(stroke.top_speed, speed)
            stroke.pixels = max(stroke.pixels, main.pixels)
            self.box = self.box.joined(main.box)
            return
        if stroke:
            self._stroke = None
            self._land(stroke)
        if main and main.fall < 0:
            was_down = self.is_down
            self.rise -= main.fall
            if was_down and not self.is_down:
                self.slowest_rise = max(self.slowest_rise, time - self.beats[-1].time)

    def _land(self, stroke: _Stroke) -> None:
        last = self._last
        beat = Beat(stroke.time, stroke.travel, stroke.box, stroke.pixels, stroke.before)
        least = max(SHORTEST_STROKE, WOBBLE * min(self.rise, last.travel) if last else 0)
        is_a_leap = not last and beat.travel > 0.99 * FASTEST * (stroke.time - stroke.began)
        if beat.travel < least or beat.pixels < FEWEST_PIXELS or is_a_leap:
            self.rise = max(0.0, self.rise - beat.travel)
            return
        if last and self.beats and beat.time - last.time < QUICKEST:  # One stroke, seen as two.
            travel = max(last.travel + beat.travel - self.rise, beat.travel)
            self.beats[-1] = beat = last._replace(
                time=beat.time, travel=travel, box=last.box.joined(beat.box)
            )
        elif last and self.rise < min(last.travel, beat.travel) * self._wind_up:
            self.rise = 0.0
            return
        else:
            if not self.beats:
                self.began = stroke.began
            self.beats.append(beat)
        self._last, self.rise = beat, 0.0
        self.box = beat.box

    @property
    def _wind_up(self) -> float:
        return WIND_UP if self.beats else WIND_UP_AFTER_A_THROW


class Pumps:
    """All that is pumping in one picture, or in one player's half of it."""

    def __init__(self) -> None:
        self.motion = Motion()
        self.all: list[Pump] = []
        self.is_astir = False
        """Whether anything at all moved in the last frame."""
        self.is_fast = False
        """Whether anything rose or fell so fast as to be blurred."""
        self._time = 0.0

    def see(self, image: Image, time: float) -> list[Pump]:
        """Take in a frame. Returns the pumps that have now stopped, which are then forgotten."""
        before, seconds, self._time = self.motion.grey, time - self._time, time
        patches = self.motion.patches(image)
        self.is_astir = bool(patches)
        self.is_fast = any(abs(patch.fall) > BLURRED * seconds for patch in patches)
        if before is None:
            return []
        theirs: dict[Pump, list[Patch]] = {pump: [] for pump in self.all}
        for patch in sorted(patches, key=lambda patch: -patch.pixels):
            near = [pump for pump in theirs if _is_part_of(patch, pump)]
            if near:
                theirs[max(near, key=_standing)].append(patch)
            elif patch.fall > 0:
                theirs[Pump(patch.box, time)] = [patch]
        for pump, its in theirs.items():
            pump.move(time, seconds, its, before)
        self.all = sorted((x for x in theirs if not x.has_stopped(time)), key=_standing)[::-1]
        return [pump for pump in theirs if pump not in self.all]


def _is_part_of(patch: Patch, pump: Pump) -> bool:
    """Whether a patch belongs to a pump. It may lie above or below, since a quick fist leaves a gap
    between frames."""
    reach = pump.box._replace(top=pump.box.top - 0.15, bottom=pump.box.bottom + 0.15)
    return reach.shared(patch.box).area > 0.3 * min(patch.box.area, pump.box.area)


def _standing(pump: Pump) -> tuple[int, float]:
    return min(len(pump.beats), 3), sum(beat.travel * beat.pixels for beat in pump.beats)
