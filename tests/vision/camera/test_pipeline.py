import threading
from contextlib import closing

import pytest

from gamelab.errors import GameLabError
from gamelab.vision.camera.pipeline import (
    Frame,
    Pipeline,
    Sight,
    SourceFailed,
    TrackingFailed,
    Watch,
)
from tests.vision.props import grey_video


class Listener:
    def __init__(self):
        self.woken = threading.Semaphore(0)
        self.pipeline = Pipeline(self.woken.release)

    def hear(self, kind, count=1):
        heard = []
        while len(heard) < count:
            assert self.woken.acquire(timeout=20)
            heard += [news for news in self.pipeline.take() if isinstance(news, kind)]
        return heard

    def look_with(self, find):
        def look(frame, tracker):
            return Sight(frame, None, None, find(frame.image))

        self.pipeline.watch(Watch(look, hands=False, face=False))

    def play(self, video, find=len):
        self.look_with(find)
        self.pipeline.open(str(video))


@pytest.fixture
def listener():
    before = set(threading.enumerate())
    listener = Listener()
    with closing(listener.pipeline):
        yield listener
    assert set(threading.enumerate()) <= before


@pytest.fixture
def video(tmp_path):
    return grey_video(tmp_path / "grey.avi", 4, rate=100)


def test_frames_flow_while_inference_is_stuck_and_the_newest_wins(listener, video):
    looking, go_on = threading.Event(), threading.Event()
    listener.play(video, lambda image: looking.set() or go_on.wait(20))
    assert looking.wait(20)
    frames = listener.hear(Frame, 12)  # More than the video has, so it loops as well.
    go_on.set()
    assert listener.hear(Sight, 2)[-1].frame.time >= frames[-1].time


def test_looking_is_done_on_the_inference_thread_and_can_be_swapped(listener, video):
    listener.play(video, lambda image: threading.current_thread().name)
    assert listener.hear(Sight)[0].found == "inference"
    listener.look_with(lambda image: image.shape)
    assert listener.hear(Sight)[0].found == (48, 64, 3)


def test_a_failing_look_is_reported_once_and_the_preview_goes_on(listener, video):
    calls = []

    def look(image):
        calls.append(image)
        raise GameLabError("No good.")

    listener.play(video, look)
    assert listener.hear(TrackingFailed) == [TrackingFailed("No good.")]
    listener.hear(Frame, 5)
    assert len(calls) == 1


def test_another_source_works_after_a_broken_one(listener, video):
    listener.play(video.with_name("gone.avi"))
    assert "gone.avi" in listener.hear(SourceFailed)[0].message
    listener.play(video)
    assert listener.hear(Sight)
