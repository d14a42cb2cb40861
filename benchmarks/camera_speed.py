"""What the camera costs: CPU per frame, the preview's rate, stalls and memory.

Needs GAMELAB_TEST_DATA. Give a number of seconds to feed the window video for longer than 20.
"""

import os
import sys
import tempfile
import time
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

import psutil

if not os.environ.get("DISPLAY"):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer

VIDEOS = Path(os.environ["GAMELAB_TEST_DATA"]) / "hands/video"
SIGNING = VIDEOS / "intel_asl_no.mp4"
"""640×480 at 30 frames a second, with a hand and a face."""


def report(measure, result):
    print(f"{measure:<52}{result:>14}", flush=True)


def wait(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


class NewPictures(QObject):
    """Counts the paintings of the preview that show a frame not shown before."""

    count, last = 0, None

    def eventFilter(self, view, event):
        if event.type() == QEvent.Type.Paint and view.image is not self.last:
            self.count, self.last = self.count + 1, view.image
        return False


def window(seconds):
    from gamelab.ui.app import start_qt
    from gamelab.ui.camera.pane import CameraPane
    from gamelab.ui.lab import Lab
    from gamelab.ui.theme import apply_theme
    from gamelab.ui.window import Window

    app = start_qt()
    apply_theme(app, "dark")
    with closing(Lab(str(SIGNING))) as lab:
        lab.settings.set("sound", False)
        main = Window(lab, "rps")
        main.show()
        while main.tab is None:
            wait(0.01)
        pane = main.tab.findChild(CameraPane)
        beats, sights, pictures = [], [], NewPictures()
        pulse = QTimer(interval=5, timerType=Qt.TimerType.PreciseTimer)
        pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
        pulse.start()

        def longest_stall():
            stall = max(later - earlier for earlier, later in pairwise(beats))
            del beats[:-1]
            return 1000 * stall

        while not pane.live:
            wait(0.05)
        report("Longest stall while MediaPipe loads", f"{longest_stall():.0f} ms")
        wait(2)
        pane.view.installEventFilter(pictures)
        pane.seen.connect(lambda: sights.append(None))
        start, stalls, memory, threads = time.perf_counter(), [], [], []
        while time.perf_counter() < start + seconds:
            wait(1)
            stalls.append(longest_stall())
            memory.append(megabytes())
            threads.append(psutil.Process().num_threads())
        took = time.perf_counter() - start
        report("Preview of a 30-frame source", f"{pictures.count / took:.1f} /s")
        report("Frames tracked", f"{len(sights) / took:.1f} /s")
        report("Longest stall in play", f"{max(stalls):.0f} ms")
        quarters = (memory[len(memory) * n // 4 - 1] for n in (1, 2, 3, 4))
        report("Memory at most", f"{max(memory):.0f} MB")
        report(f"Memory by quarter of {took:.0f} s", " ".join(f"{x:.0f}" for x in quarters))
        report("Threads, fewest and most", f"{min(threads)} {max(threads)}")
        main.close()


def tracker_cost(images):
    """Between rounds, when the watcher looks for pumps, the hand and the face."""
    from gamelab.rps.match.watcher import Watcher
    from gamelab.vision.camera.pipeline import Frame
    from gamelab.vision.tracking.tracker import Tracker

    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        watcher = Watcher()
        return cpu_per_frame(lambda image, at: watcher.look(Frame(image, at), tracker), images)


def mediapipe_cost(images):
    """The peer: its two landmarkers called once a frame, and nothing else."""
    from gamelab.vision.tracking import downloads, landmarkers

    with (
        landmarkers.open_hands("VIDEO", landmarkers.SURE) as hands,
        landmarkers.open_landmarker(
            downloads.FACE, "FaceLandmarker", "VIDEO", output_face_blendshapes=True
        ) as face,
    ):

        def detect(image, seconds):
            picture = landmarkers.for_mediapipe(image)
            for landmarker in (hands, face):
                landmarker.detect_for_video(picture, round(1000 * seconds))

        return cpu_per_frame(detect, images)


def cpu_per_frame(look, images):
    start = time.process_time()
    for number, image in enumerate(images):
        look(image, number / 30)
    return 1000 * (time.process_time() - start) / len(images)


def frames():
    from gamelab.vision.camera.sources import Video
    from gamelab.vision.opencv import cv2

    for title, clip in (
        ("a hand and a face in view", SIGNING),
        ("a face, searching for a hand", VIDEOS / "intel_face_nohand.mp4"),
    ):
        with closing(Video(clip)) as video:
            images = [cv2.resize(video.read(), (640, 480)) for _ in range(60)] * 2
        turns = [(tracker_cost(images), mediapipe_cost(images)) for _ in range(5)]
        ours, ratio = median(x for x, _ in turns), median(x / peer for x, peer in turns)
        report(f"CPU per 640×480 frame, {title}", f"{ours:.1f} ms")
        report("  over MediaPipe alone", f"{ratio:.2f}×")


if __name__ == "__main__":
    report("Measure", "Result")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GAMELAB_HOME"] = home
        window(float(sys.argv[1]) if len(sys.argv) > 1 else 20)
        frames()
