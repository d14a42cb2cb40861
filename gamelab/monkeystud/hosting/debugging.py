"""A user's bot in this very process, with no deadline, so that a debugger can stop in it."""

import bdb
import pdb
import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter
from types import ModuleType, TracebackType
from typing import Any

from gamelab import terminal
from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.bots import Play
from gamelab.monkeystud.hosting import bot_loader
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.hosting.faults import END_OF_HAND, Fault, Trouble, explain
from gamelab.monkeystud.hosting.players import STRIKES, Player
from gamelab.monkeystud.rules.hand import View
from gamelab.monkeystud.rules.history import FOLD


class DebuggedPlayer(Player):
    """A bot whose exception opens the debugger at its line, and then ends the run.

    Each bot keeps its own modules and its own random numbers, as it would in its own process. So
    the seed that showed a fault there shows it here.
    """

    _play: Play

    def __init__(self, entrant: Entrant, seed: int) -> None:
        super().__init__(entrant, seed)
        self._folder = Path(entrant.bot)
        self._modules: dict[str, ModuleType] = {}
        self._next_seed: int | None = None
        self._random = random.getstate()
        self._numpy_random: Any = None
        self._in_a_row = 0

    def start(self) -> None:
        self.reseed(self.seed)
        self.warnings += bot_loader.hidden_files(self._folder)
        try:
            with self._as_the_bot():
                self._play = bot_loader.load(self._folder)
        except BadInput as error:
            raise BadInput(f"{self.entrant.name} could not be loaded. {error}") from error
        except (Exception, SystemExit) as error:
            summary = "\n".join([explain(error, self._folder).summary, *self.warnings])
            if not isinstance(error, SyntaxError):  # Then nothing has run.
                self._open_debugger(error, None)
            raise BadInput(f"{self.entrant.name} could not be loaded. {summary}") from error

    def forget(self) -> None:
        self._modules.clear()
        unreported = list(self.warnings)
        self.start()
        self.warnings = unreported  # Those about loading have been given once.

    def reseed(self, seed: int) -> None:
        self._next_seed = seed

    def decide(self, hand: list[int], history: str) -> str:
        if self.sitting_out:
            return FOLD
        view, started = View(self.entrant.id, list(hand), history), perf_counter()
        try:
            with self._as_the_bot():
                answer = bot_loader.checked(self._play(self.entrant.id, hand, history))
        except (Exception, SystemExit) as error:
            self._open_debugger(error, view)
            raise GameLabError(f"The run ends at {self.entrant.name}’s exception.") from error
        self.seconds += perf_counter() - started
        self.decisions += 1
        self._in_a_row = self._in_a_row + 1 if isinstance(answer, Trouble) else 0
        if isinstance(answer, Trouble):
            self.sitting_out = self._in_a_row >= STRIKES
            self.faults.append(Fault(answer, view, self.sitting_out))
            return FOLD
        return answer

    def tell(self, hand: list[int] | None, history: str) -> None:
        try:
            with self._as_the_bot():
                self._play(self.entrant.id, hand, history)
        except (Exception, SystemExit) as error:
            _stop_if_quit(error)
            trouble = explain(error, self._folder)._replace(kind=END_OF_HAND)
            self.faults.append(Fault(trouble, View(self.entrant.id, hand or [], history), False))

    @contextmanager
    def _as_the_bot(self) -> Iterator[None]:
        before, path = set(sys.modules), sys.path
        sys.modules.update(self._modules)
        sys.path = [str(self._folder), *path]
        random.setstate(self._random)
        if self._numpy_random is not None:
            bot_loader.numpy_random().set_state(self._numpy_random)
        if self._next_seed is not None:
            bot_loader.seed_globals(self._next_seed)
            self._next_seed = None
        try:
            yield
        finally:
            self._random = random.getstate()
            if generator := bot_loader.numpy_random():
                self._numpy_random = generator.get_state()
            # What the bot added to the path stays, since its later imports may need it.
            sys.path = [each for each in sys.path if each != str(self._folder)]
            own = [name for name in sys.modules.keys() - before if self._owns(name)]
            self._modules = {name: sys.modules.pop(name) for name in own}

    def _owns(self, name: str) -> bool:
        top = name.partition(".")[0]
        return (
            name in self._modules
            or (self._folder / f"{top}.py").is_file()
            or (self._folder / top).is_dir()
        )

    def _open_debugger(self, error: BaseException, view: View | None) -> None:
        _stop_if_quit(error)
        trouble = explain(error, self._folder)
        report = Fault(trouble, view, False).report(self.entrant.name) if view else trouble.details
        terminal.warn(f"{report}\n\nThe debugger is at that line: p NAME prints, q quits.")
        with self._as_the_bot():
            pdb.post_mortem(self._down_to_own_line(error.__traceback__))

    def _down_to_own_line(self, trace: TracebackType | None) -> TracebackType | None:
        """The bot's part of a traceback: it starts in the bot's code, and ends there too."""
        steps = list(traceback.walk_tb(trace))
        own = [
            place
            for place, (frame, _) in enumerate(steps)
            if Path(frame.f_code.co_filename).is_relative_to(self._folder)
        ]
        if not own:
            return trace
        trace = None
        for frame, line in reversed(steps[own[0] : own[-1] + 1]):
            trace = TracebackType(trace, frame, frame.f_lasti, line)
        return trace


def _stop_if_quit(error: BaseException) -> None:
    if isinstance(error, bdb.BdbQuit):
        raise GameLabError("The run was ended in the debugger.") from error
