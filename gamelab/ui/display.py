"""Whether a window can open here. Asked before Qt loads, since Qt aborts when it cannot."""

import os
import sys

from gamelab.errors import GameLabError


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


def require_display() -> None:
    if not has_display():
        raise GameLabError(
            "There is no display to open the window on. These work without one:\n"
            "  gamelab holdem equity AhKh QsQd\n"
            "  gamelab monkeystud human\n"
            "  gamelab --help"
        )
