"""Two threads: one captures frames, the other finds what is in the newest of them.

Neither waits for the other, so the preview keeps the source's rate however slow inference is.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from gamelab import crashes, system
from gamelab.errors import GameLabError
from gamelab.vision.camera.cameras import Camera, is_camera, is_waiting_for_permission
from gamelab.vision.camera.sources import Source, open_source
from gamelab.vision.opencv import Image, shrink
from gamelab.vision.tracking import downloads
from gamelab.vision.tracking.face import Face
from gamelab.vision.tracking.hands import Hand
from gamelab.vision.tracking.landmarkers import LONGEST_SIDE
from gamelab.vision.tracking.tracker import Tracker

SLOWEST_RATE = 15
"""Frames a second. A still picture is sent again at this rate, as a camera would send a held hand.
"""
STUCK_CAMERA_SECONDS = 3.0
ASKING_SECONDS = 0.3

Found = TypeVar("Found")


@dataclass(frozen=True, eq=False)
class Frame:
    image: Image
    time: float
    """When it was captured, by `time.monotonic`."""


@dataclass(frozen=True, eq=False)
class Sight(Generic[Found]):
    """What one frame showed."""

    frame: Frame
    hand: Hand | None
    face: Face | None
    found: Found
    """What the game that is looking made of the frame."""
    other_hands: tuple[Hand, ...] = ()


def track(frame: Frame, tracker: Tracker) -> Sight[None]:
    return Sight(frame, *tracker.track(frame.image, frame.time), None)


class Watch(NamedTuple):
    """How to look at each frame, and which of the tracker's models that needs."""

    look: Callable[[Frame, Tracker], Sight[Any]] = track
    """Runs on the inference thread."""
    hands: bool = True
    face: bool = True


def frames_of(recording: Source) -> Iterator[Frame]:
    """Every frame, at the size that the window looks at, timed from the start."""
    for number in count():
        if (image := recording.read()) is None:
            return
        yield Frame(shrink(image, LONGEST_SIDE), number / recording.rate)


class SourceFailed(NamedTuple):
    message: str


class AskingPermission(NamedTuple):
    """The system is asking whether the camera may be used."""


class TrackingFailed(NamedTuple):
    """Frames still come, but nothing is looking at them."""

    message: str


class FaceTrackingFailed(NamedTuple):
    """Hands are tracked, but the face cannot be."""

    message: str


Trouble = SourceFailed | TrackingFailed | FaceTrackingFailed
News = Frame | Sight[Any] | AskingPermission | Trouble | downloads.DownloadProgress


class Pipeline:
    """Runs the two threads. It calls `wake`, from any thread, when there is news to `take`. Of each
    kind of news, only the newest is kept."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._changed = threading.Condition()
        # News that carries an old number is stale, and is dropped.
        self._request = 0
        self._task = 0
        self._source: str | None = None
        self._watch = Watch()
        self._frame: Frame | None = None
        self._news: dict[type, News] = {}
        self._closing = False
        self._wants_face_model = False
        # A camera's driver can hang, and must not keep the program from ending.
        self._capture = threading.Thread(target=self._run_capture, name="capture", daemon=True)
        self._inference = threading.Thread(
            target=self._run_inference, name="inference", daemon=True
        )
        self._capture.start()
        self._inference.start()

    def open(self, source: str | None, get_face_model: bool = False) -> None:
        """Switch to a source, or to none, and give whatever had failed another try."""
        with self._changed:
            self._request += 1
            self._task += 1
            self._source, self._frame = source, None
            self._wants_face_model = get_face_model
            self._news.clear()
            self._changed.notify_all()

    def watch(self, watch: Watch) -> None:
        with self._changed:
            self._task += 1
            self._watch = watch
            self._news.pop(Sight, None)  # One tab must not get what the other found.

    def take(self) -> list[News]:
        with self._changed:
            news, self._news = self._news, {}
        return list(news.values())

    def close(self) -> None:
        self._closing = True
        self.open(None)
        self._capture.join(STUCK_CAMERA_SECONDS)
        self._inference.join()

    def _post(self, request: int, news: News) -> None:
        with self._changed:
            if request != self._request:
                return
            was_empty = not self._news
            self._news.pop(type(news), None)  # So that the news stays in order.
            self._news[type(news)] = news
            if isinstance(news, Frame):
                self._frame = news
                self._changed.notify_all()
        if was_empty:
            self._wake()

    def _report(self, task: int, news: News) -> None:
        with self._changed:
            if task == self._task:
                self._post(self._request, news)

    def _is_replaced(self, request: int, within: float | None) -> bool:
        """Wait up to `within` seconds for another source to be asked for."""
        with self._changed:
            return self._changed.wait_for(lambda: self._request != request or self._closing, within)

    def _run_capture(self) -> None:
        request = 0
        while self._is_replaced(request, None) and not self._closing:
            with self._changed:
                request, name = self._request, self._source
            if name is None:
                continue
            try:
                if is_camera(name) and not self._has_an_answer(request):
                    continue
                with closing(open_source(name)) as source:
                    self._stream(request, source)
            except Exception as error:
                self._post(request, SourceFailed(crashes.explain(error)))

    def _has_an_answer(self, request: int) -> bool:
        """Wait while the system asks the user about the camera. False if another source is chosen
        first."""
        while is_waiting_for_permission():
            self._post(request, AskingPermission())
            if self._is_replaced(request, ASKING_SECONDS):
                return False
        return True

    def _stream(self, request: int, source: Source) -> None:
        """Send a camera's frames as they come, and a recording's at its own pace, in a loop."""
        repeats = max(1, int(SLOWEST_RATE / source.rate))
        period = 0 if isinstance(source, Camera) else 1 / (source.rate * repeats)
        due = time.monotonic()
        while not self._is_replaced(request, 0):
            image = source.read()
            if image is None:
                source.rewind()
                continue
            image = shrink(image, LONGEST_SIDE)
            for _ in range(repeats):
                if self._is_replaced(request, due - time.monotonic()):
                    return
                now = time.monotonic()
                self._post(request, Frame(image, now))
                due = max(due + period, now)

    def _next_frame(self) -> tuple[int, Frame, Watch] | None:
        with self._changed:
            self._changed.wait_for(lambda: self._frame or self._closing)
            frame, self._frame = self._frame, None
            return None if frame is None or self._closing else (self._task, frame, self._watch)

    def _run_inference(self) -> None:
        prepared = failed = None
        # One tracker serves every source, because its models are slow to load.
        with Tracker() as tracker:
            while work := self._next_frame():
                task, frame, watch = work
                try:
                    if task != prepared:
                        prepared = task
                        self._prepare(task, watch, tracker)
                    elif task != failed:
                        self._report(task, watch.look(frame, tracker))
                except Exception as error:
                    failed = task
                    self._report(task, TrackingFailed(crashes.explain(error)))

    def _prepare(self, task: int, watch: Watch, tracker: Tracker) -> None:
        """Download and load what `watch` needs. Trouble with the face alone stops nothing."""
        if watch.hands:
            if downloads.find(downloads.HAND) is None:
                self._download()
            if not self._closing:
                tracker.load_hands()
        if watch.face and not self._closing and not system.why_no_hands():
            try:
                if self._wants_face_model:
                    self._wants_face_model = False
                    self._download()
                tracker.load_face()
            except GameLabError as error:
                self._report(task, FaceTrackingFailed(str(error)))

    def _download(self) -> None:
        with closing(downloads.fetch()) as steps:
            for step in steps:
                if self._closing:
                    return
                self._post(self._request, step)  # It serves whichever source is open by now.
