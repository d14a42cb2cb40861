import os
import shlex
import subprocess
import sys

import pytest

from gamelab import cli, crashes, system, terminal
from tests.commands import GAMELAB, gamelab

HEAVY = {"numpy", "numba", "cv2", "mediapipe", "PySide6", "rich"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="other systems have a display")


def without_display(**extra):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return {name: value for name, value in os.environ.items() if name not in hidden} | extra


@pytest.mark.parametrize("words", ["--help", "--version", *(f"{x} --help" for x in cli.COMMANDS)])
def test_help_imports_nothing_heavy(words):
    done = gamelab(*words.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & HEAVY


@linux_only
def test_with_no_display_it_points_to_the_commands():
    message = gamelab(status=1, env=without_display()).stderr
    assert "no display" in message
    assert "gamelab holdem equity" in message


@pytest.mark.skipif(sys.platform == "win32", reason="with no console, Qt shows its own message box")
def test_qt_failing_to_start_is_a_message_and_no_abort():
    message = gamelab(status=1, env=without_display(QT_QPA_PLATFORM="nonesuch")).stderr
    assert "nonesuch" in message
    assert "gamelab holdem equity" in message


@linux_only
def test_a_missing_library_is_found_and_named(monkeypatch):
    monkeypatch.setitem(system.LIBRARIES, "libnonesuch.so.1", "libnonesuch1")
    assert "libnonesuch.so.1" in system.missing_libraries()
    assert "libnonesuch" in system.why_no_window("")


def test_a_bug_goes_to_the_log_and_the_message_says_where(home):
    script = "import click, gamelab.cli as c; c._run(click.command()(lambda: 1 / 0), 'x')"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert str(home / "errors.log") in done.stderr
    assert "Traceback" in (home / "errors.log").read_text()


def test_a_bug_is_still_explained_when_the_log_cannot_be_written(home):
    home.write_text("a file is in the way")
    assert "could not be saved" in crashes.explain(KeyError("x"))


def test_names_cannot_repaint_the_terminal(capsys):
    terminal.print_table(["Name"], [["\x1b[2J[red]Zoë"]])
    assert "\\x1b[2J[red]Zoë" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a POSIX shell")
@pytest.mark.parametrize(
    ("redirect", "status", "said"),
    [
        (">/dev/full", 1, "Error: Could not write the output: No space left on device.\n"),
        (">&-", 0, ""),
    ],
)
def test_output_that_leads_nowhere_is_no_bug(redirect, status, said):
    command = f"{shlex.join(GAMELAB)} monkeystud bots {redirect}"
    done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stderr) == (status, said)
