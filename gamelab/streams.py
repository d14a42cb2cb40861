"""Standard output and error, wherever they lead."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gamelab.errors import GameLabError


def prepare_streams() -> None:
    if None in (sys.stdout, sys.stderr):  # Closed, or the window was started by its icon.
        nowhere = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        sys.stdout, sys.stderr = sys.stdout or nowhere, sys.stderr or nowhere
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Not every terminal can show ± or ♠, and Windows would redirect in its code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if sys.__stdout__ is not None and sys.stdout is sys.__stdout__ and not sys.stdout.isatty():
        sys.stdout = _Redirected(sys.stdout.buffer, "utf-8", "replace", write_through=True)


class _Redirected(io.TextIOWrapper):
    """Output to a file or a pipe. A full disk there is reported plainly, and not as a bug."""

    def write(self, text: str) -> int:
        with self._explained():
            return super().write(text)

    def flush(self) -> None:
        with self._explained():
            super().flush()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:  # The reader has had enough, which click takes quietly.
            raise
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # A closed pipe, there.
                raise BrokenPipeError(errno.EPIPE, "The pipe was closed") from error
            # Or Python would try the same text again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise GameLabError(f"Could not write the output: {error.strerror}.") from error
