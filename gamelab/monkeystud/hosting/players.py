"""A bot in its seat: a built-in one in this process, or any one in a process of its own."""

import hashlib
import random
import threading
from abc import ABC, abstractmethod
from time import perf_counter
from typing import cast

from gamelab.errors import BadInput
from gamelab.monkeystud.bots import BUILT_IN, Play
from gamelab.monkeystud.hosting.bot_process import BotProcess, Output
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import BAD_REPLY, END_OF_HAND, HANG, Fault, Trouble
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.history import FOLD, is_over

LOADING_SECONDS = 20.0
COMPILING_SECONDS = 600.0
"""How long a built-in bot has to load, since its first launch compiles its kernels."""
STRIKES = 3
"""A bot sits out after this many faults in a row, or this many stalls in one game."""
MAX_RESTARTS = 30
"""A bot also sits out after this many restarts in a game, since each takes as long as hundreds of
hands."""


def derive_seed(*parts: object) -> int:
    """A seed for one purpose, which says nothing about the seed for any other."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


class Player(ABC):
    def __init__(self, entrant: Entrant, seed: int) -> None:
        self.entrant = entrant
        self.faults: list[Fault] = []
        self.warnings: list[str] = []
        """The faults and warnings so far. The caller removes those that it has reported."""
        self.output = Output()
        self.sitting_out = False
        self.decisions = 0
        self.seconds = 0.0
        self.seed = derive_seed(seed, entrant.id)
        """The seed of all its random numbers. It may be changed before `start`."""
        self._stop = threading.Event()

    @abstractmethod
    def start(self) -> None:
        """Load the bot afresh, or raise BadInput with the reason."""

    @abstractmethod
    def decide(self, hand: list[int], history: str) -> str:
        """The bot's move."""

    @abstractmethod
    def tell(self, hand: list[int] | None, history: str) -> None:
        """Make the end-of-hand call."""

    @abstractmethod
    def reseed(self, seed: int) -> None:
        """Start the bot's random numbers anew from its next call."""

    def begin_game(self, number: int) -> None:
        """Start the counts and the random numbers anew, so that no game depends on another."""
        self.decisions, self.seconds = 0, 0.0
        self.reseed(derive_seed(self.seed, number))

    def forget(self) -> None:
        """Replace the bot with a new one, which has seen no hand."""
        self.start()

    def catch_up(self) -> None:  # noqa: B027
        """Wait until the bot is done with the end-of-hand call."""

    def interrupt(self) -> None:
        """From any thread: cut short this decision and every later one."""
        self._stop.set()

    def hang_up(self) -> None:  # noqa: B027
        """Say that no call follows, so that the bot can begin its `atexit` work."""

    def close(self) -> None:  # noqa: B027
        """Free what the bot holds."""


class BuiltInPlayer(Player):
    _play: Play

    def start(self) -> None:
        self._rng = random.Random(self.seed)
        self._play = BUILT_IN[self.entrant.bot].make(self._rng, self._stop)

    def reseed(self, seed: int) -> None:
        self._rng.seed(seed)

    def decide(self, hand: list[int], history: str) -> str:
        started = perf_counter()
        move = self._play(self.entrant.id, hand, history)
        self.seconds += perf_counter() - started
        self.decisions += 1
        return move

    def tell(self, hand: list[int] | None, history: str) -> None:
        self._play(self.entrant.id, hand, history)


