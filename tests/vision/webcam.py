"""Stand-ins for OpenCV's camera backends, and for macOS's permission, as their sources behave."""

import os
import sys
import time
from types import SimpleNamespace

import numpy as np

from gamelab.vision.camera import cameras
from gamelab.vision.opencv import cv2

NOT_ASKED, DENIED, ALLOWED = 0, 2, 3
SPEED_UP = 10
"""A silent camera's waits pass this much faster, but are added up in full."""
VIRTUAL = "OBS Virtual Camera"


def patience(backend):
    """How many seconds a read waits for a frame that never comes."""
    return {
        cv2.CAP_V4L2: int(os.environ.get("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", 10)),
        cv2.CAP_MSMF: 10,
        cv2.CAP_DSHOW: 1,
        cv2.CAP_AVFOUNDATION: 1,
    }[backend]


class Webcam:
    """The cameras of one `platform`. It counts who holds one, and notes which were opened."""

    def __init__(self, monkeypatch, platform="linux"):
        self.platform, self.names = platform, ["Calculator <b>cam"]
        self.plugged_in, self.busy, self.silent = True, False, False
        self.permission, self.has_asked = ALLOWED, False
        self.opened, self.holders, self.waited = [], 0, 0
        self.image = np.zeros((48, 64, 3), np.uint8)
        self.image[:, :32] = 255
        real = cv2.VideoCapture
        monkeypatch.setattr(
            cv2,
            "VideoCapture",
            lambda x, *y: real(x, *y) if type(x) is str else _Driver(self, x, *y),
        )
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", self.listed)
        monkeypatch.setattr(cameras, "sys", SimpleNamespace(platform=platform))
        device = SimpleNamespace(
            authorizationStatusForMediaType_=lambda kind: self.permission,
            requestAccessForMediaType_completionHandler_=self._ask,
        )
        framework = SimpleNamespace(AVCaptureDevice=device, AVMediaTypeVideo="vide")
        monkeypatch.setitem(sys.modules, "AVFoundation", framework)

    def listed(self, backend):
        names = [x for x in self.names if x != VIRTUAL or backend != cv2.CAP_MSMF]
        return [SimpleNamespace(index=n, name=x) for n, x in enumerate(names) if self.plugged_in]

    def _ask(self, kind, handler):
        self.has_asked = True


class _Driver:
    def __init__(self, webcam, number, backend):
        self.webcam, self.backend = webcam, backend
        there = webcam.listed(backend)
        is_free = not webcam.busy and not webcam.holders
        self.is_open = number < len(there) and is_free and webcam.permission == ALLOWED
        if self.is_open:
            webcam.opened.append(there[number].name)
            webcam.holders += 1

    def isOpened(self):
        return self.is_open

    def set(self, name, value):
        pass

    def read(self):
        webcam = self.webcam
        # AVFoundation does not notice an unplugging: the frames just stop.
        if webcam.silent or (not webcam.plugged_in and self.backend == cv2.CAP_AVFOUNDATION):
            webcam.waited += patience(self.backend)
            time.sleep(patience(self.backend) / SPEED_UP)
            return False, None
        time.sleep(1 / cameras.USUAL_RATE)
        return (True, webcam.image.copy()) if webcam.plugged_in else (False, None)

    def release(self):
        self.webcam.holders -= self.is_open
        self.is_open = False
