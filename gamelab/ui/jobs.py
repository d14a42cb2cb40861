"""Runs long work off the GUI thread. `gamelab.work` describes what such work looks like."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, Qt, QTimer, Signal, SignalInstance

from gamelab import crashes
from gamelab.errors import GameLabError
from gamelab.work import in_one_step

Work = Callable[[], Iterator[object]]
THREADS = 8
SECONDS_BETWEEN_REPORTS = 0.03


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


class _Run:
    """One start of a job: what its thread and the GUI thread share."""

    def __init__(self) -> None:
        self.unreported: deque[object] = deque()
        self.report_is_due = False
        self.next_report = 0.0
        self.must_stop = False


class Job(QObject):
    """One kind of work, such as the current equity. Its signals arrive on the GUI thread.

    Progress is reported about 30 times a second at most, however often the work yields. Starting
    the job again cancels the earlier run, and whatever that run still sends is dropped.
    """

    progressed = Signal(object)
    """Carries the newest thing that the work has yielded."""
    gathered = Signal(object)
    """Carries a list of all that it has yielded since the last report, for work whose every
    record matters."""
    finished = Signal(object)
    """Carries what the work returned."""
    failed = Signal(object)
    """Carries a `GameLabError`. A bug is logged, and arrives as one that says where."""
    stopped = Signal()
    """The work has obeyed `stop`, and has cleaned up."""
    _call_on_gui_thread = Signal(object)

    def __init__(self, pool: JobPool) -> None:
        # No Qt parent: a running thread keeps the job alive, whatever happens to its widget.
        super().__init__()
        self._pool = pool
        self._run: _Run | None = None
        self._call_on_gui_thread.connect(self._call, Qt.ConnectionType.QueuedConnection)

    @property
    def running(self) -> bool:
        return self._run is not None

    def start(self, work: Work) -> None:
        """Call `work` on a pool thread and follow the generator that it gives."""
        self._run = run = _Run()
        self._pool.submit(lambda: self._do(run, work))

    def call(self, function: Callable[[], object]) -> None:
        """Run work that has one result and no progress."""
        self.start(lambda: in_one_step(function))

    def cancel(self) -> None:
        """End the run, and hear no more of it."""
        self._run = None

    def stop(self) -> None:
        """Ask the run to end. It answers with `stopped`, unless it has just finished or failed."""
        if self._run is not None:
            self._run.must_stop = True

    def _is_wanted(self, run: _Run) -> bool:
        return run is self._run and not self._pool.closing.is_set()

    def _do(self, run: _Run, work: Work) -> None:
        """Runs on the pool thread."""

        def end_with(signal: SignalInstance, *value: object) -> None:
            self._call_on_gui_thread.emit(lambda: self._end(run, signal, *value))

        if not self._is_wanted(run):
            return
        try:
            steps = work()
            while self._is_wanted(run) and not run.must_stop:
                if (record := next(steps)) is not None:
                    self._post(run, record)
            if isinstance(steps, Generator):
                steps.close()
        except StopIteration as end:
            end_with(self.finished, end.value)
        except GameLabError as error:
            end_with(self.failed, error)
        except Exception as error:
            end_with(self.failed, GameLabError(crashes.explain(error)))
        else:
            end_with(self.stopped)

    def _post(self, run: _Run, record: object) -> None:
        run.unreported.append(record)
        if not run.report_is_due:
            run.report_is_due = True
            self._call_on_gui_thread.emit(lambda: self._report_when_allowed(run))

    def _call(self, function: Callable[[], None]) -> None:
        function()

    def _report_when_allowed(self, run: _Run) -> None:
        if (wait := run.next_report - time.monotonic()) > 0:
            QTimer.singleShot(round(1000 * wait), self, lambda: self._report(run))
        else:
            self._report(run)

    def _report(self, run: _Run) -> None:
        run.report_is_due, run.next_report = False, time.monotonic() + SECONDS_BETWEEN_REPORTS
        records = [run.unreported.popleft() for _ in range(len(run.unreported))]
        if records and self._is_wanted(run):
            self.gathered.emit(records)
        if records and self._is_wanted(run):  # A listener may have cancelled it.
            self.progressed.emit(records[-1])

    def _end(self, run: _Run, signal: SignalInstance, *value: object) -> None:
        self._report(run)
        if self._is_wanted(run):
            self._run = None
            signal.emit(*value)
