import os
import shlex
import sys
from configparser import ConfigParser

import PIL.Image
import pytest

from gamelab import shortcut
from tests.commands import gamelab


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would change the user's own menu")
def test_the_entry_is_added_and_removed(tmp_path):
    user = {name: x for name, x in os.environ.items() if name != "SUDO_USER"} | {"HOME": tmp_path}
    gamelab("shortcut", env=user)
    (entry,) = tmp_path.glob(".local/share/applications/*")
    parser = ConfigParser(interpolation=None)
    parser.read(entry, "utf-8")
    fields = parser["Desktop Entry"]
    assert shlex.split(fields["Exec"]) == [sys.executable, "-P", "-m", "gamelab"]
    assert fields["Terminal"] == "false"
    with PIL.Image.open(fields["Icon"]) as icon:
        assert icon.size == (512, 512)
    assert gamelab("shortcut", "--remove", env=user).stdout.startswith("Removed")
    assert not entry.exists()
    assert gamelab("shortcut", "--remove", env=user).stdout.startswith("There was no")


@pytest.mark.parametrize(
    ("platform", "quoted", "kind"),
    [
        ("linux", r'"/R&D 100%% \\$/python"', "PNG"),
        ("darwin", "'/R&amp;D 100% $/python'", "ICNS"),
        ("win32", os.path.normpath("/R&D 100% $/pythonw.exe"), "ICO"),
    ],
)
def test_each_system_gets_its_own_quoting_and_icon(monkeypatch, platform, quoted, kind):
    system = type("System", (), {"platform": platform, "executable": "/R&D 100% $/python"})
    monkeypatch.setattr(shortcut, "sys", system)
    assert shortcut.python_in_a_shortcut() == quoted
    with PIL.Image.open(shortcut._save_icon()) as icon:
        assert icon.format == kind
