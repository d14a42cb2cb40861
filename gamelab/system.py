"""What the program needs from the operating system.

Standard library only: run.py asks before anything is installed.
"""

import ctypes
import os
import platform
import shlex
import shutil
import sys
from importlib.util import find_spec

from gamelab.errors import GameLabError

# What the binaries of Qt, OpenCV and MediaPipe link to, and the Debian package that holds each.
LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libGLESv2.so.2": "libgles2",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
}
MEDIAPIPE_BUILDS = {("linux", "x86_64"), ("darwin", "arm64"), ("win32", "AMD64")}
WITHOUT_A_WINDOW = (
    "These work without one (from a checkout, type `python run.py` for `gamelab`):\n"
    "  gamelab holdem equity AhKh QsQd\n"
    "  gamelab monkeystud human\n"
    "  gamelab --help"
)


def missing_libraries() -> list[str]:
    """The system libraries that do not load. Only Linux wheels leave any to the system."""
    return [name for name in LIBRARIES if not _loads(name)] if sys.platform == "linux" else []


def install_command(libraries: list[str]) -> list[str] | None:
    """The command that installs them as root, if the package manager is one that we know."""
    if shutil.which("apt-get"):
        return ["apt-get", "install", "-y", *(LIBRARIES[name] for name in libraries)]
    for manager in ("dnf", "zypper"):
        if shutil.which(manager):
            return [manager, "install", "-y", *(f"{name}()(64bit)" for name in libraries)]
    return None


def how_to_install(libraries: list[str]) -> str:
    command = install_command(libraries)
    if command is None:
        return f"Install the packages that hold {', '.join(libraries)}."
    return f"Install them with:\n  sudo {shlex.join(command)}"


def has_display() -> bool:
    if sys.platform != "linux":
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))


def require_display() -> None:
    """Raise if there is no display. Call it before Qt loads, since Qt would abort."""
    if not has_display():
        raise GameLabError(f"There is no display to open the window on. {WITHOUT_A_WINDOW}")


def why_no_window(reason: str) -> str:
    """Turn Qt's failure to start into something that the user can act on."""
    if missing := missing_libraries():
        return f"The window needs system libraries that are missing. {how_to_install(missing)}"
    return f"The window could not open: {reason.rstrip('.')}. {WITHOUT_A_WINDOW}"


def why_no_hands() -> str:
    """Why MediaPipe is missing, or "" if it is installed."""
    if find_spec("mediapipe") is not None:
        return ""
    if (sys.platform, platform.machine()) in MEDIAPIPE_BUILDS:
        return "MediaPipe, which finds hands, is not installed. Run “gamelab doctor”."
    system = {"darwin": "macOS", "win32": "Windows"}.get(sys.platform, platform.system())
    return f"MediaPipe, which finds hands, has no build for {system} on {platform.machine()}."


def cores(most: int) -> int:
    """How many cores this process may use, up to `most`."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, most)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
