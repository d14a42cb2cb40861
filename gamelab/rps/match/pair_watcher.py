"""Follows two people's hands, one on each side of the picture."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gamelab.rps.match.followed_hand import FollowedHand, Look, Read
from gamelab.rps.match.gestures import unless_cut_off
from gamelab.rps.match.landing import LIKE_A_FIST
from gamelab.rps.match.posture import Posture, posture
from gamelab.rps.match.pumping_hand import shifted
from gamelab.rps.match.pumps import Pumps
from gamelab.rps.match.seen import Pumping, Seen, Side
from gamelab.rps.match.strokes import Strokes
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.opencv import Image
from gamelab.vision.tracking.hands import WRIST, Hand
from gamelab.vision.tracking.tracker import Tracker

PACE_SECONDS, LONGEST_WAIT = 0.06, 0.27
"""The least and most seconds between two looks at a hand."""
REACH, SEARCH = 0.7, 0.58
"""How far across the picture a hand is followed, and how far it is searched for, as shares of the
width. Fingers cross the middle, but a wrist stays on its own side."""
SAME_HAND = 0.6
"""Two sightings whose palms are within this many palm lengths are of one hand."""


class _Player:
    def __init__(self, read: Read, side: Side) -> None:
        self.side, self.followed, self.pumps = side, FollowedHand(PACE_SECONDS), Pumps()
        self.strokes = Strokes()
        self.is_lost = True
        self._read = read

    @property
    def is_a_blur(self) -> bool:
        """Whether the hand was lost in a stroke that is not over, so that a search is in vain."""
        pump = next((pump for pump in self.pumps.all if pump.beats), None)
        is_in_the_air = pump is not None and not pump.is_down and self.pumps.is_fast
        return self.is_lost and is_in_the_air

    @property
    def is_open(self) -> bool:
        return self.followed.reading.move not in (None, *LIKE_A_FIST)

    def can_wait(self, time: float, rival: "_Player") -> bool:
        """Whether a look would show nothing new. Once one hand is open a fist is timed closely, in
        case it is late."""
        followed, strokes = self.followed, self.strokes
        if strokes.has_landed or time - followed.looked >= LONGEST_WAIT:
            return False
        if followed.is_confirmed and strokes.has_kept_its_shape:
            return True
        return strokes.is_in_the_air and followed.reading.move in LIKE_A_FIST and not rival.is_open

    def look(self, frame: Frame, tracker: Tracker, rival: Hand | None) -> Look:
        width = frame.image.shape[1]
        reach, is_left = round(REACH * width), self.side is Side.LEFT
        left = 0 if is_left else width - reach
        part = frame.image[:, left : left + reach]
        if self.is_lost:
            part = _painted_out(part, self._not_theirs(width, rival), left, is_left)
        found = tracker.follow(part, frame.time, int(not is_left), self.strokes.moved)
        hand = found and shifted(found, left, 0)
        if hand and not self._owns(hand, width, rival):
            hand = None
        self.is_lost = hand is None
        self.strokes.start_from(hand)
        return Look(hand, unless_cut_off(self._read(frame.image, hand), hand, frame.image))

    def report(self, frame: Frame) -> Seen:
        hand = self.followed.hand and (self.strokes.hand or self.followed.hand)
        showing = self.followed.showing
        pumping = None
        if pump := next((pump for pump in self.pumps.all if pump.beats), None):
            beats, landed = len(pump.beats), pump.beats[-1].time
            pumping = Pumping(pump.number, pump.began, beats, landed, pump.height, beats > 1)
        held_as = posture(hand, False, None, frame.image) if hand else Posture.RAISED
        return Seen(self.followed.reading, hand, showing, held_as, pumping=pumping)

    def _not_theirs(self, width: int, rival: Hand | None) -> float:
        """The column beyond which a search would only find the rival's hand."""
        if self.side is Side.LEFT:
            return max(width / 2, min(SEARCH * width, rival.centre[0] if rival else width))
        return min(width / 2, max((1 - SEARCH) * width, rival.centre[0] if rival else 0))

    def _owns(self, hand: Hand, width: int, rival: Hand | None) -> bool:
        if rival and np.linalg.norm(hand.centre - rival.centre) < SAME_HAND * hand.size:
            return False
        across = float(hand.points[WRIST, 0]) / width
        if self.side is Side.RIGHT:
            across = 1 - across
        # A lone hand near the middle would otherwise be found by both players.
        return across < (0.5 if self.is_lost and rival is None else SEARCH)


class PairWatcher:
    """Looks at the two hands in turn, and at a pumping fist only as it lands. The beats come from
    motion, in every frame."""

    def __init__(self, read: Read, sides: Sequence[Side]) -> None:
        self._players = [_Player(read, side) for side in sides]
        self._last: Frame | None = None

    def look(self, frame: Frame, tracker: Tracker) -> tuple[Seen, ...]:
        image, time = frame.image, frame.time
        last, self._last = self._last, frame
        has_time_for_both = last is None or time - last.time >= PACE_SECONDS
        in_turn = sorted(self._players, key=lambda player: player.followed.looked)
        has_looked = False
        for player, rival in (in_turn, in_turn[::-1]):
            player.pumps.see(image[:, player.side.columns(image.shape[1])], time)
            if last:
                player.strokes.move_on(last, frame)
            if player.is_a_blur:
                player.followed.lose(time)
            elif not player.can_wait(time, rival) and (has_time_for_both or not has_looked):
                look = partial(player.look, frame, tracker, rival.followed.hand)
                has_looked = player.followed.follow(image, time, player.pumps.is_astir, look)
            if player.strokes.hand and player.followed.looked < time:
                player.followed.pass_by(
                    time, player.strokes.hand, player.strokes.has_kept_its_shape
                )
        return tuple(player.report(frame) for player in self._players)


def _painted_out(part: Image, column: float, left: int, is_left: bool) -> Image:
    """One player's part of the picture, made blank beyond a column of the whole."""
    painted, edge = part.copy(), round(column) - left
    painted[:, slice(edge, None) if is_left else slice(edge)] = part[::16, ::16].mean(axis=(0, 1))
    return painted
