"""The real program, kept busy with one kind of job until it is told to stop.

    python -m tests.busy JOB

It prints a line of JSON when its tab is usable, another when the job is under way, and a last one
with the GUI thread's longest stalls. A job is a generator that yields while it waits.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

HEAVY = ("cv2", "mediapipe", "numba", "pyqtgraph")
VIDEO = "hands/video/intel_asl_no.mp4"


def until(condition):
    while not condition():
        yield


def idle(tab):
    yield


def camera(tab):
    yield from until(lambda: tab.camera.live)
    tab.stage.hands_free.setChecked(True)
    if not tab.stage.match.is_running:
        tab.stage.play.click()
    yield from until(lambda: tab.stage.match.is_running)


def capture(tab):
    tab.open_page("teach")
    yield from until(lambda: tab.pane.live)
    tab.teach.capture.capture.click()
    yield from until(lambda: any(tab.teach.capture.counts.values()))


def importing(tab):
    tab.open_page("teach")
    yield  # Nobody can pick a folder before the page is painted.
    tab.teach.capture.import_from(Path(os.environ["GAMELAB_TEST_DATA"], "hands/masks/bahadur"))
    yield from until(lambda: tab.teach.capture.busy)


def training(tab):
    import numpy as np

    from gamelab.vision.cnn.practice import practice
    from gamelab.vision.samples.store import SampleStore

    def stock_up():
        input = tab.reader.now.model.input
        return SampleStore(input).add(practice(input, 15, np.random.default_rng(1)))

    stocking = tab.lab.job()
    stocking.start(stock_up)
    yield from until(lambda: not stocking.running)
    tab.open_page("teach")
    yield from until(tab.teach.training.train.isEnabled)
    tab.teach.training.train.click()
    yield from until(lambda: tab.teach.training.progress.value() > 0)


def compiling(tab):
    """Needs an empty NUMBA_CACHE_DIR."""
    yield from until(lambda: tab.calculator.compiling)


def equity(tab):
    from gamelab.holdem.scenario import Scenario, Seat

    yield from until(lambda: tab.calculator.ready)
    tab.calculator.set_method("exact")
    with tab.calculator.editing() as editor:
        editor.open(Scenario((Seat("20%"), Seat("10%"), Seat("QQ+,AK"))))
    yield from until(lambda: tab.calculator.update)
    assert tab.calculator.job.running


def solver(tab):
    from gamelab.monkeystud.table.dealer import Phase

    tab.table.roster.set_bots(["p_solver", "p_solver"])
    tab.table.roster.remove(0)
    tab.table.speed.buttons["Turbo"].click()
    tab.table.new_game()
    yield from until(lambda: tab.table.pacer.phase is Phase.PLAYING)


def tournament(tab):
    tab.open_page("arena")
    yield
    tab.arena.roster.create_bot(str(Path(os.environ["GAMELAB_HOME"]) / "my bot"))
    tab.arena.games.setValue(100_000)
    tab.arena.start()
    yield from until(lambda: tab.arena.bar.value() > 0)


JOBS = {
    "camera": ("rps", camera),
    "capture": ("rpsls", capture),
    "importing": ("rpsls", importing),
    "training": ("rpsls", training),
    "compiling": ("holdem", compiling),
    "equity": ("holdem", equity),
    "solver": ("monkeystud", solver),
    "tournament": ("monkeystud", tournament),
}


@contextmanager
def program(job, *wrapper, **environment):
    """Start the program on a job, or idle on a tab. Yields it and a reader of its next report."""
    command = [*wrapper, sys.executable, "-m", __spec__.name, job]
    root = Path(__file__).parents[1]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=root, env=os.environ | environment
    ) as process:
        try:
            yield process, lambda: json.loads(process.stdout.readline())
        finally:
            process.kill()


def report(**facts):
    print(json.dumps(facts), flush=True)


def main(name):
    from PySide6.QtCore import Qt, QTimer

    from gamelab.ui import app

    tab_name, job = JOBS.get(name, (name, idle))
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
