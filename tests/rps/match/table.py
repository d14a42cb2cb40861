"""A match on a clock that the test turns, fed with what a watcher would report."""

from functools import lru_cache
from itertools import count

from gamelab.rps.match.gestures import read_throw
from gamelab.rps.match.match import Match
from gamelab.rps.match.phases import Phase
from gamelab.rps.match.seen import Pumping, Seen, Throw
from gamelab.rps.match.showing import Sightings
from gamelab.rps.rules import THREE, Move
from tests.vision.props import FIST, FLAT, VEE, face, hand

ROCK, PAPER, SCISSORS, POINTING = map(hand, (FIST, FLAT, VEE, (0, 1, 1, 1)))
OVER = (Phase.REVEALED, Phase.VOID)
_read = lru_cache(maxsize=16)(read_throw)


class Table:
    """The opponent trusts the hand's tell, so its move shows what it was told."""

    def __init__(self, moves=THREE, rate=20, think=0):
        self.now, self.rate = 100.0, rate
        self.asked, self.rounds = [], []
        self.match = Match(moves, self.choose, lambda: self.now, self.rounds.append)
        self.match.watch_seconds = think
        self._sightings = Sightings()
        self.match.restart()
        self._numbers, self._throw = count(1), None

    def choose(self, tells):
        self.asked.append(tells)
        return Move.PAPER if (tells.hand or 0) > 0.5 else Move.SCISSORS

    def frame(self, shown, **seen):
        self.now += 1 / self.rate
        seen = {"is_theirs": True, "throw": self._throw, **seen}
        reading = _read(shown)
        self._sightings.add(self.now, reading.move, shown)
        showing = self._sightings.showing(self.now)
        self.match.see(self.now, Seen(reading, shown, showing, **seen), face())

    def wait(self, shown, seconds=2, **seen):
        for _ in range(round(seconds * self.rate)):
            self.frame(shown, **seen)

    def show(self, shown, *until, **seen):
        """Show a hand, or a function of the seconds gone, until one of these phases."""
        start = self.now
        while self.match.phase not in until:
            assert self.now < start + 60
            self.frame(
                shown(self.now + 1 / self.rate - start) if callable(shown) else shown, **seen
            )
        return self.now - start

    def begin_pump(self):
        self._pumping = Pumping(next(self._numbers), self.now, 0, self.now, 0.0, True)

    def beat(self, shown=None):
        self._pumping = self._pumping._replace(beats=self._pumping.beats + 1, landed=self.now)
        self.wait(shown, 0.5, pumping=self._pumping)

    def land(self, reading, shown=None, is_a_round=True):
        self._throw = Throw(self._pumping.number, reading, is_a_round)
        self.frame(shown)

    def pump(self, shown, beats=3):
        self.begin_pump()
        for _ in range(beats):
            self.beat()
        self.land(read_throw(shown), shown)

    def counted_throw(self, shown, before=ROCK):
        self.match.start()
        self.show(before, Phase.THROWING)
        return self.show(shown, *OVER)
