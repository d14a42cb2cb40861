from contextlib import closing

import numpy as np
import pytest

from gamelab.errors import GameLabError
from gamelab.vision.camera.sources import Video
from gamelab.vision.image_files import read_image
from gamelab.vision.opencv import cv2
from gamelab.vision.tracking import downloads
from gamelab.vision.tracking.finder import HandFinder
from gamelab.vision.tracking.tracker import Tracker


@pytest.fixture(scope="module")
def finder(shared):
    with HandFinder() as finder:
        yield finder


@pytest.fixture
def photo(shared):
    return read_image(shared / "hands/photos/handpose/paper/0000.jpg")


def test_landmarks_are_in_the_pixels_of_the_picture_given(finder, photo):
    found = finder.find(photo)
    flat, width = found.points[:, :2], photo.shape[1]
    large = finder.find(cv2.resize(photo, None, fx=5, fy=5))
    assert np.abs(large.points[:, :2] / 5 - flat).mean() < 2
    mirrored = finder.find(photo[:, ::-1])  # Not contiguous.
    assert np.abs(mirrored.points[:, :2] * (-1, 1) + (width, 0) - flat).mean() < 3


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (200, 200)])
def test_a_blank_picture_holds_no_hand(finder, shape):
    assert finder.find(np.zeros((*shape, 3), np.uint8)) is None


def test_a_face_is_not_taken_for_a_hand(shared):
    with closing(Video(shared / "hands/video/liveportrait_d9_face.mp4")) as video:
        images = [video.read() for _ in range(220)][205:]
    with Tracker() as tracker:
        tracker.load_hands()
        tracker.load_face()
        assert any(tracker.track(image, 0, faces=False)[0] for image in images)
        assert not any(tracker.track(image, 0)[0] for image in images)


def test_the_raised_hand_takes_over_from_the_idle_one(shared, finder):
    with closing(Video(shared / "hands/video/intel_asl_no.mp4")) as video:
        images = [video.read() for _ in range(50)][::3]
    with Tracker() as tracker:
        tracker.load_hands()
        hands = [tracker.track(image, n / 10)[0] for n, image in enumerate(images)]
    assert hands[0].centre[1] > 400
    assert hands[-1].centre[1] < 240
    assert finder.find(images[-1]).centre[1] < 240


def test_a_still_face_is_read_every_second_frame_and_a_blink_at_once(shared):
    with closing(Video(shared / "hands/video/liveportrait_d9_face.mp4")) as video:
        awake, blinking = [video.read() for _ in range(16)][5::10]
    with Tracker() as tracker:
        tracker.load_face()
        images = (awake, awake, awake, blinking)
        faces = [tracker.track(image, n / 10)[1] for n, image in enumerate(images)]
    first, second, third, blink = faces
    assert second is first
    assert third is not first
    assert blink.measures.eyes < 0.7 * third.measures.eyes


def test_a_damaged_model_is_named(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    (tmp_path / downloads.FACE.file).write_bytes(b"half a download")
    with (
        Tracker() as tracker,
        pytest.raises(GameLabError, match=r"face_landmarker\.task is damaged"),
    ):
        tracker.load_face()
    assert capfd.readouterr().err == ""
