"""Reads the hand of a player who was counted in, once the call has come."""

from typing import NamedTuple

from gamelab.rps.match.attempt import LEAST_PATIENCE
from gamelab.rps.match.gestures import NO_HAND, NO_THROW
from gamelab.rps.match.landing import KEPT_MOVING
from gamelab.rps.match.posture import Posture
from gamelab.rps.match.seen import Seen
from gamelab.rps.match.style import AT_THE_HEAD, CROWDED, TOO_LOW
from gamelab.rps.rules import Move

FIST_SECONDS, OPEN_SECONDS = 0.65, 0.35
"""How long after the call a fist is given to open, and an open shape to change."""
HOLD_SECONDS = 0.2
NEXT_BEAT_SECONDS, LONGEST_WAIT = 0.8, 1.6
"""A fist that has just stirred may be starting to pump. It is given the first of these for its next
beat, until the second has passed since the call."""


class Miss(NamedTuple):
    """Why there is no throw yet."""

    why: str
    is_a_round: bool = False
    """Whether the player is plainly trying to throw, so that to fail is a void."""


def read(seen: Seen, time: float, call: float) -> Move | Miss:
    showing, since_the_call = seen.showing, time - call
    if showing is None:
        return Miss(NO_HAND)
    if seen.posture is not Posture.RAISED:
        return Miss(TOO_LOW if seen.posture is Posture.LOWERED else AT_THE_HEAD)
    if seen.is_crowded:
        return Miss(CROWDED)
    if showing.move is None:
        return Miss(seen.reading.why or NO_THROW, is_a_round=showing.held > LEAST_PATIENCE)
    hold, wait = (
        (LEAST_PATIENCE, FIST_SECONDS) if showing.is_a_fist else (HOLD_SECONDS, OPEN_SECONDS)
    )
    if showing.held < hold:
        return Miss(KEPT_MOVING if since_the_call > 2 * wait else "")
    if showing.is_a_fist and since_the_call < LONGEST_WAIT:
        pumping = seen.pumping
        has_beaten = pumping and pumping.is_sure and time - pumping.landed < NEXT_BEAT_SECONDS
        if has_beaten or time - showing.landed < LEAST_PATIENCE:
            return Miss("")
    is_ready = since_the_call >= wait and seen.reading.move == showing.move
    return showing.move if is_ready else Miss("")
