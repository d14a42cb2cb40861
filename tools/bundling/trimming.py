"""Take out of a bundle what no tab, command or bot can use."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from tools.bundling.target import Target, run

QT_MODULES = (
    *("Core", "Gui", "Widgets", "Svg", "Multimedia", "Network"),
    *("OpenGL", "OpenGLWidgets", "Test"),  # pyqtgraph imports these.
)
QT_PLUGINS = (
    *("platforms/*qxcb.*", "platforms/*qwayland*", "platforms/qwindows.*", "platforms/*offscreen*"),
    *("platforminputcontexts/*compose*", "platforminputcontexts/*ibus*", "platformthemes/*"),
    *("wayland-decoration-client/*", "wayland-shell-integration/*xdg*", "styles/*"),
    *("iconengines/*", "imageformats/*qsvg.*", "imageformats/*qico.*", "imageformats/*qjpeg.*"),
)
LGPL_QT_PARTS = {*QT_MODULES, "DBus", "XcbQpa", "WaylandClient", "Concurrent"}
"""All of Qt that the above may link to. Several other modules are under the GPL alone."""

IN_THE_RUNTIME = (
    *("bin", "conda-meta", "include", "share", "etc", "man", "Library", "Scripts", "Tools", "libs"),
    *("compiler_compat", "x86_64-*", "*.pdb", "lib/*.a", "lib/pkgconfig", "lib/python3.1"),
    *("lib/cmake", "lib/terminfo", "DLLs/_tkinter*", "DLLs/_test*"),
)
IN_THE_LIBRARY = (
    *("test", "idlelib", "tkinter", "turtle*", "ensurepip", "lib2to3", "distutils", "config-*"),
    *(f"lib-dynload/{each}*" for each in ("readline", "_tkinter", "_curses", "_test")),
)
IN_THE_PACKAGES = (
    *("bin", ".lock", "**/tests", "**/*.pyi", "**/*.lib", "**/*.a", "cv2/data/*.xml"),
    *("pyqtgraph/examples", "mediapipe/tasks/python/test", "numpy/f2py", "*/direct_url.json"),
)


def trim(target: Target) -> None:
    _remove(target.runtime, IN_THE_RUNTIME)
    _remove(target.runtime / target.library, IN_THE_LIBRARY)
    _remove(target.packages, IN_THE_PACKAGES)
    _trim_qt(target)

    if not target.is_windows:
        llvm = target.packages.glob("llvmlite/binding/*.so")
        run("strip", "--strip-unneeded", target.runtime / target.python, *llvm)
    for path in sorted(target.runtime.rglob("*"), reverse=True):
        if path.is_symlink() and not path.exists():
            path.unlink()
        elif path.is_dir() and not path.is_symlink() and not any(path.iterdir()):
            path.rmdir()


def _trim_qt(target: Target) -> None:
    """Keep the modules and plug-ins that are used, and whatever they link to."""
    pyside = target.packages / "PySide6"
    plugins = pyside / ("plugins" if target.is_windows else "Qt/plugins")
    files = [each for each in pyside.rglob("*") if each.is_file()]
    by_name = {each.name.lower(): each for each in files}
    waiting = [next(pyside.glob(f"Qt{module}.*")) for module in QT_MODULES]
    waiting += [each for pattern in QT_PLUGINS for each in plugins.glob(pattern)]
    kept = {*pyside.glob("*.py"), *pyside.glob("support/*.py")}
    while waiting:
        if (binary := waiting.pop()) not in kept:
            kept.add(binary)
            linked = re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", run("objdump", "-p", binary))
            waiting += [by_name[each.lower()] for each in linked if each.lower() in by_name]
    parts = {found[1] for each in kept if (found := re.search(r"Qt6(\w+)", each.name))}
    if others := parts - LGPL_QT_PARTS:
        raise SystemExit(f"Qt now links to {', '.join(sorted(others))}. Check the licence first.")
    for file in set(files) - kept:
        file.unlink()


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for path in [each for pattern in patterns for each in folder.glob(pattern)]:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
