import importlib.util
import random
import subprocess
import sys
from pathlib import Path

import pytest

import gamelab

SOURCE = """
from gamelab.jit import kernel

@kernel
def cubed(x):
    return x * x * x
"""


def flipped(data):
    middle = len(data) // 3
    return data[:middle] + bytes(byte ^ 0xFF for byte in data[middle:][:64]) + data[middle + 64 :]


DAMAGE = {
    "emptied": lambda data: b"",
    "cut off": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "flipped": flipped,
    "noise": lambda data: random.Random(1).randbytes(len(data)),
}


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Loads the kernel afresh, as a new launch does. Says whether the cache supplied it."""
    source = tmp_path / "cubes.py"
    source.write_text(SOURCE)

    def from_cache(x=3):
        spec = importlib.util.spec_from_file_location("cubes", source)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, "cubes", module)
        spec.loader.exec_module(module)
        from_cache.folder = module.cubed.stats.cache_path
        assert module.cubed(x) == x**3
        return bool(module.cubed.stats.cache_hits)

    return from_cache


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_cache_heals(launch, files, damage):
    assert not launch()
    (file,) = Path(launch.folder).glob(files)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert not launch()
    assert launch()


def test_code_for_other_types_is_not_run(launch):
    launch(3), launch(0.5)
    for_ints, for_floats = sorted(Path(launch.folder).glob("*.nbc"))
    for_floats.write_bytes(for_ints.read_bytes())
    assert not launch(0.5)
    assert launch(0.5)


def test_a_cache_that_cannot_be_saved_only_costs_time(launch):
    launch()
    (file,) = Path(launch.folder).glob("*.nbc")
    file.unlink()
    file.mkdir()
    assert not launch()


def test_no_kernel_goes_round_this_cache():
    sources = Path(gamelab.__file__).parent.rglob("*.py")
    cached = [path.name for path in sources if "cache=True" in path.read_text(encoding="utf-8")]
    assert cached == ["jit.py"]


def test_an_edit_to_a_helper_or_a_constant_in_another_file_is_compiled_in(tmp_path):
    (tmp_path / "caller.py").write_text(
        "import helper\nfrom gamelab.jit import kernel\n"
        "@kernel\ndef total(x):\n    return helper.part(x) + helper.EXTRA\n"
        "print(total(10), bool(total.stats.cache_hits))"
    )

    def run(sign, extra):
        (tmp_path / "helper.py").write_text(
            f"from gamelab.jit import inlined\nEXTRA = {extra}\n"
            f"@inlined\ndef part(x):\n    return x {sign} 1"
        )
        command = [sys.executable, "-B", "caller.py"]
        return subprocess.check_output(command, cwd=tmp_path, text=True).strip()

    runs = [run("+", 0), run("+", 0), run("-", 0), run("-", 100)]
    assert runs == ["11 False", "11 True", "9 False", "109 False"]
