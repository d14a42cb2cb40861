import zipfile

from gamelab.holdem.history.example import EXAMPLE
from gamelab.holdem.history.loading import load_paths
from tests.zips import zipped


def load(tmp_path, data):
    """How many hands were read, the refusals, and the names of the files passed over."""
    (tmp_path / "hands.zip").write_bytes(data)
    batches = list(load_paths([tmp_path / "hands.zip"]))
    return (
        sum(len(batch.hands) for batch in batches),
        [refusal.text for batch in batches for refusal in batch.refusals],
        [path.name for batch in batches for path in batch.passed_over],
    )


def test_a_zip_gives_what_a_folder_would(tmp_path):
    members = {"a.txt": EXAMPLE, "b.log": EXAMPLE, "c.zip": zipped({"d.hh": EXAMPLE}), "e.pdf": ""}
    assert load(tmp_path, zipped(members)) == (3, [], ["e.pdf"])


def test_a_damaged_member_is_named_and_the_rest_are_read(tmp_path):
    data = bytearray(zipped({"a.txt": EXAMPLE, "b.txt": EXAMPLE}, zipfile.ZIP_LZMA))
    data[40:80] = bytes([255] * 40)
    assert load(tmp_path, data) == (1, ["a.txt in hands.zip is damaged, or is not a zip."], [])


def test_names_that_are_not_the_utf_8_that_they_claim(tmp_path):
    data = zipped({"é.txt": EXAMPLE}).replace("é".encode(), b"\xff\xff")
    assert load(tmp_path, data) == (0, ["hands.zip is damaged, or is not a zip."], [])


def test_zips_inside_zips_have_a_limit(tmp_path):
    data = zipped({"a.txt": EXAMPLE})
    for _ in range(3):
        data = zipped({"inner.zip": data})
    assert "inside 3 other zips" in load(tmp_path, data)[1][0]
