"""Turns an unexpected error into a message for the user and an entry in the log."""

import time
import traceback

from gamelab import __version__, paths
from gamelab.errors import GameLabError

MAX_LOG_BYTES = 1_000_000


def explain(error: BaseException) -> str:
    """The message for the user. A bug also goes to the log, and the message says where."""
    if isinstance(error, GameLabError):
        return str(error)
    summary = f"Something unexpected went wrong ({type(error).__name__}: {str(error)[:200]})."
    log = paths.home() / "errors.log"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > MAX_LOG_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="backslashreplace") as file:
            print(f"\n{time.strftime('%Y-%m-%d %H:%M:%S')} Game Lab {__version__}", file=file)
            traceback.print_exception(error, file=file)
    except OSError as failure:
        return f"{summary} The details could not be saved to {log}: {failure.strerror}."
    return f"{summary} The details are in {log}."
