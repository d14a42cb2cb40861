"""Long work in a process of its own, where it neither shares our core nor stalls the window."""

import _thread
import queue
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Generic, TypeVar

from gamelab import crashes
from gamelab.errors import BadInput, GameLabError
from gamelab.monkeystud.hosting.child_process import Child
from gamelab.monkeystud.hosting.pipes import Pipes

Record = TypeVar("Record")
Task = TypeVar("Task")
Work = Callable[[], Generator[Record, None, None]]
"""The work to do. It is pickled, so it must be a module's function, or a `partial` of one."""

BATCH_SECONDS = 0.04
"""Records are sent this often. Waking the parent for every game would cost a twentieth of a core.
"""
STOPPING_SECONDS = 4.0
"""How long a worker that is told to stop has for closing its bots, which may be saving."""


def stream(work: Work[Record], here: bool = False) -> Generator[Record | None, None, None]:
    """Yield the work's records, and None every 50 ms in between. Closing this stops the work."""
    if here:
        yield from work()
        return
    with closing(Worker(work)) as worker:
        while not worker.is_done:
            yield worker.next_record()


@contextmanager
def side_by_side(works: Iterable[Work[Record]]) -> Iterator[list["Worker[Record]"]]:
    """A worker for each piece of work. All are told to stop before any is waited for."""
    with ExitStack() as running:
        workers = [running.enter_context(closing(Worker(work))) for work in works]
        for worker in workers:
            running.callback(worker.stop)
        yield workers


def share_out(
    do: Callable[[Task], Record], tasks: Sequence[Task], jobs: int
) -> Generator[tuple[int, Record] | None, None, None]:
    """Yield each task's number and answer as it is done, and None every 50 ms in between."""
    numbered = list(enumerate(tasks))
    shares = [numbered[job::jobs] for job in range(min(jobs, len(tasks)))]
    with side_by_side(partial(_do_each, do, share) for share in shares) as workers:
        while busy := [worker for worker in workers if not worker.is_done]:
            for worker in busy:
                yield worker.next_record()


def _do_each(
    do: Callable[[Task], Record], tasks: Iterable[tuple[int, Task]]
) -> Generator[tuple[int, Record], None, None]:
    return ((number, do(task)) for number, task in tasks)


class Worker(Generic[Record]):
    def __init__(self, work: Work[Record]) -> None:
        self.is_done = False
        self._child = Child(__name__)
        self._records: deque[Record] = deque()
        # Room for some seconds' lead, so that a core that is quicker for a while need not wait.
        self._batches: queue.Queue[list[Record] | GameLabError] = queue.Queue(maxsize=100)
        self._reader = threading.Thread(target=self._read, daemon=True)
        with suppress(EOFError):  # The reader will say so.
            self._child.pipes.send(work)
        self._reader.start()

    def next_record(self) -> Record | None:
        """The next record, or None if none comes within 50 ms."""
        if not self._records:
            with suppress(queue.Empty):
                batch = self._batches.get(timeout=0.05)
                if isinstance(batch, GameLabError):
                    raise batch
                self._records.extend(batch)
                self.is_done = not batch
        return self._records.popleft() if self._records else None

    def stop(self) -> None:
        """Tell it to stop, without waiting."""
        self._child.hang_up()

    def close(self) -> None:
        self.stop()
        try:
            self._drain(STOPPING_SECONDS)
        finally:
            self._child.kill()
            self._drain(STOPPING_SECONDS)
            self._child.close()

    def _drain(self, seconds: float) -> None:
        due = time.monotonic() + seconds
        while self._reader.is_alive() and time.monotonic() < due:
            with suppress(queue.Empty):
                self._batches.get(timeout=0.005)  # The reader may be waiting for room.

    def _read(self) -> None:
        batch: list[Record] | GameLabError
        try:
            while batch := self._child.pipes.receive():
                self._batches.put(batch)
        except EOFError:
            batch = GameLabError("A process that was playing games was ended.")
        self._batches.put(batch)


def main() -> None:
    """Run as a worker. The last message is an empty batch, sent once the bots have closed."""
    parent = Pipes.to_parent()
    with suppress(EOFError, KeyboardInterrupt):
        work = parent.receive()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        stopped = threading.Event()
        waiting = (parent, threading.get_ident(), stopped)
        threading.Thread(target=_stop_at_hang_up, args=waiting, daemon=True).start()
        try:
            _send_in_batches(work, parent)
        except EOFError:
            raise
        except Exception as error:
            if not stopped.is_set():  # An interrupt can surface as any error, as in an import.
                kind = BadInput if isinstance(error, BadInput) else GameLabError
                parent.send(kind(crashes.explain(error)))
        finally:
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            parent.send([])


def _send_in_batches(work: Work[object], parent: Pipes) -> None:
    batch, due = [], 0.0
    try:
        with closing(work()) as records:
            for record in records:
                batch.append(record)
                if time.monotonic() >= due:
                    ready, batch = batch, []
                    parent.send(ready)
                    due = time.monotonic() + BATCH_SECONDS
    finally:
        if batch:
            parent.send(batch)


def _stop_at_hang_up(parent: Pipes, main_thread: int, stopped: threading.Event) -> None:
    with suppress(EOFError):
        parent.receive()
    stopped.set()
    if sys.platform == "win32":
        _thread.interrupt_main()  # It takes effect once the bot in play has answered.
    else:
        signal.pthread_kill(main_thread, signal.SIGINT)
