"""The whole program, in a process of its own."""

import re
import shutil
import signal
import sys

import psutil
import pytest

from tests import busy

CAN_TRACE = sys.platform == "linux"


def watching_the_network(trace):
    """Only a tracer sees what native libraries and child processes do."""
    if not CAN_TRACE:
        return []
    if not shutil.which("strace"):
        pytest.skip("needs strace to watch for network connections")
    return ["strace", "-f", "--seccomp-bpf", "-e", "trace=socket,socketpair", "-o", trace]


@pytest.mark.parametrize("job", busy.JOBS, ids=None if CAN_TRACE else "{}, closing only".format)
def test_closing_during_a_job_is_clean_and_nothing_went_online(job, home, tmp_path, request, capfd):
    if busy.JOBS[job][0].startswith("rps"):
        request.getfixturevalue("shared")
    cold = {"NUMBA_CACHE_DIR": str(tmp_path)} if job == "compiling" else {}
    trace = tmp_path / "trace"
    with busy.program(job, *watching_the_network(trace), **cold) as (process, next_report):
        program = psutil.Process(next_report()["pid"])
        assert next_report() == {"busy": True}
        children = program.children(recursive=True)
        busy.send_signal(process, program.pid, signal.SIGTERM)
        assert process.wait(60) == 0
    assert not psutil.wait_procs([child for child in children if is_alive(child)], 10)[1]
    assert not (home / "errors.log").exists()
    assert "Traceback" not in capfd.readouterr().err
    if CAN_TRACE:
        assert set(re.findall(r"\(AF_(\w+)", trace.read_text())) == {"UNIX"}


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("tab", "others"),
    [
        ("rps", {"numba", "pyqtgraph"}),
        ("holdem", {"cv2", "mediapipe"}),
        ("monkeystud", set(busy.HEAVY)),
    ],
)
def test_no_tab_pays_for_the_imports_of_another(tab, others):
    with busy.program(tab) as (process, next_report):
        pid = next_report()["pid"]
        next_report()
        busy.send_signal(process, pid, signal.SIGINT)
        assert not others & set(next_report()["imported"])
        assert process.wait(60) == 0
