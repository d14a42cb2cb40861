"""Two people at one camera, with the program as their referee."""

import math
from collections.abc import Callable, Sequence

from gamelab.rps.match import together
from gamelab.rps.match.landing import KEPT_MOVING
from gamelab.rps.match.phases import BETWEEN_ROUNDS, TAKEN_OUT, Contest, Phase
from gamelab.rps.match.pumping_hand import are_apart
from gamelab.rps.match.score import Round
from gamelab.rps.match.seen import Pumping, Seen
from gamelab.rps.match.showing import Showing
from gamelab.rps.match.style import NEW_PLAYER_SECONDS, SHOWN_SECONDS
from gamelab.rps.match.together import Lead
from gamelab.rps.rules import Move

PATIENCE_SECONDS = 1.3
"""How long after the last beat two throws are waited for."""
READY_SECONDS = 1.0
"""Two fists that keep still for so long are counted in."""

HOW_TO_START = "Pump together, or hold up two still fists to be counted in."
PUMP_AGAIN = "Throw together when you are ready."


class TwoPlayerMatch(Contest):
    """A match between two people. `see` takes the players in the order of `names`.

    Only fists are counted in, since whoever held up a shape would give it away.
    """

    def __init__(
        self, moves: Sequence[Move], names: Sequence[str], clock: Callable[[], float]
    ) -> None:
        super().__init__(moves, names, clock)
        self.began_at = 0.0
        """When the last round's second beat, its count or its one stroke came."""
        self._players: Sequence[Seen] = (Seen(), Seen())
        self._time = self._ended = self._hands_seen = -math.inf
        self._fists_seen = [-math.inf, -math.inf]
        self._played_beats: dict[int, int] = {}
        """By pump, the beats that belong to earlier rounds."""
        self._beats, self._last_beat = 0, -math.inf
        self._sets_own_pace = self._is_spent = False
        self._enter(Phase.READY)

    def restart(self) -> None:
        self.score.clear()
        self._end_round(Phase.READY)

    def start(self, has_camera: bool = True) -> None:
        if has_camera and self.phase in BETWEEN_ROUNDS and not self.score.is_final:
            self._count_in()

    def cancel(self) -> None:
        if self.phase not in BETWEEN_ROUNDS:
            self._end_round(Phase.READY)

    def take_out(self) -> None:
        self.score.take_out()
        self._void(TAKEN_OUT)

    def put_right(self, move: Move, seat: int = 0) -> None:
        """Score the round that was just taken out, with one player's true throw."""
        if played := self.score.as_thrown(move, seat):
            self.score.add(played)
            self._end_round(Phase.REVEALED)

    def tick(self) -> None:
        if self.clock() < self._ends:
            return
        if self.phase is Phase.COUNTING:
            self._make_the_call()
        else:
            self._give_up()

    def see(self, time: float, players: Sequence[Seen]) -> None:
        self.tick()
        self._note(time, players)
        if not self._may_begin():
            self._forget_round()
            return
        self._see_beats()
        if self.phase is not Phase.COUNTING and (pair := self._throws()):
            self._judge(pair)
        elif self.phase in BETWEEN_ROUNDS and self._are_asking():
            self._count_in()
        elif self._beats and time - self._last_beat > PATIENCE_SECONDS:
            if self.phase is Phase.PUMPING:
                self._give_up()
            self._beats = 0
        self.hint = self._what_is_missing() if self.phase in BETWEEN_ROUNDS else ""

    @property
    def _lead(self) -> Lead:
        if self._call is not None:
            return Lead.COUNT
        if self.phase is not Phase.PUMPING:
            return Lead.NOTHING
        return Lead.PUMP if self._beats > 2 else Lead.SHORT_PUMP

    def _count_in(self) -> None:
        super()._count_in()
        self.began_at = self.clock()

    def _note(self, time: float, players: Sequence[Seen]) -> None:
        self._time, self._players = time, players
        for seat, seen in enumerate(players):
            if seen.showing is None or seen.showing.held < SHOWN_SECONDS:
                self._is_spent &= time - self._ended < READY_SECONDS
            if seen.raised:
                self._hands_seen = time
            if seen.showing and seen.showing.is_a_fist:
                self._fists_seen[seat] = time
        if time - self._hands_seen > NEW_PLAYER_SECONDS:
            self._sets_own_pace = False

    def _see_beats(self) -> None:
        """Follow whichever player is further on. Heads and elbows beat too, so a fist must have
        been seen, unless both sides beat."""
        going = [pumping for seen in self._players if (pumping := self._this_round(seen.pumping))]
        if not going:
            return
        leader = max(going, key=lambda pumping: pumping.beats)
        self._beats = max(self._beats, leader.beats)
        self._last_beat = max(self._last_beat, *(pumping.landed for pumping in going))
        saw_a_fist = self._time - max(self._fists_seen) < PATIENCE_SECONDS
        if self._beats > 1 and (saw_a_fist or len(going) == 2 or self.phase is Phase.PUMPING):
            if self.phase is not Phase.PUMPING:
                self.began_at, self._call = self._time, None
            self._follow(leader._replace(beats=self._beats))

    def _this_round(self, pumping: Pumping | None) -> Pumping | None:
        beats = pumping.beats - self._played_beats.get(pumping.number, 0) if pumping else 0
        return pumping._replace(beats=beats) if pumping and beats > 0 else None

    def _showing(self, seen: Seen) -> Showing | None:
        """What a player shows, if it is a throw of this round."""
        if (showing := seen.showing) is None:
            return None
        if self._call is not None:
            showing = together.on_the_call(showing, self._call)
        return (
            showing if together.has_thrown(showing, self._time, self._ended, self._lead) else None
        )

    def _throws(self) -> tuple[Showing, Showing] | None:
        one, other = map(self._showing, self._players)
        if not one or not other or not together.are_settled((one, other), self._time, self._lead):
            return None
        if one.is_a_fist and other.is_a_fist and self._lead is Lead.PUMP:
            is_paused = self._time - self._last_beat < together.TWO_FISTS_SECONDS
            if is_paused or abs(one.landed - other.landed) > together.VAGUE_SECONDS:
                return None
        first, second = (seen.hand for seen in self._players)
        if first and second and not are_apart(first, second):  # A handshake.
            return None
        if self._lead is Lead.NOTHING:
            if not (first and second and all(seen.raised for seen in self._players)):
                return None
            is_left = bool(first.centre[0] < second.centre[0])
            if not together.look_like_a_throw((one, other), (is_left, not is_left)):
                return None
        return one, other

    def _judge(self, pair: tuple[Showing, Showing]) -> None:
        one, other = pair
        lead, are_fists = self._lead, one.is_a_fist and one.move == other.move
        first, second = (seen.pumping for seen in self._players)
        beats = (first.landed, second.landed) if first and second else ()
        for seat, (late, early) in enumerate((pair, pair[::-1])):
            lag = together.lateness(late, early, beats[::-1] if seat else beats)
            if lag and not are_fists:
                why = f"{self.names[seat]} threw {lag:.1f} s after {self.names[1 - seat]}."
                self._fail(f"{why} Throw together.", is_a_round=lead is not Lead.NOTHING)
                return
        assert one.move
        assert other.move
        if lead is Lead.NOTHING:
            self.began_at = min(one.landed, other.landed)
        if self.score.is_final:
            self.score.clear()
        self.score.add(Round(one.move, other.move))
        self._sets_own_pace = lead is not Lead.COUNT
        self._end_round(Phase.REVEALED)

    def _are_asking(self) -> bool:
        fists = [seen.raised for seen in self._players if seen.raised and seen.raised.is_a_fist]
        are_ready = len(fists) == 2 and all(fist.held >= READY_SECONDS for fist in fists)
        return are_ready and not self._sets_own_pace and not self._is_spent

    def _give_up(self) -> None:
        """A pump or a count has ended with no pair of throws."""
        were_fists = self._time - min(self._fists_seen) < together.FRESH_SECONDS + READY_SECONDS
        has_one = any(showing and showing.is_open for showing in map(self._showing, self._players))
        is_a_round = self._lead is Lead.COUNT or (
            self._lead is Lead.PUMP and were_fists and has_one
        )
        self._fail(self._why_not(), is_a_round)

    def _why_not(self) -> str:
        for name, seen in zip(self.names, self._players, strict=True):
            if seen.showing is None:
                return f"{name}: no hand was in view."
            if seen.showing.move is None:
                return f"{name}: {seen.reading.why}"
        if self._lead is Lead.SHORT_PUMP and not any(
            x.showing and x.showing.is_open for x in self._players
        ):
            return "The pump broke off. Throw on the third beat, or the fourth."
        for name, seen in zip(self.names, self._players, strict=True):
            if (showing := self._showing(seen)) is None:
                return f"{name} did not throw."
            if showing.held < together.HOLD_SECONDS:
                return f"{name}: {KEPT_MOVING}"
        return "The two hands did not land together, and apart."

    def _what_is_missing(self) -> str:
        unseen = [name for name, x in zip(self.names, self._players, strict=True) if not x.showing]
        if len(unseen) == 1:
            return f"Waiting for {unseen[0]}’s hand."
        if unseen:
            return ""
        return PUMP_AGAIN if self._sets_own_pace else HOW_TO_START

    def _end_round(self, phase: Phase) -> None:
        self._forget_round()
        self._enter(phase)

    def _forget_round(self) -> None:
        pumps = (seen.pumping for seen in self._players if seen.pumping)
        self._played_beats = {pumping.number: pumping.beats for pumping in pumps}
        self._beats, self._call, self._ended, self._is_spent = 0, None, self._time, True
