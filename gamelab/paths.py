"""Where the user's files live, and how one is replaced safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from gamelab.errors import StorageError

APP = "gamelab"


def home() -> Path:
    """The data folder. It may not exist yet."""
    chosen = os.environ.get("GAMELAB_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path(APP, False)


def cache() -> Path:
    """The folder for what can be fetched or computed again."""
    if os.environ.get("GAMELAB_HOME"):
        return home() / "cache"
    return platformdirs.user_cache_path(APP, False)


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Write a file so that a crash or a full disk leaves the old one or the new one, whole."""
    draft = path.parent / f".{path.name[:40]}.{os.urandom(6).hex()}.part"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Could not save {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()
