"""Hands, faces, videos and cameras made to order."""

import numpy as np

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