class IsolatedPlayer(Player):
    """A bot in its own process. Whatever it does, a call returns by the deadline, and a failed one
    folds."""

    def __init__(self, entrant: Entrant, seed: int, deadline: float) -> None:
        super().__init__(entrant, seed)
        self.time_taken = 0.0
        """The seconds that the bot itself has spent over the run, loading and hanging included."""
        self._deadline = deadline
        self._process: BotProcess | None = None
        self._told: View | None = None
        self._next_seed: int | None = None
        self._game = self._restarts = self._in_a_row = self._stalls = 0
        self._is_replacement = False

    def start(self) -> None:
        self.close()
        self._restarts = self._in_a_row = self._stalls = 0
        if trouble := self._launch():
            raise BadInput(f"{self.entrant.name} could not be loaded. {trouble.summary}")
        self.sitting_out = False

    def begin_game(self, number: int) -> None:
        super().begin_game(number)
        self._game = number
        self._restarts = self._in_a_row = self._stalls = 0

    def forget(self) -> None:
        self.close()  # The next call launches it, so a failure to load is a fault like any other.
        self._is_replacement = True

    def reseed(self, seed: int) -> None:
        self._next_seed = seed

    def decide(self, hand: list[int], history: str) -> str:
        if (process := self._ready(hand, history)) is None:
            return FOLD
        started = perf_counter()
        # Asking before the end-of-hand call is acknowledged saves a round trip.
        self._call(process, hand, history)
        if self._told is not None:
            self.catch_up()
            if process.is_closed:  # Lost in that call, before it saw this one.
                return self.decide(hand, history)
            started = perf_counter()
        answer = process.answer(self._deadline)
        self.seconds += perf_counter() - started
        self.decisions += 1
        if isinstance(answer, Trouble):
            self._fault(answer, View(self.entrant.id, hand, history))
            return FOLD
        self._in_a_row = 0
        return cast(str, answer)

    def tell(self, hand: list[int] | None, history: str) -> None:
        self.catch_up()
        # Nothing depends on the answer, so play goes on while the bot reads.
        if (process := self._ready(hand, history)) is not None:
            self._call(process, hand, history)
            self._told = View(self.entrant.id, hand or [], history)

    def catch_up(self) -> None:
        told, self._told = self._told, None
        if told is not None and self._process is not None:
            answer = self._process.answer(self._deadline)
            if not isinstance(answer, Trouble) or answer.kind == BAD_REPLY:  # Any reply will do.
                return
            if self._process.is_closed:
                self._fault(answer, told)
            else:  # No move was lost, so the bot keeps its process and what it has learnt.
                self.faults.append(Fault(answer._replace(kind=END_OF_HAND), told, False))

    def interrupt(self) -> None:
        super().interrupt()
        if (process := self._process) is not None:
            process.kill()

    def hang_up(self) -> None:
        if self._process is not None:
            self._process.hang_up()

    def close(self) -> None:
        process, self._process, self._told = self._process, None, None
        if process is not None:
            process.finish()

    def _charge(self, seconds: float) -> None:
        self.time_taken += seconds

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.close()
        self._process = self._told = None

    def _launch(self) -> Trouble | None:
        self._process = process = BotProcess(self._deadline, self.output, self._charge)
        if self._stop.is_set():
            process.kill()
        process.send((self.entrant.bot, self.entrant.runs_in, self.seed))
        loading = COMPILING_SECONDS if self.entrant.bot in BUILT_IN else LOADING_SECONDS
        answer = process.answer(max(loading, self._deadline))
        if isinstance(answer, Trouble):
            self._end_process()
            return answer
        if not (self._restarts or self._is_replacement):
            self.warnings += answer
        return None

    def _ready(self, hand: list[int] | None, history: str) -> BotProcess | None:
        """The process, restarted if need be, unless the bot cannot play."""
        needs_restart = self._process is None and not (self.sitting_out or self._stop.is_set())
        if needs_restart and (trouble := self._launch()):
            self._fault(trouble, View(self.entrant.id, hand or [], history))
        return self._process

    def _call(self, process: BotProcess, hand: list[int] | None, history: str) -> None:
        process.send((self.entrant.id, hand, history, self._next_seed))
        self._next_seed = None

    def _fault(self, trouble: Trouble, view: View) -> None:
        self._in_a_row += 1
        # A stall is a missed deadline, or a process lost in the end-of-hand call.
        self._stalls += trouble.kind == HANG or is_over(view.history)
        self._restarts += trouble.kind != BAD_REPLY
        struck_out = max(self._in_a_row, self._stalls) >= STRIKES
        self.sitting_out = struck_out or self._restarts >= MAX_RESTARTS
        self.faults.append(Fault(trouble, view, self.sitting_out))
        # A bot that only gave a bad reply is in good health, and keeps its memory.
        if self.sitting_out or trouble.kind != BAD_REPLY:
            self._end_process()
            self._next_seed = derive_seed(self.seed, self._game, self._restarts)
