"""Child processes that never outlive this one, and neither does anything that they start."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, cast

import gamelab
from gamelab.errors import GameLabError
from gamelab.monkeystud.hosting.pipes import Pipes

# The package's folder is added last, for a checkout that was never installed.
_LAUNCH = "import sys; sys.path.append(sys.argv.pop()); from {} import main; main()"
_PACKAGE_FOLDER = str(Path(gamelab.__file__).parent.parent)


class Child:
    """Runs `main()` of a module, which talks to us through `Pipes.to_parent()`."""

    def __init__(self, module: str, capture_output: bool = False) -> None:
        self._lock = threading.Lock()
        self._dead = False
        try:
            self._group = _ProcessGroup()
            try:
                self.process = self._group.start(
                    [sys.executable, "-P", "-c", _LAUNCH.format(module), _PACKAGE_FOLDER],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE if capture_output else None,
                    # A fixed hash seed keeps the order of a set the same from run to run.
                    env={**os.environ, "PYTHONHASHSEED": "0"},
                )
            except BaseException:
                self._group.kill()
                raise
        except OSError as error:
            raise GameLabError(f"Could not start a process: {error.strerror}.") from error
        self._requests = cast(IO[bytes], self.process.stdin)
        self._replies = cast(IO[bytes], self.process.stdout)
        self.pipes = Pipes(self._replies, self._requests)

    def kill(self) -> None:
        """End it now, from any thread. Whoever waits for a message gets EOFError."""
        with self._lock:
            if not self._dead:
                self._dead = True
                self._group.kill()
                self.process.kill()  # In case it left the group.

    def hang_up(self) -> None:
        """Send no more. Whoever waits for a message there gets EOFError."""
        with suppress(OSError):
            self._requests.close()

    def ends_within(self, seconds: float) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        return self.process.returncode is not None

    def close(self, grace: float = 0) -> int:
        """Hang up, give it `grace` seconds to end by itself, and return its exit status."""
        try:
            self.hang_up()
            self.ends_within(grace)
        finally:
            self.kill()
            self._replies.close()
        return self.process.wait()


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    class _ProcessGroup:
        """A job object, whose processes Windows ends when our handle to it closes."""

        def __init__(self) -> None:
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = wintypes.HANDLE
            self._job = wintypes.HANDLE(self._kernel.CreateJobObjectW(None, None))
            # JOBOBJECT_EXTENDED_LIMIT_INFORMATION (class 9) with only KILL_ON_JOB_CLOSE set.
            limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
            limits[4] = 0x2000
            self._kernel.SetInformationJobObject(self._job, 9, limits, ctypes.sizeof(limits))

        def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
            process = subprocess.Popen(command, creationflags=flags, **options)
            handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]  # noqa: SLF001
            self._kernel.AssignProcessToJobObject(self._job, handle)
            return process

        def kill(self) -> None:
            self._kernel.CloseHandle(self._job)

else:

    class _ProcessGroup:
        """A process group, led by a shell that kills the group when our pipe to it closes.

        The pipe closes however we die, and the shell needs no help from a bot that is stuck.
        A group of its own also keeps the terminal's Ctrl-C for us alone.
        """

        def __init__(self) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", "trap '' HUP INT TERM TTIN TTOU; read _; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )

        def start(self, command: list[str], **options: Any) -> subprocess.Popen[bytes]:
            return subprocess.Popen(command, process_group=self._guard.pid, **options)

        def kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):  # Already dead.
                os.killpg(self._guard.pid, signal.SIGKILL)
            self._guard.communicate()
