"""What can be checked of the bundles without building one. `.ci/bundles` does the rest."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tools.bundling.licences import is_gpl_alone
from tools.bundling.target import HERE, ROOT

STAND_INS = {"opencv-contrib-python": "opencv-python-headless"}


@pytest.mark.parametrize(("system", "machine"), [("linux", "x86_64"), ("win32", "AMD64")])
def test_a_bundles_wheels_are_what_the_project_asks_for(system, machine):
    where = {"sys_platform": system, "platform_machine": machine, "python_version": "3.11"}

    def wanted(lines):
        found = (Requirement(line) for line in lines if not line.startswith("#"))
        return [each for each in found if not each.marker or each.marker.evaluate(where)]

    wheels = wanted((HERE / "wheels.txt").read_text().splitlines())
    versions = {canonicalize_name(each.name): str(each.specifier)[2:] for each in wheels}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    for need in wanted(project["dependencies"]):
        name = canonicalize_name(need.name)
        if (name, system) != ("pyshortcuts", "win32"):
            assert versions[STAND_INS.get(name, name)] in need.specifier


@pytest.mark.parametrize(
    ("licence", "is_refused"),
    [
        ("GPL-3.0-only", True),
        ("GNU General Public License v2 or later (GPLv2+)", True),
        ("MIT AND GPL-2.0-or-later", True),
        ("GPL-3.0-only WITH GCC-exception-3.1", False),
        ("LGPL-3.0-only OR GPL-2.0-only OR GPL-3.0-only", False),
        ("LGPL-2.1-or-later", False),
    ],
)
def test_only_the_gpl_alone_is_refused(licence, is_refused):
    assert is_gpl_alone(licence) == is_refused
