"""Long work, off the GUI thread.

Work is a generator of progress records. Stopping the iteration cancels it, so it should yield
every 20 to 50 ms and clean up in `finally`.
"""

import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, Signal

from gamelab import crashes

Work = Callable[[], Iterable[object]]

THREADS = 8


class JobPool:
    """The threads that all jobs share."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="job")
        self.closing = threading.Event()

    def submit(self, task: Callable[[], None]) -> None:
        if not self.closing.is_set():
            self._threads.submit(task)

    def close(self) -> None:
        """Cancel every job and wait for its cleanup."""
        self.closing.set()
        self._threads.shutdown(cancel_futures=True)


class Job(QObject):
    """One kind of work, such as the current equity. Its signals arrive on the GUI thread.

    Starting it again cancels the earlier run, and whatever that run still sends is dropped.
    """

    progressed = Signal(object)
    finished = Signal(object)
    """Carries the last record, or None if there was none."""
    failed = Signal(str)
    _sent = Signal(int, object)

    def __init__(self, pool: JobPool) -> None:
        # No Qt parent: a running thread keeps the job alive, whatever happens to its widget.
        super().__init__()
        self._pool = pool
        self._request = 0
        self.running = False
        self._sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, work: Work) -> None:
        """Call `work` on a pool thread and stream what it yields."""
        self.cancel()
        self.running = True
        request = self._request
        self._pool.submit(lambda: self._run(request, work))

    def call(self, function: Callable[[], object]) -> None:
        """Run work that has one result and no progress."""
        self.start(lambda: [function()])

    def cancel(self) -> None:
        self._request += 1
        self.running = False

    def _is_wanted(self, request: int) -> bool:
        return request == self._request and not self._pool.closing.is_set()

    def _run(self, request: int, work: Work) -> None:
        if not self._is_wanted(request):
            return
        record = None
        try:
            records = work()
            for record in records:
                if not self._is_wanted(request):
                    if isinstance(records, Generator):
                        records.close()
                    return
                self._sent.emit(request, ("progressed", record))
        except Exception as error:
            self._sent.emit(request, ("failed", crashes.explain(error)))
        else:
            self._sent.emit(request, ("finished", record))

    def _deliver(self, request: int, message: tuple[str, object]) -> None:
        if self._is_wanted(request):
            signal, value = message
            self.running = signal == "progressed"
            getattr(self, signal).emit(value)
