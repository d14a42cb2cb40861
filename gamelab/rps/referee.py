"""Play rounds from a recording, with the code that the window runs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import COUNTED, Phase
from gamelab.rps.match.seen import Side
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.match.watcher import Read, Watcher, by_geometry
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.rules import THREE, Move
from gamelab.vision.camera.pipeline import Frame
from gamelab.vision.tracking.tracker import Tracker


class Call(NamedTuple):
    """The referee's word on a round. Times are seconds into the recording."""

    sealed: float
    time: float
    throws: list[Move]
    why_void: str = ""


def referee(
    frames: Iterable[Frame],
    tracker: Tracker,
    players: int = 1,
    moves: Sequence[Move] = THREE,
    read: Read = by_geometry,
) -> Iterator[Call]:
    now, opponent = 0.0, Opponent(moves=moves)
    alone = Match(
        moves, opponent.choose, lambda: now, lambda x: opponent.observe(x.player, x.rival)
    )
    alone.restart()
    pair = TwoPlayerMatch(moves, ("Left", "Right"), lambda: now)
    match = alone if players == 1 else pair
    watcher = Watcher(read, (Side.WHOLE,) if players == 1 else (Side.LEFT, Side.RIGHT))
    for frame in frames:
        now, sealed, phase, played = frame.time, alone.sealed_at, match.phase, match.score.last
        watcher.is_counting = phase in COUNTED
        sight = watcher.look(frame, tracker)
        if players == 1:
            alone.see(now, sight.found[0], sight.face)
        else:
            pair.see(now, sight.found)
            sealed = pair.began_at
        if (last := match.score.last) and last is not played:
            yield Call(sealed, now, [last.player, last.rival][:players])
        elif match.phase is not phase and match.phase is Phase.VOID:
            yield Call(sealed, now, [], match.why_void)
