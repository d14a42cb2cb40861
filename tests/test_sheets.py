import csv
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab import sheets
from gamelab.errors import BadInput


def read(tmp_path, data):
    path = tmp_path / "sheet.csv"
    path.write_bytes(data)
    return list(sheets.read_rows(path, max_megabytes=1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("mark", [",", ";", "\t", ", "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_alike(tmp_path, encoding, mark, newline):
    if (encoding, newline) == ("cp1252", "\r"):
        encoding = "macroman"  # Only old Macs end their lines so.
    lines = [f"name{mark}move", "", mark, f'Zoë{mark}"R"{mark}']
    assert read(tmp_path, newline.join(lines).encode(encoding)) == [
        (1, ["name", "move"]),
        (4, ["Zoë", "R"]),
    ]


def test_commas_in_a_title_do_not_choose_the_delimiter(tmp_path):
    assert read(tmp_path, b"Games, games, games, games\na;b\nc;d\n")[-1] == (3, ["c", "d"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"x" * 1_000_001, "1 MB"), (b"PK\x03\x04", "workbook"), (b"\x89PNG\0", "not a text file")],
    ids=["large", "workbook", "binary"],
)
def test_what_is_not_a_sheet_is_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(BadInput, match=cause):
        read(tmp_path, data)


@given(st.binary() | st.text(',;"\n\r a').map(str.encode))
def test_any_bytes_give_rows_or_a_clear_error(tmp_path, data):
    with suppress(BadInput):
        assert all(cells[-1] for _, cells in read(tmp_path, data))


def test_text_is_never_written_as_a_formula(tmp_path):
    path = tmp_path / "out.csv"
    sheets.write_rows(path, [["=1+1", "@me", 'Zoë, "Z"', -2]])
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [["'=1+1", "'@me", 'Zoë, "Z"', "-2"]]


@pytest.mark.parametrize("sign", "€₹£é")
@pytest.mark.parametrize("cut", [0, 1])
def test_utf_8_is_read_as_such_even_if_it_is_cut_inside_a_character(tmp_path, sign, cut):
    data = f"Seat 1: Ann ({sign}5 in chips)\nSeat 2: Bo ({sign}".encode()
    (tmp_path / "hand.txt").write_bytes(data[: len(data) - cut])
    assert sheets.read_text(tmp_path / "hand.txt", 1).startswith(f"Seat 1: Ann ({sign}5")
