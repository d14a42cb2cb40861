import subprocess
import sys
import venv

import pytest

import run


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """A real, empty virtual environment, in a project whose path is not ASCII."""
    root = tmp_path / "José Á"
    python = root / ".venv" / run.PYTHON.relative_to(run.VENV)
    venv.create(root / ".venv", symlinks=sys.platform != "win32")
    (root / "pyproject.toml").touch()
    for name, value in {"ROOT": root, "VENV": root / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    return root


def test_the_project_is_found_in_any_locale_from_a_folder_with_accents(environment, monkeypatch):
    (environment / "only_here.py").touch()
    (packages,) = run.VENV.glob("[Ll]ib/**/site-packages")
    (packages / "_gamelab.pth").write_text(str(environment), "utf-8")
    run.shorten_pth_files(run.VENV, environment)
    assert (packages / "_gamelab.pth").read_bytes().isascii()
    monkeypatch.setenv("LC_ALL", "C")
    assert run.runs("-c", "import only_here")


def test_a_broken_environment_is_made_again_from_wheels_alone(environment, monkeypatch, capsys):
    (run.VENV / "installed-gamelab").touch()
    steps = []
    monkeypatch.setattr(run, "make_environment", lambda: steps.append(run.VENV.exists()))
    monkeypatch.setattr(run, "succeeds_quietly", lambda *command, follow: steps.append(command))
    with pytest.raises(SystemExit, match="install failed"):
        run.install_project("")
    assert "is broken" in capsys.readouterr().err
    assert steps[0] is False
    assert "--only-binary=:all:" in steps[1]


def test_pips_chatter_becomes_a_few_lines_unless_it_fails(capsys):
    chatter = """if True:
        for n in range(200): print(f"Collecting p{n}\\\\n  Downloading p{n}-1-any.whl (3.1 MB)")
        print("  Downloading llvmlite-0.50.0-cp311-win_amd64.whl (56.3 MB)")
        print("Installing collected packages: click, llvmlite")"""
    assert run.succeeds_quietly(sys.executable, "-c", chatter, follow=run.follow_pip)
    assert capsys.readouterr().err.split("\n")[:-1] == [
        "  Fetching llvmlite (56 MB)",
        "  Unpacking 2 packages",
    ]
    assert not run.succeeds_quietly(sys.executable, "-c", f"{chatter}\nexit('No space left')")
    assert "No space left" in capsys.readouterr().err


def test_this_environment_counts_as_whole():
    assert subprocess.run([sys.executable, "-c", run.IS_WHOLE]).returncode == 0


@pytest.mark.parametrize(
    ("log", "says", "may_help"),
    [
        ("NewConnectionError(...)\nNo matching distribution found for click", "connection", True),
        ("OSError: [Errno 28] No space left on device", "disk is full", True),
        ("ERROR: No matching distribution found for numba>=0.61", "numba has no build", False),
        ("SSLError(CERTIFICATE_VERIFY_FAILED)", "certificates", False),
        ("Something else", "reason is above", False),
    ],
)
def test_it_says_to_try_again_only_when_that_may_help(log, says, may_help):
    message = run.why_pip_failed(log)
    assert (says in message, "again" in message) == (True, may_help)
