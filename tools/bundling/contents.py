"""Put together a relocatable Python, the libraries, the program, its models and its kernels.

It is a real interpreter, not a frozen program, since users' bots each run in a process of it.
"""

import json
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from gamelab import system
from gamelab.errors import GameLabError
from gamelab.vision.tracking import downloads
from gamelab.work import finish
from tools.bundling.target import HERE, PYTHON_VERSION, ROOT, Target, run

UNWANTED = {"readline", "ld_impl_linux-64", "ncurses", "tk", "pip", "setuptools", "wheel"}
UNWANTED |= {"packaging", "libpython", "libgomp", "_openmp_mutex", "vcomp14", "zstd"}
"""What conda-forge's Python brings along that is not needed. The first two are under the GPL."""


def fetch_models(target: Target) -> None:
    """Take the models from GAMELAB_MODELS, or else from Google."""
    try:
        finish(downloads.fetch("google"))
        for model in downloads.MODELS:
            if not downloads.is_genuine(model, downloads.load(model)):
                sys.exit(f"{downloads.find(model)} is not Google's file: its SHA-256 differs.")
    except GameLabError as error:
        sys.exit(str(error))


def add_python(target: Target) -> None:
    runtime = target.runtime
    runtime.parent.mkdir(parents=True)
    options = ["--yes", "--quiet", "--always-copy", "--override-channels", "--channel=conda-forge"]
    where = ["--prefix", runtime, "--platform", target.conda_platform]
    run("micromamba", "create", *options, *where, f"python={PYTHON_VERSION}")
    for package in _installed(target):
        for file in package["files"] if package["name"] in UNWANTED else ():
            (runtime / file).unlink(missing_ok=True)
    shutil.rmtree(target.packages)
    if target.is_windows:
        shutil.rmtree(runtime / "lib", ignore_errors=True)  # It would shadow Lib.
        # Conda finds these through the PATH, which a menu entry does not set.
        for library in (runtime / "Library" / "bin").glob("*.dll"):
            library.replace(runtime / library.name)
    else:  # Beside the file below, whose folder Python takes for its prefix.
        (runtime / "bin" / target.python).replace(runtime / target.python)
    # With this file, Python ignores PYTHONHOME and PYTHONPATH, and a user's packages come last.
    places = ["Lib", "DLLs", "Lib/site-packages"]
    if not target.is_windows:
        places = [f"{target.library}/{each}" for each in ("", "lib-dynload", "site-packages")]
    name = "python311._pth" if target.is_windows else f"{target.python}._pth"
    (runtime / name).write_text("\n".join([*places, "import site", ""]))


def conda_packages(target: Target) -> list[dict[str, Any]]:
    """Conda's record of each package that stays in the bundle."""
    return [each for each in _installed(target) if each["name"] not in UNWANTED]


def add_libraries(target: Target) -> None:
    _install(target, "--only-binary=:all:", "--requirements", HERE / "wheels.txt")
    # MediaPipe imports pyplot for a plot that we never draw.
    (target.packages / "matplotlib").mkdir()
    for module in ("__init__", "pyplot"):
        (target.packages / "matplotlib" / f"{module}.py").touch()


def add_game_lab(target: Target) -> None:
    wheels = target.folder.parent / "wheel"
    run("uv", "build", "--quiet", "--wheel", "--out-dir", wheels)
    _install(target, *wheels.glob("*.whl"))
    models = target.runtime / "gamelab-models"
    models.mkdir()
    for model in downloads.MODELS:
        (models / model.file).write_bytes(downloads.load(model))
    shutil.copytree(HERE / target.name, target.folder, dirs_exist_ok=True)
    shutil.copytree(ROOT / "docs", target.folder / "docs")
    for page in ("README.md", "CHANGELOG.md"):
        shutil.copy(ROOT / page, target.folder)


def compile_everything(target: Target) -> None:
    """Make bytecode that does not depend on files' times, and then the kernels."""
    if not target.is_windows and (missing := system.missing_libraries()):
        run(*system.install_command(missing) or ())
    unchecked = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(target.runtime)]
    target.run_python("-m", "compileall", *unchecked, target.library)
    needs_avx2 = "This processor cannot run the kernels, so it cannot build them."
    check = f"assert bundle.kernels_suit_this_processor(), {needs_avx2!r}"
    target.run_python("-c", f"from gamelab import bundle; {check}")
    target.run_python("-m", "gamelab.precompile")
    if missed := _kernels_left_out(target):
        sys.exit(f"gamelab/precompile.py does not reach {', '.join(missed)}.")


def _kernels_left_out(target: Target) -> list[str]:
    """The kernels that have no file in numba's cache, which lies beside their source."""
    return [
        f"{source.stem}.{name}"
        for source in (target.packages / "gamelab").rglob("*.py")
        for name in re.findall(r"^@(?:fast_)?kernel\ndef (\w+)", source.read_text("utf-8"), re.M)
        if not any(source.parent.glob(f"__pycache__/{source.stem}.{name}-*.nbc"))
    ]


def _installed(target: Target) -> list[dict[str, Any]]:
    records = sorted((target.runtime / "conda-meta").glob("*.json"))
    return [json.loads(each.read_text()) for each in records]


def _install(target: Target, *what: str | Path) -> None:
    python = ["--python", sys.executable, "--python-version", PYTHON_VERSION]
    where = ["--python-platform", target.wheel_platform, "--target", target.packages]
    run("uv", "pip", "install", "--quiet", "--no-deps", "--link-mode=copy", *python, *where, *what)
