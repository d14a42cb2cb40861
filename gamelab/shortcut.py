"""`gamelab shortcut`: a menu entry that opens the window."""

import html
import io
import re
import shlex
import shutil
import sys
from contextlib import redirect_stdout
from importlib import resources
from pathlib import Path

import click

from gamelab import bundle, paths, terminal
from gamelab.errors import GameLabError

NAME = "GameLab"
"""The library would turn a space into an underscore."""
ICON = resources.files("gamelab") / "icon.png"


@click.command()
@click.option("--remove", is_flag=True, help="Take the entry out again.")
def shortcut(remove: bool) -> None:
    """Add Game Lab to the Start menu, Applications or the desktop's menu."""
    if sys.platform == "win32" and bundle.is_running():
        raise GameLabError("The installer adds Game Lab to the Start menu. Run it again for that.")
    with redirect_stdout(io.StringIO()):  # On Windows it remarks on conda.
        import pyshortcuts

    menu = Path(pyshortcuts.get_folders().startmenu or "/Applications")
    entry = menu / f"{NAME}.{pyshortcuts.scut_ext}"
    was_there = entry.exists()
    try:
        if remove:
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink(missing_ok=True)
        else:
            pyshortcuts.make_shortcut(
                "-P -m gamelab", NAME, executable=python_in_a_shortcut(), icon=str(_save_icon()),
                description="Rock-paper-scissors, Hold'em odds and MonkeyStud",
                terminal=False, desktop=False, startmenu=True, macos_app=True,
            )  # fmt: skip
    except Exception as error:  # What Windows' shell raises is no OSError.
        reason = getattr(error, "strerror", None) or error
        raise GameLabError(f"Could not change {entry}: {reason}.") from error
    done = ("Removed" if was_there else "There was no") if remove else "Added"
    click.echo(terminal.plain(f"{done} {entry}"))


def python_in_a_shortcut() -> str:
    """This Python, quoted for the file that each system keeps. The library quotes nothing."""
    python = sys.executable
    if sys.platform == "win32":
        return str(Path(python).with_name("pythonw.exe"))
    if sys.platform == "darwin":
        return html.escape(shlex.quote(python), quote=False)
    return '"' + re.sub(r'(["`$])', r"\\\\\1", python).replace("%", "%%") + '"'


def _save_icon() -> Path:
    import PIL.Image

    kind = {"win32": "ico", "darwin": "icns"}.get(sys.platform, "png")
    path = paths.home() / f"icon.{kind}"
    with ICON.open("rb") as source, paths.atomic_write(path) as file:
        PIL.Image.open(source).save(file, kind)
    return path
