"""Where the user's files live, and how one is replaced safely."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from gamelab.errors import BadInput, StorageError

APP = "gamelab"


def home() -> Path:
    """The data folder. It may not exist yet."""
    if chosen := os.environ.get("GAMELAB_HOME"):
        return Path(chosen).expanduser()
    usual = platformdirs.user_data_path(APP, False)
    return _clear_of_the_store(usual) if sys.platform == "win32" else usual


def _clear_of_the_store(usual: Path) -> Path:
    """The Microsoft Store's Python hides what it writes to AppData, and deletes it when it is
    uninstalled. So its data goes to a folder in the user's home, where any later Python finds it
    too."""
    clear = Path.home() / f".{APP}"
    if clear.exists():
        return clear
    if "WindowsApps" not in sys.base_prefix:
        return usual
    if usual.exists():
        draft = clear.with_suffix(f".{os.getpid()}.part")
        try:
            shutil.copytree(usual, draft).rename(clear)
        except OSError:
            shutil.rmtree(draft, ignore_errors=True)
            return clear if clear.exists() else usual
    return clear


def cache() -> Path:
    """The folder for what can be fetched or computed again."""
    if os.environ.get("GAMELAB_HOME"):
        return home() / "cache"
    return platformdirs.user_cache_path(APP, False)


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a user's name for a file to write, if it is one that is being read or a database."""
    databases = home().glob("*.sqlite3*")
    for files, what in ((inputs, "is being read"), (databases, "holds Game Lab's own records")):
        for file in files:
            with suppress(OSError):
                if path.samefile(file):  # By any spelling or link.
                    raise BadInput(f"{path} {what}, and would be lost. Name another file to write.")


@contextmanager
def atomic_write(path: Path, wait_for_disk: bool = True) -> Iterator[BinaryIO]:
    """Write a file so that a crash or a full disk leaves the old one or the new one, whole.

    Without `wait_for_disk`, a power cut in the next moments may leave it empty.
    """
    draft = path.parent / _draft_name(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            if wait_for_disk:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Could not save {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Fill a new or empty folder by way of a hidden draft, so that half a job never shows."""
    # A folder that is there already stays, since it may be a drive or the shell's own folder.
    was_there = path.is_dir()
    draft = (path if was_there else path.parent) / _draft_name(path)
    try:
        draft.mkdir(parents=True)
        yield draft
        if was_there:
            for entry in list(draft.iterdir()):
                entry.rename(path / entry.name)
        else:
            draft.rename(path)
    except OSError as error:
        raise StorageError(f"Could not save {path}: {error.strerror or error}.") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def is_draft(path: Path) -> bool:
    """Whether this is a write of ours that is under way, or that a crash left unfinished."""
    return path.name.startswith(".") and path.suffix == ".part"


def why_unwritable(folder: Path) -> str:
    """The system's reason why nothing can be saved in a folder, or "" if something can."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(bytes(65536))
            file.flush()
    except OSError as error:
        return str(error.strerror or error)
    return ""


def _draft_name(path: Path) -> str:
    return f".{path.name[:40]}.{os.urandom(6).hex()}.part"
