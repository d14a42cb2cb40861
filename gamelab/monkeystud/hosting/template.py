"""The bots that `new-bot` writes: a starter, or a copy of a simple built-in one."""

from importlib import resources
from pathlib import Path

from gamelab.errors import BadInput
from gamelab.paths import atomic_write

SOURCES = ("p_caller", "p_computer", "p_random", "p_raiser", "p_odds")
"""The built-in bots that are short enough to copy. Each has a file in `sources`."""


def write_starter(folder: Path, source: str | None = None) -> Path:
    """Write `folder`/bot.py, unless that would replace one."""
    if source is not None and source not in SOURCES:
        raise BadInput(f"“{source}” has no short source to copy. These do: {', '.join(SOURCES)}.")
    file = folder / "bot.py"
    try:
        if file.exists() or file.is_symlink():
            raise BadInput(f"{file} already exists. Choose another folder.")
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file, not a folder.")
    except OSError as error:
        raise BadInput(f"Could not use {folder}: {error.strerror}.") from error
    text = resources.files(__package__) / "sources" / f"{source or 'starter'}.py.txt"
    with atomic_write(file) as out:
        out.write(text.read_bytes())
    return file
