"""The real program, kept busy with one kind of job until it is told to stop.

    python -m tests.busy JOB

It prints a line of JSON when its tab is usable, another when the job is under way, and a last one
with the GUI thread's longest stalls. A job is a generator that yields while it waits.
"""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from subprocess import PIPE

from tests.waiting import until

HEAVY = ("cv2", "mediapipe", "numba", "pyqtgraph")
VIDEO = "hands/video/intel_asl_no.mp4"


def idle(tab):
    yield


JOBS = {
    job.__name__: (page.split(".")[0], job)
    for page in ("rps", "rpsls", "holdem", "monkeystud", "monkeystud.arena")
    for job in import_module(f"tests.ui.{page}.busy").JOBS
}


def first_odds(tab):
    yield from until(lambda: tab.calculator.ready)
    with tab.calculator.editing() as editor:
        from gamelab.holdem.scenario import Scenario, Seat

        editor.open(Scenario((Seat("AhKh"), Seat("QsQd"))))
    yield from until(lambda: tab.calculator.update)


def first_move(tab):
    from gamelab.monkeystud.table.monkeys import seat

    tab.table.game.speed.buttons["Turbo"].click()
    tab.table.new_game(seat([("", "p_master")] * 2), quick=False)
    yield from until(lambda: tab.table.pacer.session and tab.table.pacer.session.moves)


FIRSTS = {"first_odds": ("holdem", first_odds), "first_move": ("monkeystud", first_move)}
"""What a newcomer waits for. They are over too soon to count as being busy."""
# The checkout comes last on the path, so that a bundle's Python runs the bundle's own program.
START = "import sys; sys.path.append('.'); from tests import busy; sys.exit(busy.main(sys.argv[1]))"


@contextmanager
def program(job, *wrapper, python=sys.executable, **environment):
    """Start the program on a job, or idle on a tab. Yields it and a reader of its next report."""
    command = [*wrapper, python, "-c", START, job]
    root = Path(__file__).parents[1]
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, cwd=root, env=os.environ | environment
    ) as process:
        try:
            yield process, lambda: json.loads(process.stdout.readline())
        finally:
            process.kill()


def send_signal(process, pid, number):
    """Windows cannot send one from outside, so there the program is told to raise it."""
    if sys.platform == "win32":
        process.stdin.write(b"%d\n" % number)
        process.stdin.flush()
    else:
        os.kill(pid, number)


def report(**facts):
    print(json.dumps(facts), flush=True)


def main(name, then_quit=False):
    from PySide6.QtCore import Qt, QTimer

    from gamelab.ui import app

    tab_name, job = (JOBS | FIRSTS).get(name, (name, idle))
    stalls = {"opening": 0.0, "working": 0.0}

    class WatchedWindow(app.Window):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self.stage, self.beat, self.steps = "opening", None, self.drive()
            self.pulse = QTimer(self, interval=5, timerType=Qt.TimerType.PreciseTimer)
            self.pulse.timeout.connect(self.tick)
            self.pulse.start()

        def tick(self):
            now = time.perf_counter()
            stalls[self.stage] = max(stalls[self.stage], now - (self.beat or now))
            self.beat = now
            try:
                next(self.steps, None)
            except Exception:
                self.close()
                raise

        def drive(self):
            yield from until(lambda: self.tab)
            yield  # It is painted meanwhile.
            report(pid=os.getpid(), time=time.time())
            yield
            self.stage = "working"
            deadline = time.monotonic() + 120
            for _ in job(self.tab):
                assert time.monotonic() < deadline, "the job never got under way"
                yield
            report(busy=True)
            if then_quit:
                self.close()
            elif sys.platform == "win32":
                signal.raise_signal(int(input()))
            if job is idle:
                self.pulse.stop()

    app.Window = WatchedWindow
    watching = job is not idle and tab_name.startswith("rps")
    source = Path(os.environ["GAMELAB_TEST_DATA"], VIDEO) if watching else "9999"
    status = app.open_window(tab_name, str(source))
    report(stalls=stalls, imported=[module for module in HEAVY if module in sys.modules])
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
