"""The two systems that a bundle is built for, and where each part of the build lies."""

import os
import subprocess
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
HERE = Path(__file__).resolve().parent
PYTHON_VERSION = "3.11"
"""The newest that runs under Debian's Wine, and so the newest that can be checked."""


class Target(NamedTuple):
    name: str
    conda_platform: str
    wheel_platform: str
    python: str
    library: str
    """The interpreter and the standard library, relative to the runtime."""

    @property
    def is_windows(self) -> bool:
        return self.name == "windows"

    @property
    def folder(self) -> Path:
        """The folder that becomes the bundle."""
        return ROOT / "build" / self.name / "gamelab"

    @property
    def runtime(self) -> Path:
        return self.folder / "runtime"

    @property
    def packages(self) -> Path:
        return self.runtime / self.library / "site-packages"

    def run_python(self, *arguments: str) -> None:
        """Run the bundle's own interpreter, in its runtime folder."""
        python = str(self.runtime / self.python)
        command = [*(["wine"] if self.is_windows else []), python, *arguments]
        # Under Wine, Python fails to start if a standard stream is a plain file.
        done = subprocess.run(command, cwd=self.runtime, input=b"", capture_output=True)
        if done.returncode:
            raise SystemExit(os.fsdecode(done.stdout + done.stderr))


TARGETS = {
    "linux": Target("linux", "linux-64", "x86_64-manylinux_2_34", "python3.11", "lib/python3.11"),
    "windows": Target("windows", "win-64", "x86_64-pc-windows-msvc", "python.exe", "Lib"),
}


def run(*command: object, cwd: Path = ROOT) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout
