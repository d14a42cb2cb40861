"""One run of a bot's process, seen from outside: its answers by a deadline, and what it prints."""

import io
import threading
import time
from collections.abc import Callable
from typing import cast

from gamelab.monkeystud.hosting import bot_host
from gamelab.monkeystud.hosting.child_process import Child
from gamelab.monkeystud.hosting.faults import CRASH, HANG, MAX_DETAILS, Trouble, is_host

MAX_OUTPUT_BYTES = 50_000
LAST_CALL_SECONDS = 0.3
"""When a run ends, a call that the bot is still in has this long to return."""
SAVING_SECONDS = 1.0
"""After the last call, the bot's `atexit` work has this long."""


class Output:
    """The latest of what a bot has printed. A bot that floods it loses only its own lines."""

    def __init__(self) -> None:
        self._unread = b""
        self._lock = threading.Lock()

    def add(self, printed: bytes) -> None:
        with self._lock:
            self._unread = (self._unread + printed)[-MAX_OUTPUT_BYTES:]

    def take(self) -> list[str]:
        """The whole lines that have arrived since the last call."""
        with self._lock:
            lines, _, self._unread = self._unread.rpartition(b"\n")
        return lines.decode("utf-8", "replace").splitlines()


class BotProcess:
    """A bot's process. Pipes cannot time out everywhere, so a watchdog kills one that keeps us
    waiting."""

    def __init__(self, deadline: float, output: Output, charge: Callable[[float], None]) -> None:
        """`charge` is told the seconds that the bot takes for each answer."""
        self._charge = charge
        self._child = Child(bot_host.__name__, capture_output=True)
        self._deadline = deadline
        self._due: float | None = None
        self._late = False
        self._last_words = b""
        self._closed = threading.Event()
        self._threads = [
            threading.Thread(target=self._watch, name="bot watchdog", daemon=True),
            threading.Thread(target=self._listen, args=[output], name="bot output", daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def is_closed(self) -> bool:
        return self._closed.is_set()

    def send(self, message: object) -> None:
        try:
            self._child.pipes.send(message)
        except EOFError:
            self._child.kill()  # `answer` will say what happened.

    def answer(self, seconds: float) -> str | list[str] | Trouble:
        """Wait `seconds`, no less than the deadline. If the bot hangs or dies, this closes."""
        started = time.monotonic()
        self._due = started + seconds
        answer: str | list[str] | Trouble
        try:
            answer, took = self._child.pipes.receive()
        except EOFError:
            answer, took = self._cause_of_death(seconds), None
        finally:
            self._due = None
        self._charge(time.monotonic() - started if took is None else took)
        return answer

    def kill(self) -> None:
        self._child.kill()

    def hang_up(self) -> None:
        """Tell the bot that the run is over."""
        self._child.hang_up()

    def finish(self) -> None:
        """Close, but leave the bot time to save what it has learnt."""
        try:
            self.hang_up()
            if not self._child.ends_within(LAST_CALL_SECONDS) and bot_host.WRAP_UP is not None:
                self._child.process.send_signal(bot_host.WRAP_UP)
            self._child.ends_within(SAVING_SECONDS)
        finally:
            self.close()

    def close(self, grace: float = 0) -> int:
        self._closed.set()
        status = self._child.close(grace)
        for thread in self._threads:
            thread.join(1)  # A daemon that the bot started may hold its output open for ever.
        return status

    def _cause_of_death(self, seconds: float) -> Trouble:
        status = self.close(grace=0.1)
        stack = self._last_words.decode("utf-8", "replace").partition("(most recent call first)")[2]
        frames = [line for line in stack.splitlines() if line.startswith('  File "')]
        own = [
            frame
            for frame in frames
            if not is_host(frame.split('"')[1]) and "<string>" not in frame
        ]
        details = "\n".join(["Traceback (most recent call last):", *own[::-1]]) if own else ""
        if self._late:
            return Trouble(HANG, f"No answer within {seconds:g} s.", details)
        how = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
        return Trouble(CRASH, f"Its process {how}.", details)

    def _watch(self) -> None:
        # No wait is shorter than the deadline, so one that starts during a nap ends after it.
        nap = self._deadline
        while not self._closed.wait(nap):
            due = self._due
            nap = self._deadline if due is None else min(self._deadline, due - time.monotonic())
            if nap <= 0:
                self._late = True
                self._last_words = b""
                if bot_host.PRINT_STACK is not None:
                    self._child.process.send_signal(bot_host.PRINT_STACK)
                    time.sleep(0.05)
                self._child.kill()
                return

    def _listen(self, output: Output) -> None:
        with cast(io.BufferedReader, self._child.process.stderr) as pipe:
            printed = b"\n"
            while chunk := pipe.read1():
                printed = chunk
                output.add(printed)
                self._last_words = (self._last_words + printed)[-MAX_DETAILS:]
            if not printed.endswith(b"\n"):
                output.add(b"\n")
