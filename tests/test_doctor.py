import json
import os

from tests.commands import gamelab


def findings(**options):
    report = json.loads(gamelab("doctor", "--json", **options).stdout)
    return {each["check"]: (each["state"], each["detail"]) for each in report["checks"]}


def test_what_works_is_reported_as_working(shared, home):
    found = findings()
    for check in ("Python libraries", "Display", "Hand model", "Face model"):
        assert found[check][0] == "ok", found[check]
    assert found["Data folder"] == ("ok", str(home))


def test_each_fault_comes_with_its_fix(home, tmp_path):
    home.write_text("a file is in the way")
    (tmp_path / "numba.py").write_text("raise ImportError('numba is broken')")
    broken = {"GAMELAB_MODELS": str(tmp_path), "PYTHONPATH": str(tmp_path)}
    found = findings(status=1, env=os.environ | broken)
    assert "GAMELAB_HOME" in found["Data folder"][1]
    assert "numba is broken" in found["Python libraries"][1]
    assert found["Hand model"][0] == "absent"
    assert f"Put hand_landmarker.task in {tmp_path}" in found["Hand model"][1]
