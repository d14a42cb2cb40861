import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="the writers are forked")
def test_a_kill_during_any_kind_of_write_loses_nothing():
    script = Path(__file__).with_name("kills.py")
    done = subprocess.run([sys.executable, script, "5"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
