"""The program as a whole: launch, idling, stalls under every job, and 500 changes of tab.

python -m benchmarks.program [commands] [launches] [jobs] [switches]

Needs GAMELAB_TEST_DATA. Run it under a display, or it draws off screen.
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil

import gamelab
from gamelab.cli import TABS
from gamelab.terminal import print_table
from tests import busy

if not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

RUNS = 5


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def commands():
    rows = []
    for words in ("--help", "holdem equity AhKh QsQd"):
        pairs = [
            (seconds("-m", "gamelab", *words.split()), seconds("-c", "import numba"))
            for _ in range(6)
        ]
        ours, peer = map(statistics.median, zip(*pairs[1:], strict=True))
        rows.append((f"gamelab {words}", f"{ours:.2f} s", f"{ours / peer:.2f}×"))
    print_table(["Command", "Time", "Over import numba"], rows)


def launch(tab):
    start = time.time()
    with busy.program(tab) as (process, next_report):
        usable = next_report()["time"] - start
        next_report()
        time.sleep(2.5)
        before = sum(psutil.Process(process.pid).cpu_times()[:2])
        time.sleep(2)
        idle = (sum(psutil.Process(process.pid).cpu_times()[:2]) - before) / 2
        process.send_signal(signal.SIGTERM)
        return usable, 1000 * next_report()["stalls"]["opening"], 100 * idle


def work(job, compiled):
    with tempfile.TemporaryDirectory() as home:
        cold = {} if compiled else {"NUMBA_CACHE_DIR": home}
        with busy.program(job, GAMELAB_HOME=home, **cold) as (process, next_report):
            next_report()
            next_report()
            time.sleep(6)
            memory = psutil.Process(process.pid).memory_info().rss / 1e6
            start = time.perf_counter()
            process.send_signal(signal.SIGTERM)
            stall = next_report()["stalls"]["working"]
            assert process.wait() == 0
            return 1000 * stall, memory, time.perf_counter() - start


def spread(measure, *arguments, digits):
    """The median and the worst of each of its figures."""
    figures = zip(*(measure(*arguments) for _ in range(RUNS)), strict=True)
    return [
        f"{statistics.median(each):.{places}f} ({max(each):.{places}f})"
        for each, places in zip(figures, digits, strict=True)
    ]


def launches():
    rows = [(tab, *spread(launch, tab, digits=(2, 0, 1))) for tab in TABS]
    header = ["Median (worst)", "Usable, s", "Longest stall, ms", "Idle, % of a core"]
    print_table(header, rows)


def jobs():
    runs = [(job, job != "compiling") for job in busy.JOBS]
    rows = [
        (job if compiled else f"{job}, first time", *spread(work, job, compiled, digits=(0, 0, 1)))
        for job, compiled in [*runs, ("training", False), ("solver", False)]
    ]
    header = ["Median (worst)", "Longest stall, ms", "Memory, MB", "Closing, s"]
    print_table(header, rows)


def switches():
    from PySide6.QtCore import QEventLoop, QTimer

    from gamelab.ui.app import follow_theme, start_qt
    from gamelab.ui.lab import Lab
    from gamelab.ui.window import Window

    def wait(milliseconds):
        loop = QEventLoop()
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    app, me, readings = start_qt(), psutil.Process(), []
    with closing(Lab(str(Path(os.environ["GAMELAB_TEST_DATA"], busy.VIDEO)))) as lab:
        follow_theme(app, lab)
        window = Window(lab)
        window.show()
        for switch in range(501):
            window.open_tab(TABS[switch % len(TABS)])
            wait(1500 if switch < 8 else 10 * (switch % 9))
            if switch and switch % 100 == 0:
                wait(2000)
                readings.append((me.memory_info().rss / 1e6, me.num_threads()))
        window.close()
    memory, threads = (" ".join(f"{x:.0f}" for x in each) for each in zip(*readings, strict=True))
    rows = [
        ("MB after each 100 changes of tab, camera on", memory),
        ("Threads at the same moments", threads),
    ]
    print_table(["Measure", "Result"], rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (commands, launches, jobs, switches)}
    with tempfile.TemporaryDirectory() as os.environ["GAMELAB_HOME"]:
        seconds("-m", "compileall", "-q", Path(gamelab.__file__).parent)  # As installing does.
        for name in sys.argv[1:] or parts:
            parts[name]()
