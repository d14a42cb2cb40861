import json
from contextlib import closing
from dataclasses import replace

import pytest

from gamelab.errors import BadInput
from gamelab.holdem.engine.equity import Options, stream
from gamelab.holdem.hits.filters import Filter
from gamelab.holdem.records import NAME, SCHEMA, Library
from gamelab.holdem.saved import clipboard
from gamelab.holdem.saved.files import export_work, import_work, read_work
from gamelab.holdem.scenario import Scenario, Seat
from gamelab.storage import Database

WHOLE = Scenario(
    (
        Seat("A♥ K♦", name="Zoë: 1", position="CO", stack="50", paid="1,5"),
        Seat("{100:QQ+,50:JJ}", calls="set+", filters=(Filter(3, "Flush + straight draw", False),
                                                       Filter(3, "Overpair", True))),
        Seat("7s7d", folded=True, folded_on=4),
        Seat(),
    ),
    "2c 3c 8d 9h", "3d", "43.5", "28.5", "40",
)  # fmt: skip
EQUILAB = """[Userdefined Handranges]
.Open
..UTG {77+, AJs+}
..Büt ton {22+, A2s+}
...Tight {100:QQ+,50:JJ}
.Bad {QQ+, oops}
.Call {JJ-99}
"""


@pytest.fixture
def library():
    with closing(Database.open(NAME, SCHEMA)) as database:
        yield Library(database)


def imported(library, path, text=None, encoding="utf-8"):
    if text is not None:
        path.write_bytes(text.encode(encoding))
    return import_work(library, read_work(path))


def test_work_is_saved_updated_renamed_and_deleted(library):
    name = "Zoë'; DROP--"
    library.save_range(name, "QQ+")
    library.save_scenario(name, Scenario())
    library.remember(WHOLE)
    for taken in (name.upper(), "premium", " ", "x" * 201):
        with pytest.raises(BadInput):
            library.save_range(taken, "22")
    library.update({name: "KK+"}, {name: WHOLE})
    library.rename("scenario", name, "New")
    library.rename("range", name, name.lower())
    with closing(Database.open(NAME, SCHEMA)) as database:
        again = Library(database)
        assert (again.ranges(), again.scenarios()) == ({name.lower(): "KK+"}, {"New": WHOLE})
    library.delete("scenario", "New")
    assert (library.scenarios(), library.scenario()) == ({}, WHOLE)


def test_an_export_imports_whole_and_replaces_nothing(library, tmp_path):
    library.update({"Mine": "QQ+"}, {"Hand": WHOLE})
    export_work(library, path := tmp_path / "work.json")
    with closing(Database.in_memory(SCHEMA)) as database:
        other = Library(database)
        other.save_range("mine", "22")
        assert imported(other, path).renamed == 1
        assert imported(other, path).words == "Imported nothing. Already saved: 2."
        assert other.ranges() == {"mine": "22", "Mine (2)": "QQ+"}
        assert other.scenarios() == {"Hand": WHOLE}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_equilabs_library_keeps_its_folders(library, tmp_path, encoding):
    done = imported(library, tmp_path / "ranges.ini", EQUILAB.replace("\n", "\r\n"), encoding)
    assert library.ranges() == {
        "Call": "JJ-99",
        "Open / Büt ton": "22+, A2s+",
        "Open / Büt ton / Tight": "100:QQ+,50:JJ",
        "Open / UTG": "77+, AJs+",
    }
    [problem] = done.problems
    assert problem.startswith("Line 6, “Bad”: “oops”")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"gamelab_holdem": 1, "ranges": {', "cut short"),
        ('{"a": 1}', "not a file that Game Lab exported"),
        ('{"gamelab_holdem": 9, "ranges": {}, "scenarios": {}}', "newer Game Lab"),
        ("Dear diary", "neither"),
        (".a {AA}\n" * 10_001, "limit is 10,000"),
    ],
    ids=lambda value: value[:12].replace('"', ""),
)
def test_a_wrong_file_is_named(library, tmp_path, text, message):
    with pytest.raises(BadInput, match=f"work.json: .*{message}"):
        imported(library, tmp_path / "work.json", text)


def test_a_broken_scenario_is_left_out_and_the_rest_come(library, tmp_path):
    scenarios = {"One seat": {"seats": [{"text": ""}]}, "List": []}
    scenarios |= {"Odd": {"seats": [{"text": 5}] * 2}, "No text": {"seats": [{}] * 2}}
    text = json.dumps({"gamelab_holdem": 1, "ranges": {"Mine": "AA"}, "scenarios": scenarios})
    done = imported(library, tmp_path / "work.json", text)
    assert (done.ranges, done.scenarios, len(done.problems)) == (1, 0, 4)


def test_whatever_is_copied_pastes_back():
    spot = WHOLE.spot()
    *_, update = stream(spot, Options(trials=1000, seed=1))
    text = clipboard.as_text(WHOLE, spot, update)
    assert clipboard.read_copied(text) == WHOLE
    assert clipboard.read_copied("\ufeff\r\n" + text.replace("\n", " \r\n")) == WHOLE
    command = clipboard.as_command(WHOLE, spot, update.result, 1, False)
    for copied in (command, f"$ {command}\n", clipboard.as_csv(WHOLE, spot, update.result)):
        again = clipboard.read_copied(copied).spot()
        assert (again.board, again.dead) == (spot.board, spot.dead)
        assert (again.weights == spot.weights).all()


def test_a_typed_command_pastes_with_its_amounts():
    pasted = clipboard.read_copied("gamelab holdem equity AhKh --players 2 --stacks=50,12 --pot 3")
    seat = Seat("AhKh", stack="50", paid="0")
    assert pasted == Scenario((seat, replace(seat, text="", stack="12")), pot="3")
    assert clipboard.read_copied("QQ+, AK") is None
    with pytest.raises(BadInput, match="--bord"):
        clipboard.read_copied("gamelab holdem equity AhKh QQ --bord 2c3c4c")
