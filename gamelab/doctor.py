"""`gamelab doctor`: try each thing that the games need, and say how to fix what fails."""

import platform
import subprocess
import sys
from collections.abc import Callable
from typing import Literal, NamedTuple

import click

from gamelab import __version__, bundle, paths, system, terminal
from gamelab.errors import GameLabError

# Each package by the name that pip knows, and the module whose import proves that it works.
PACKAGES = {
    "PySide6_Essentials": "PySide6.QtWidgets",
    "opencv-contrib-python": "cv2",
    "mediapipe": "mediapipe",
    "numpy": "numpy",
    "numba": "numba",
}
RIVAL_OPENCVS = ("opencv-python", "opencv-python-headless", "opencv-contrib-python-headless")


class Check(NamedTuple):
    name: str
    trial: Callable[[], str]
    """Returns a line on what it found, or raises an error that says how to fix it."""
    if_failing: Literal["broken", "absent"]
    """Something "absent" only limits what can be played, so it does not fail the command."""


@click.command()
@terminal.json_option
def doctor(as_json: bool) -> None:
    """Say what works here and how to fix the rest. Exits with 1 if something is broken."""
    if not as_json:
        click.echo(f"Game Lab {__version__}, Python {platform.python_version()}, {sys.platform}\n")
    findings = []
    for check in CHECKS:
        try:
            state, detail = "ok", check.trial()
        except Exception as error:  # A broken install can fail in any way at all.
            state, detail = check.if_failing, str(error)
        findings.append({"check": check.name, "state": state, "detail": detail})
        if not as_json:
            mark = click.style(f"{state:8}", {"ok": "green", "absent": "yellow"}.get(state, "red"))
            lines = terminal.plain(detail).replace("\n", "\n" + " " * 26)
            click.echo(f"{mark}{check.name:18}{lines}")
    if as_json:
        terminal.print_json({"version": __version__, "checks": findings})
    if broken := [finding["check"] for finding in findings if finding["state"] == "broken"]:
        raise GameLabError(f"To be fixed: {', '.join(broken).lower()}.")


def _system_libraries() -> str:
    if missing := system.missing_libraries():
        raise GameLabError(f"Missing {', '.join(missing)}. {system.how_to_install(missing)}")
    return "All there."


def _python_libraries() -> str:
    from importlib import metadata

    installed = {each.name.lower(): each.version for each in metadata.distributions()}
    needed, remedy = dict(PACKAGES), "Run “python run.py reinstall”, or reinstall with pip."
    if bundle.is_running():
        needed["opencv-python-headless"] = needed.pop("opencv-contrib-python")
        remedy = "Install the bundle again. Your data is kept."
    elif rivals := " ".join(name for name in RIVAL_OPENCVS if name in installed):
        raise GameLabError(
            f"{rivals} shares files with opencv-contrib-python. Run:\n"
            f"  pip uninstall {rivals} && pip install --force-reinstall opencv-contrib-python"
        )
    if (sys.platform, platform.machine()) not in system.MEDIAPIPE_BUILDS:
        del needed["mediapipe"]
    if failure := _failure_of(f"import {', '.join(needed.values())}"):
        raise GameLabError(f"{failure}\n{remedy}")
    return ", ".join(f"{name} {installed[name.lower()]}" for name in needed)


def _installation() -> str:
    if not bundle.is_running():
        return f"In the Python at {sys.prefix}. Kernels are compiled once, for this processor."
    if not bundle.kernels_suit_this_processor():
        return f"A bundle, in {sys.prefix}. Without AVX2 here, kernels compile at first use."
    return f"A bundle, in {sys.prefix}, with its kernels compiled."


def _display() -> str:
    if not system.has_display():
        raise GameLabError("None. Start from a desktop for the window; the commands need none.")
    if failure := _failure_of("import gamelab.ui.app as app; app.start_qt()"):
        raise GameLabError(failure)
    return "A window can open."


def _sound() -> str:
    if failure := _failure_of("import PySide6.QtMultimedia"):
        raise GameLabError(
            f"There is no sound ({failure}). On Debian or Ubuntu:\n"
            "  sudo apt-get install -y libpulse0 libva2 libva-drm2"
        )
    return "Qt's sound library loads."


def _cameras() -> str:
    from gamelab.vision.camera.cameras import list_cameras

    if cameras := list_cameras():
        return ", ".join(f"{number}: {name}" for number, name in cameras)
    raise GameLabError("None found. Plug one in, or play by keys or with --source VIDEO.")


def _hand_model() -> str:
    from gamelab.vision.tracking import downloads, tracker

    if why := system.why_no_hands():
        raise GameLabError(f"{why} The hand games play by keys.")
    downloads.load(downloads.HAND)  # Raises rather than download.
    with tracker.Tracker() as trial:
        trial.load_hands()
    return str(downloads.find(downloads.HAND))


def _face_model() -> str:
    from gamelab.vision.tracking import downloads, tracker

    if why := system.why_no_hands():
        raise GameLabError(why)
    if downloads.find(downloads.FACE) is None:
        raise GameLabError(f"Mouth and eye tells are off. {downloads.how_to_get(downloads.FACE)}")
    with tracker.Tracker() as trial:
        trial.load_face()
    return str(downloads.find(downloads.FACE))


def _data_folder() -> str:
    home = paths.home()
    if reason := paths.why_unwritable(home):
        raise GameLabError(
            f"Nothing can be saved in {home}: {reason}. "
            "Free some space, allow writing there, or name another folder in GAMELAB_HOME."
        )
    return str(home)


def _failure_of(code: str) -> str:
    """Run code in another process, as a broken library can crash. Return why it failed, or ''."""
    command = [sys.executable, "-P", "-c", code]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", errors="replace", timeout=120
    )
    if done.returncode == 0:
        return ""
    said = done.stderr.strip()
    return (said.rpartition("\n")[2] if "Traceback" in said else said) or "It crashed."


CHECKS = (
    Check("System libraries", _system_libraries, "broken"),
    Check("Python libraries", _python_libraries, "broken"),
    Check("Installation", _installation, "broken"),
    Check("Display", _display, "absent"),
    Check("Sound", _sound, "absent"),
    Check("Cameras", _cameras, "absent"),
    Check("Hand model", _hand_model, "absent"),
    Check("Face model", _face_model, "absent"),
    Check("Data folder", _data_folder, "broken"),
)
