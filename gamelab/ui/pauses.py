"""Keep the GUI thread's pauses short."""

import gc
import pkgutil
import sys
import time

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

BREATH_MS = 10
"""Long enough for the event loop to turn, and too short to see."""
SLOW_COLLECTION = 0.015


def paint_later(widget: QWidget, breaths: int = 1) -> None:
    """Building a page and first painting it each take tens of milliseconds: let input between."""
    widget.setUpdatesEnabled(False)
    QTimer.singleShot(breaths * BREATH_MS, widget, lambda: widget.setUpdatesEnabled(True))


def imported(name: str) -> object:
    """What "module:name" stands for. Imports take up to a second, so call this from a job."""
    found = pkgutil.resolve_name(name)
    gc.freeze()  # See `_Retirer`.
    return found


def tune_python() -> None:
    """Stop a job that imports or compiles from holding up the window."""
    # The GUI thread waits this long for the GIL after each call into Qt while a job runs Python.
    sys.setswitchinterval(0.0002)
    gc.freeze()
    gc.set_threshold(700, 10, 4)  # Little and often.
    gc.callbacks.append(_Retirer())


class _Retirer:
    """Collecting garbage stops every thread, for longer the more objects there are.

    Only libraries and compiled kernels make so many that it is slow, and those live for ever.
    So whatever survives a slow collection is left out of all later ones.
    """

    _started = 0.0

    def __call__(self, phase: str, info: dict[str, int]) -> None:
        if phase == "start":
            self._started = time.thread_time()
        elif info["generation"] == 2 and time.thread_time() - self._started > SLOW_COLLECTION:
            gc.freeze()
