from contextlib import closing

import numpy as np
import pytest

from gamelab.errors import GameLabError
from gamelab.vision.camera.cameras import USUAL_CAMERA, Camera, list_cameras, named
from tests.vision.webcam import DENIED, VIRTUAL, Webcam


@pytest.fixture(params=["linux", "win32", "darwin"])
def webcam(request, monkeypatch):
    return Webcam(monkeypatch, request.param)


def read_until_it_fails(camera):
    for _ in range(100):
        camera.read()


def test_each_trouble_has_its_own_advice(webcam):
    with closing(Camera(USUAL_CAMERA)) as camera:
        assert np.array_equal(camera.read(), webcam.image)
        with pytest.raises(GameLabError, match="cam is busy or not allowed"):
            Camera("0")
        with pytest.raises(GameLabError, match="Camera number 3 is not there"):
            Camera("3")
        webcam.plugged_in = False
        with pytest.raises(GameLabError, match="unplugged"):
            read_until_it_fails(camera)
    with pytest.raises(GameLabError, match="No camera was found"):
        Camera("0")
    assert webcam.holders == 0


def test_a_silent_camera_holds_up_no_read_for_long_and_is_then_named(webcam):
    webcam.silent = True
    with closing(Camera("0")) as camera:
        assert (camera.read(), webcam.waited <= 2) == (None, True)
        with pytest.raises(GameLabError, match="cam sends no picture"):
            read_until_it_fails(camera)
    assert webcam.waited <= 8


def test_a_newcomer_does_not_take_the_place_of_the_chosen_camera(webcam):
    webcam.names = ["Ada’s iPhone Camera", "USB Camera", "USB Camera", "FaceTime HD Camera"]
    for source in (USUAL_CAMERA, named("USB Camera (2)"), "0"):
        Camera(source).close()
    assert webcam.opened == ["FaceTime HD Camera", "USB Camera", "Ada’s iPhone Camera"]
    with pytest.raises(GameLabError, match="Desk cam is not there"):
        Camera(named("Desk cam"))
    assert len(webcam.opened) == 3


def test_windows_lists_a_virtual_camera(monkeypatch):
    Webcam(monkeypatch, "win32").names = [VIRTUAL]
    assert list_cameras() == [(0, VIRTUAL)]


def test_macos_says_whose_permission_is_missing(monkeypatch):
    Webcam(monkeypatch, "darwin").permission = DENIED
    with pytest.raises(GameLabError, match="whatever started Game Lab, such as Terminal"):
        Camera(USUAL_CAMERA)
