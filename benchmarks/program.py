"""The program as a whole: launch, idling, stalls under every job, and 500 changes of tab.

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

sys.path.insert(0, str(Path(__file__).parents[1]))
import gamelab
from gamelab.cli import TABS
from tests import busy

if not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def report(measure, result, floor=""):
    print(f"{measure:<46}{result:>34}{floor:>12}", flush=True)


def seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def commands():
    for words, floor in (("--help", "1×"), ("holdem equity AhKh QsQd", "4×")):
        pairs = [
            (seconds("-m", "gamelab", *words.split()), seconds("-c", "import numba"))
            for _ in range(6)
        ]
        ours, peer = map(statistics.median, zip(*pairs[1:], strict=True))
        report(f"gamelab {words}", f"{ours:.2f} s, {ours / peer:.2f}× import numba", floor)


def launches():
    for tab in TABS:
        start = time.time()
        with busy.program(tab) as (process, next_report):
            usable = next_report()["time"] - start
            next_report()
            time.sleep(3)
            before = sum(psutil.Process(process.pid).cpu_times()[:2])
            time.sleep(4)
            idle = (sum(psutil.Process(process.pid).cpu_times()[:2]) - before) / 4
            process.send_signal(signal.SIGTERM)
            stall = next_report()["stalls"]["opening"]
        result = f"{usable:.2f} s, {1000 * stall:.0f} ms, {idle:.1%}"
        report(f"{tab}: usable, stall while opening, idle", result, "1.5, 100, 2")


def jobs(names, compiled=True):
    for job in names:
        with tempfile.TemporaryDirectory() as home:
            cold = {"NUMBA_CACHE_DIR": home} if job == "compiling" or not compiled else {}
            with busy.program(job, GAMELAB_HOME=home, **cold) as (process, next_report):
                next_report()
                next_report()
                time.sleep(6)
                memory = psutil.Process(process.pid).memory_info().rss / 1e6
                start = time.perf_counter()
                process.send_signal(signal.SIGTERM)
                stall = next_report()["stalls"]["working"]
                assert process.wait() == 0
                closing_time = time.perf_counter() - start
        result = f"{1000 * stall:.0f} ms, {memory:.0f} MB, {closing_time:.1f} s"
        report(
            f"{job}{'' if compiled else ', first time'}: stall, memory, closing", result, "100, 600"
        )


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
    report("MB after each 100 changes of tab, camera on", memory, "flat, 600")
    report("Threads at the same moments", threads, "flat")


if __name__ == "__main__":
    report("Measure", "Result", "Floor")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMELAB_HOME"] = home
        seconds("-m", "compileall", "-q", Path(gamelab.__file__).parent)  # As installing does.
        commands()
        launches()
        jobs(busy.JOBS)
        jobs(["training", "solver"], compiled=False)
        switches()
