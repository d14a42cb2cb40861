"""Intel Macs, Arm Linux and Arm Windows."""

import platform
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement

from gamelab import cli, doctor, system
from gamelab.errors import GameLabError
from tests.ui.rounds.playing import press, ready
from tests.vision.props import grey_video
from tests.vision.webcam import Webcam


@pytest.fixture(autouse=True)
def no_build(monkeypatch):
    monkeypatch.setitem(sys.modules, "mediapipe", None)
    monkeypatch.setattr(platform, "machine", lambda: "aarch64")


@pytest.mark.parametrize("name", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("machine", ["x86_64", "AMD64", "arm64", "ARM64", "aarch64"])
def test_it_is_required_just_where_the_program_expects_it(name, machine):
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    (needed,) = (x for x in project["project"]["dependencies"] if x.startswith("mediapipe"))
    there = {"sys_platform": name, "platform_machine": machine}
    is_built = (name, machine) in system.MEDIAPIPE_BUILDS
    assert Requirement(needed).marker.evaluate(there) == is_built


@pytest.mark.parametrize("name", ["rps", "rpsls"])
def test_the_tab_says_why_and_the_keys_play(open_tab, qtbot, monkeypatch, name):
    webcam = Webcam(monkeypatch)
    page = ready(open_tab(name).play, qtbot)
    press(page, qtbot, "rp")
    assert len(page.stage.match.score.rounds) == 2
    assert "has no build" in page.camera.reason.text()
    assert (page.camera.retry.isVisible(), webcam.opened) == (False, [])


def test_the_commands_say_why_and_the_doctor_finds_nothing_broken(tmp_path):
    done = CliRunner().invoke(cli.gamelab, ["rps", "referee", str(grey_video(tmp_path / "a.avi"))])
    assert isinstance(done.exception, GameLabError)
    assert "has no build" in str(done.exception)
    assert "mediapipe" not in doctor._python_libraries()
