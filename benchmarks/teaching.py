"""What teaching the RPSLS network costs, in the real window and with nothing compiled before.

With --more, also training on the largest set, and from scratch on real masks.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from gamelab.terminal import print_table
from gamelab.ui.camera.feed import OFF, Feed
from gamelab.ui.lab import Lab
from gamelab.ui.theme import apply_theme
from gamelab.ui.window import Window
from gamelab.vision.cnn.practice import jiggle, practice
from gamelab.vision.pictures import GESTURES, LABELS, Input
from gamelab.vision.samples.dataset import MOST
from gamelab.work import finish

HANDS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands"
RANDOM = np.random.default_rng(0)


def wait(condition):
    """Run the window until `condition` holds. Returns the highest memory seen, in MB."""
    loop, timer, process, peak = QEventLoop(), QTimer(interval=5), psutil.Process(), 0

    def check():
        nonlocal peak
        peak = max(peak, process.memory_info().rss / 1e6)
        if condition():
            loop.quit()

    timer.timeout.connect(check)
    timer.start()
    loop.exec()
    return peak


def timed(action, condition):
    start, cpu = time.perf_counter(), time.process_time()
    action()
    wait(condition)
    return f"{time.perf_counter() - start:.2f} s (CPU {time.process_time() - cpu:.2f} s)"


def train(tab, way):
    tab.open_page("teach")
    training = tab.teach.training
    training.ways.buttons[way].click()
    wait(training.train.isEnabled)
    took = timed(training.train.click, lambda: not training.running)
    result = tab.teach.compare.trial.result
    tab.teach.compare.keep.click()
    return took, result


def live_view(tab, pictures):
    tab.open_page("inside")
    wait(tab.inside.isVisible)
    times = []
    for picture in pictures:
        start = time.thread_time()
        tab.inside.show_held(picture, "")
        QApplication.processEvents()
        times.append(1000 * (time.thread_time() - start))
    return f"{statistics.fmean(times):.1f} ms"


def import_samples(tab, path):
    tab.open_page("inside")
    start = time.perf_counter()
    tab.samples.import_from(path)
    peak = wait(lambda: not tab.samples.doing)
    assert tab.news.text.startswith("Added"), tab.news.text
    return f"{peak:.0f} MB, {time.perf_counter() - start:.0f} s"


def write_largest_csv(path):
    """Masks, whose 255s make the longest rows."""
    masks = practice(Input.MASK, 100, RANDOM)
    masks = jiggle(masks.take(RANDOM.integers(0, len(masks), MOST)), RANDOM)
    with path.open("wb") as file:
        for label, mask in zip(masks.labels, masks.pictures, strict=True):
            pixels = mask.tobytes().replace(b"\0", b",0").replace(b"\xff", b",255")
            file.write(LABELS[label].encode() + pixels + b"\r\n")
    return f"{path.stat().st_size / 1e6:.0f} MB"


def browse(tab):
    def is_full():
        return len(tab.browser.grid.inventory.samples) == MOST and tab.browser.grid.grab()

    return timed(lambda: tab.open_page("samples"), is_full)


def measure(lab, folder, more):
    window = Window(lab, "rpsls")
    window.show()
    wait(lambda: window.tab)
    window.showNormal()
    window.resize(1280, 720)
    tab = window.tab
    own = practice(Input.LANDMARKS, 100, RANDOM, GESTURES)
    finish(tab.samples.store.add(replace(own, bursts=own.labels)))
    tab.open_page("teach")
    wait(lambda: tab.pane.live)
    yield "Fine-tuning on 500 samples, camera running: click to verdict", train(tab, "tune")[0]
    Feed.of(lab).choose(OFF)
    yield "Look inside: tracing and painting one frame, mean CPU", live_view(tab, own.pictures)

    tab.reader.choose_input(Input.MASK)
    size = write_largest_csv(folder / "most.csv")
    yield (
        f"Importing {MOST:,} masks, a CSV of {size}: peak",
        import_samples(tab, folder / "most.csv"),
    )
    yield f"Opening the browser on {MOST:,} samples", browse(tab)
    if more:
        yield f"Fine-tuning on {MOST:,} samples", train(tab, "tune")[0]
        kept = tab.samples.store.folder
        lab.players.add("Folder")
        yield "Importing those that were kept, as a folder: peak", import_samples(tab, kept)
        lab.players.add("Real masks")
        import_samples(tab, HANDS / "masks" / "bahadur")
        tab.open_page("teach")
        while wait(lambda: not tab.samples.busy) and tab.samples.inventory.questions:
            tab.teach.capture.question.keep.click()
        took, result = train(tab, "new")
        yield "From scratch on Bahadur's masks", took
        yield "  its validation accuracy", f"{result.validation.accuracy:.1%}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GAMELAB_HOME"] = os.environ["NUMBA_CACHE_DIR"] = folder
        apply_theme(app := QApplication([]), "dark")
        with closing(Lab(str(HANDS / "video" / "intel_asl_no.mp4"))) as lab:
            rows = list(measure(lab, Path(folder), "--more" in sys.argv))
        print_table(("Measure", "Result"), rows)
