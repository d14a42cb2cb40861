"""Run the program as a user's script would."""

import subprocess
import sys

GAMELAB = [sys.executable, "-m", "gamelab"]


def gamelab(*arguments, status=0, **options):
    """Run a command, and check its exit status and that it shows no traceback of ours."""
    done = subprocess.run(
        [*GAMELAB, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        **options,
    )
    assert done.returncode == status, done.stderr
    assert "Something unexpected" not in done.stderr
    return done
