"""Hands, faces, videos and cameras made to order."""

import time

import numpy as np

from gamelab.vision.camera import sources
from gamelab.vision.opencv import cv2
from gamelab.vision.tracking.face import Face, Measures
from gamelab.vision.tracking.hands import FINGERS, Hand

FLAT, FIST, VEE = (0, 0, 0, 0), (1, 1, 1, 1), (0, 0, 1, 1)


def hand(curls=FLAT, thumb_out=False, at=(0, 0), turn=None, scale=100):
    """A jointed hand. Each finger's curl runs from 0, straight, to 1, in a tight fist."""
    points = np.zeros((21, 3))
    for finger, x, curl in zip(FINGERS, (0.3, 0.1, -0.1, -0.3), curls, strict=True):
        points[finger[0]] = x, -1, 0
        angles = np.radians(curl * np.cumsum((70, 100, 60)))
        for joint, length, angle in zip(finger[1:], (0.42, 0.26, 0.2), angles, strict=True):
            points[joint] = points[joint - 1] + (0, -length * np.cos(angle), length * np.sin(angle))
    tip = (1.1, -0.8, 0) if thumb_out else (0.35, -0.9, 0.3)
    points[1:5] = np.linspace((0.2, -0.2, 0), tip, 4)
    points = (points if turn is None else points @ turn) * scale + (*at, 0)
    return Hand(points.astype(np.float32))


def face(**measures):
    resting = Measures(eyes=0.3, mouth=0.01, brow=0.1, squint=0.3, press=0.05, smile=0.0)
    return Face(np.zeros((478, 3), np.float32), resting._replace(**measures))


def write_video(path, images, rate=30):
    height, width = images[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (width, height))
    for image in images:
        writer.write(image)
    writer.release()
    return path


def grey_video(path, frames=10, rate=30):
    """Frame n is all of brightness 20 n."""
    return write_video(path, [np.full((48, 64, 3), 20 * n, np.uint8) for n in range(frames)], rate)


class Webcam:
    """Takes the place of OpenCV's camera driver, and counts who holds it."""

    def __init__(self, monkeypatch):
        self.plugged_in, self.busy = True, False
        self.opened = self.holders = 0
        self.image = np.zeros((48, 64, 3), np.uint8)
        self.image[:, :32] = 255
        real = cv2.VideoCapture
        monkeypatch.setattr(
            cv2,
            "VideoCapture",
            lambda x, *rest: real(x, *rest) if type(x) is str else _Driver(self),
        )
        monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", self._listed)

    def _listed(self, backend):
        found = type("Found", (), {"index": 0, "name": "Calculator <b>cam"})
        return [found] if self.plugged_in else []


class _Driver:
    def __init__(self, webcam):
        self.webcam = webcam
        self.is_open = webcam.plugged_in and not webcam.busy and not webcam.holders
        webcam.opened += self.is_open
        webcam.holders += self.is_open

    def isOpened(self):
        return self.is_open

    def set(self, name, value):
        pass

    def read(self):
        time.sleep(1 / sources.USUAL_RATE)
        return self.webcam.plugged_in, self.webcam.image.copy()

    def release(self):
        self.webcam.holders -= self.is_open
        self.is_open = False
