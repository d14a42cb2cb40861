import zipfile

import pytest

from gamelab import paths
from gamelab.errors import BadInput, GameLabError
from gamelab.vision.tracking import downloads
from tests.commands import gamelab
from tests.vision.download_server import serving, sha256, write_wheel

HAND, FACE = b"hand" * 100_000, b"face" * 100_000


@pytest.fixture
def google(monkeypatch, tmp_path):
    with serving(monkeypatch, tmp_path, HAND, FACE) as server:
        yield server


def cached():
    return sorted(path.name for path in paths.cache().glob("models/*"))


def test_downloads_once_with_progress(google):
    steps = list(downloads.fetch())
    assert any(step.fraction and step.fraction < 1 for step in steps)
    assert (downloads.load(downloads.HAND), downloads.load(downloads.FACE)) == (HAND, FACE)
    assert google.asked[0] == "/hand_landmarker/hand_landmarker/float16/1/hand_landmarker.task"
    assert list(downloads.fetch()) == []
    assert len(google.asked) == 2


def test_a_damaged_copy_is_downloaded_again(google):
    list(downloads.fetch())
    downloads.find(downloads.HAND).write_bytes(HAND[:-1])
    assert downloads.find(downloads.HAND) is None
    list(downloads.fetch())
    assert downloads.load(downloads.HAND) == HAND


@pytest.mark.parametrize(
    ("served", "hangs_up", "reason"),
    [(None, False, "404"), (b"<html>Log in", False, "checksum"), (HAND, True, "connection broke")],
    ids=["missing", "portal", "cut"],
)
def test_a_failed_download_says_why_and_leaves_nothing(google, served, hangs_up, reason):
    google.files[downloads.HAND.file], google.hangs_up = served, hangs_up
    with pytest.raises(GameLabError, match=reason):
        list(downloads.fetch("google"))
    assert cached() == []


def test_a_stalled_download_can_be_cancelled(google):
    google.may_finish.clear()
    steps = downloads.fetch()
    next(step for step in steps if step.fraction)
    steps.close()
    assert cached() == []


def test_the_hand_alone_is_enough_at_first(google):
    del google.files[downloads.FACE.file]
    list(downloads.fetch())
    assert cached() == [downloads.HAND.file]
    with pytest.raises(GameLabError, match="face model from Google"):
        list(downloads.fetch())


def test_falls_back_on_the_package_index(google, tmp_path, monkeypatch):
    google.files.clear()
    with pytest.raises(GameLabError, match=r"from Google.*404.*package index.*mediapipe"):
        list(downloads.fetch())
    networks = {name: member for name, (member, _) in downloads.HAND_NETWORKS.items()}
    write_wheel(tmp_path, {member: name for name, member in networks.items()})
    with pytest.raises(GameLabError, match="checksum"):
        list(downloads.fetch("index"))
    assert cached() == []

    genuine = {name: (member, sha256(name.encode())) for name, member in networks.items()}
    monkeypatch.setattr(downloads, "HAND_NETWORKS", genuine)
    list(downloads.fetch())
    with zipfile.ZipFile(downloads.find(downloads.HAND)) as bundle:
        assert {name: bundle.read(name).decode() for name in bundle.namelist()} == {
            name: name for name in networks
        }


def test_a_named_folder_stops_every_download(google, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    for source in (None, "google", "index"):
        with pytest.raises(GameLabError, match=r"Put hand_landmarker\.task in"):
            list(downloads.fetch(source))
    assert google.asked == []


def test_a_folder_must_hold_the_real_thing(tmp_path):
    with pytest.raises(BadInput, match="a folder with"):
        list(downloads.fetch(str(tmp_path)))
    (tmp_path / downloads.FACE.file).write_bytes(b"PK\x03\x04 not really")
    with pytest.raises(BadInput, match="not the face model"):
        list(downloads.fetch(str(tmp_path)))
    assert cached() == []


def test_the_command_copies_from_a_folder(shared, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    assert "hand model is missing" in gamelab("models", status=1).stderr
    assert "The face model is at" in gamelab("models", "--from", shared / "models").stdout
    assert downloads.load(downloads.HAND) == (shared / "models" / downloads.HAND.file).read_bytes()
