import errno

import pytest

from gamelab import paths
from gamelab.errors import BadInput, StorageError
from gamelab.vision.image_files import search_folder


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(home):
    path = home / "model.npz"
    with paths.atomic_write(path) as file:
        file.write(b"old")
    with pytest.raises(StorageError, match="No space"), paths.atomic_write(path) as file:  # noqa: PT012
        file.write(b"ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert [(each.name, each.read_bytes()) for each in home.iterdir()] == [("model.npz", b"old")]


def test_an_output_may_not_be_an_input_or_a_database(tmp_path, home):
    (home / "more").mkdir(parents=True)
    mine, other, link = (tmp_path / name for name in ("mine.csv", "other.csv", "link.csv"))
    for file in (mine, other, home / "rps.sqlite3"):
        file.touch()
    link.hardlink_to(mine)
    for path in (mine, link):
        with pytest.raises(BadInput, match="is being read"):
            paths.check_output(path, [tmp_path / "gone", mine])
    with pytest.raises(BadInput, match="own records"):
        paths.check_output(home / "more" / ".." / "rps.sqlite3")
    for path in (other, tmp_path / "new.csv"):
        paths.check_output(path, [mine])


def test_the_store_pythons_data_moves_out_of_its_hidden_folder_for_good(tmp_path, monkeypatch):
    usual, clear = tmp_path / "AppData", tmp_path / ".gamelab"
    (usual / "rpsls").mkdir(parents=True)
    (usual / "rpsls/mine").write_text("kept")
    monkeypatch.setattr(paths.Path, "home", lambda: tmp_path)
    assert paths._clear_of_the_store(usual) == usual
    with monkeypatch.context() as store:
        store.setattr(paths.sys, "base_prefix", r"C:\Program Files\WindowsApps\Python.3.11")
        assert paths._clear_of_the_store(usual) == clear
    assert (paths._clear_of_the_store(usual) / "rpsls/mine").read_text() == "kept"
    assert paths._clear_of_the_store(usual) == clear


@pytest.mark.parametrize("was_there", [False, True])
def test_a_folder_shows_nothing_until_it_is_whole(tmp_path, was_there):
    folder = tmp_path / "export"
    if was_there:
        folder.mkdir()
    with paths.atomic_folder(folder) as draft:
        (draft / "one.png").touch()
        assert search_folder(tmp_path).pictures == []  # All that a kill here would leave.
    assert search_folder(tmp_path) == ([folder / "one.png"], {})
