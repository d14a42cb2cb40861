"""Two people at one camera, with the program as their referee."""

from collections.abc import Callable, Sequence

from gamelab.rps.match.phases import TAKEN_OUT, Contest, Phase
from gamelab.rps.match.score import Round
from gamelab.rps.match.seen import Seen, Throw
from gamelab.rps.rules import Move

LATE_SECONDS = 0.4
"""Seeing a hand and answering it takes about this long. Any later, and a throw may be an answer."""
PATIENCE_SECONDS = 1.5
"""How long one throw waits for the other."""


class TwoPlayerMatch(Contest):
    """A match between two people. `see` takes the players in the order of `names`."""

    def __init__(
        self, moves: Sequence[Move], names: Sequence[str], clock: Callable[[], float]
    ) -> None:
        super().__init__(moves, names, clock)
        self.began_at = 0.0
        """When the last round's second beat was seen."""
        self._throws: dict[int, Throw] = {}
        self._pumps: list[int | None] = [None, None]
        self._used: set[int | None] = set()
        self._last_throws: list[Throw | None] = [None, None]
        self._enter(Phase.READY)

    def restart(self) -> None:
        self.score.clear()
        self._end_round(Phase.READY)

    def cancel(self) -> None:
        if self.phase is Phase.PUMPING:
            self._end_round(Phase.READY)

    def take_out(self) -> None:
        self.score.take_out()
        self._void(TAKEN_OUT)

    def see(self, time: float, players: Sequence[Seen]) -> None:
        earlier, self._last_throws = self._last_throws, [seen.throw for seen in players]
        if not self._may_pump():
            return
        going = []
        for place, (pumping, throw) in enumerate((x.pumping, x.throw) for x in players):
            if throw and throw != earlier[place] and self._pumps[place] is not None:
                self._throws.setdefault(place, throw)
            elif pumping and pumping.number not in self._used and place not in self._throws:
                if self.beats < 2 <= pumping.beats:
                    self.began_at = time
                self._pumps[place] = pumping.number
                going.append(pumping)
        first = min((throw.shown for throw in self._throws.values()), default=time)
        if len(self._throws) == 2 or time - first > PATIENCE_SECONDS:
            self._judge()
        elif going and (len(going) == 2 or any(each.is_sure for each in going)):
            self._follow(max(going, key=lambda each: each.beats))
        elif not going and not self._throws:
            self._pumps = [None, None]
            self.cancel()

    def _judge(self) -> None:
        moves = []
        for place, name in enumerate(self.names):
            if not (throw := self._throws.get(place)):
                is_late = self._pumps[place] is not None
                return self._void(f"{name} did not throw{' in time' if is_late else ''}.")
            if throw.reading.move is None:
                return self._void(f"{name}: {throw.reading.why}")
            moves.append(throw.reading.move)
        lag = self._throws[1].shown - self._throws[0].shown
        if abs(lag) > LATE_SECONDS:
            late, early = self.names[::-1] if lag > 0 else self.names
            return self._void(f"{late} threw {abs(lag):.1f} s after {early}. Throw together.")
        self.score.add(Round(moves[0], moves[1]))
        return self._end_round(Phase.REVEALED)

    def _void(self, why: str) -> None:
        self.why_void = why
        self._end_round(Phase.VOID)

    def _end_round(self, phase: Phase) -> None:
        self._used, self._pumps, self._throws = set(self._pumps), [None, None], {}
        self._enter(phase)
