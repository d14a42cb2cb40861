"""Gather the licence of everything in a bundle, and refuse anything under the GPL alone."""

import re
import shutil
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from tools.bundling.contents import conda_packages
from tools.bundling.target import HERE, Target, run

COMMON = ("Apache-2.0", "GPL-3", "LGPL-2.1", "LGPL-3")
"""Texts that several parts refer to. The LGPL 3 is written as an addition to the GPL 3."""
FROM_DEBIAN = {
    "libqt6core6": "Qt-and-its-parts.txt",
    "libqt6multimedia6": "Qt-Multimedia.txt",
    "libicu-dev": "ICU.txt",
    "fonts-font-awesome": "Open-Font-License.txt",
    "gcc-12-base": "GCC-runtime.txt",
}
"""Notices that the wheels lack, from the Debian packages of the same projects."""
_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.I)


class Part(NamedTuple):
    name: str
    version: str
    licence: str
    texts: list[Path]


def gather(target: Target) -> None:
    folder, rows = target.folder / "licences", []
    shutil.copytree(target.packages / "gamelab" / "licences", folder / "training-data")
    for part in sorted([*_conda_parts(target), *_wheels(target)], key=lambda x: x.name.lower()):
        if is_gpl_alone(part.licence):
            raise SystemExit(f"{part.name} is under {part.licence}, and cannot be bundled.")
        for number, text in enumerate(part.texts, 1):
            (folder / part.name).mkdir(exist_ok=True)
            shutil.copyfile(text, folder / part.name / f"{number}-{text.name}")
        where = f"`{part.name}/`" if part.texts else "Named above"
        rows.append(f"| {part.name} | {part.version} | {part.licence} | {where} |\n")
    for name in COMMON:
        shutil.copyfile(f"/usr/share/common-licenses/{name}", folder / f"{name}.txt")
    for package, name in FROM_DEBIAN.items():
        (folder / name).write_bytes(_debians_notice(package))
    (folder / "README.md").write_text((HERE / "licences.md").read_text() + "".join(rows))


def is_gpl_alone(licence: str) -> bool:
    """Whether every choice that a licence offers is the GPL, with no exception for linking."""
    choices = re.split(r" OR (?!later)", licence, flags=re.I)
    return all(re.search(r"(?<!L)GPL", each) and "exception" not in each for each in choices)


def _conda_parts(target: Target) -> Iterator[Part]:
    for package in conda_packages(target):
        folder = Path(package["extracted_package_dir"], "info", "licenses")
        texts = [*folder.rglob("*"), *target.runtime.glob(f"share/licenses/{package['name']}/*")]
        files = sorted(each for each in texts if each.is_file())
        yield Part(package["name"], package["version"], package["license"], files)


def _wheels(target: Target) -> Iterator[Part]:
    for wheel in metadata.distributions(path=[str(target.packages)]):
        if wheel.name == "gamelab":
            continue
        about = wheel.metadata
        classed = [
            x.split(" :: ")[-1] for x in about.get_all("Classifier", []) if "License ::" in x
        ]
        names = [*about.get_all("License-Expression", []), *about.get_all("License", []), *classed]
        licence = next((each for each in names if len(each) < 100), "See its text")
        texts = [x for x in wheel.files or () if _NOTICE.search(str(x)) and x.suffix != ".py"]
        yield Part(wheel.name, wheel.version, licence, [target.packages / each for each in texts])


def _debians_notice(package: str) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run("apt-get", "download", "-qq", "-o", "APT::Sandbox::User=root", package, cwd=folder)
        run("dpkg-deb", "--extract", *folder.glob("*.deb"), folder / "files")
        return (folder / "files/usr/share/doc" / package / "copyright").read_bytes()
