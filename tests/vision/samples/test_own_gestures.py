"""Gestures of one's own: their names, their folders, and sets that use any names."""

import zipfile
from dataclasses import replace
from pathlib import PureWindowsPath

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.vision.cnn.practice import practice
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.files import read_samples, write_picture, write_samples
from gamelab.vision.samples.gestures import RECORD, OwnGestures
from gamelab.vision.samples.names import MOST_OWN, as_label, folder_name, from_folder_name
from gamelab.vision.samples.naming import AnyNames, AsNamed, UnclearNames
from gamelab.vision.samples.store import SampleStore
from gamelab.work import finish

ODD = ("CON", "yes/no?", "=1+1", "אגודל 👍", "x-samples", "../up.")
DRAWINGS = replace(practice(Input.LANDMARKS, 2, np.random.default_rng(0)), names=ODD)
PNG = cv2.imencode(".png", DRAWINGS.pictures[0])[1].tobytes()


def contents(samples):
    return sorted(zip(samples.each_label, map(bytes, samples.pictures), strict=True))


def read(path, naming=None):
    return finish(read_samples(path, naming=naming or AnyNames()))


def labels_of(top, folders, naming=None):
    for folder in folders:
        write_picture(DRAWINGS.pictures[0], top / folder / "a.png")
    return sorted(read(top, naming).samples.each_label)


@given(st.text(st.sampled_from("aA.% /\\:*") | st.characters(), min_size=1, max_size=8))
@example("nul")
@example("Com1 .txt")
@example("%41")
def test_any_name_makes_a_folder_that_windows_allows(name):
    label = as_label(name)
    folder = folder_name(label)
    assert from_folder_name(folder) == label
    assert not set(folder) & set('<>:"/\\|?*\0\n')
    assert not folder.endswith((".", " "))
    assert folder.split(".")[0].strip().upper() not in {"CON", "NUL", "AUX", "PRN", "COM1", "LPT1"}
    assert len(PureWindowsPath(folder).parts) == bool(label)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        (" \u200b", "needs a name"),
        ("SPOCK", "already"),
        (" cafe\u0301", "already"),
        ("x" * 61, "too long"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(name, reason):
    gestures = OwnGestures(Input.LANDMARKS)
    gestures.add("Café")
    with pytest.raises(BadInput, match=reason):
        gestures.add(name)
    assert gestures.names() == ["Café"]


def test_there_is_a_limit_to_their_number():
    with pytest.raises(BadInput, match="limit of 40"):
        OwnGestures(Input.MASK).include(f"g{n}" for n in range(MOST_OWN + 1))


def test_odd_names_are_stored_and_outlive_a_damaged_record():
    store = SampleStore(Input.LANDMARKS)
    finish(store.add(DRAWINGS))
    assert store.gestures.names() == list(ODD)
    for record in store.folder.glob(f"*/{RECORD}"):
        record.write_text("[")
    assert contents(finish(store.load()).samples) == contents(DRAWINGS)
    assert set(store.gestures.names()) == set(ODD)


def test_a_cancelled_import_leaves_no_gesture():
    store = SampleStore(Input.LANDMARKS)
    work = store.add(DRAWINGS)
    while not store.listing():
        next(work)
    work.close()
    assert (store.listing(), store.gestures.names()) == ([], [])


@pytest.mark.parametrize("name", ["folder", "hands.csv", "project.tm"])
def test_an_export_of_odd_names_reads_back_the_same(tmp_path, name):
    finish(write_samples(DRAWINGS, tmp_path / name))
    loaded = read(tmp_path / name, AnyNames(asks=False))
    assert (contents(loaded.samples), loaded.skipped) == (contents(DRAWINGS), [])


def test_an_exported_project_is_teachable_machines_kind_and_reads_back_unpacked(tmp_path):
    finish(write_samples(replace(DRAWINGS, names=LABELS), tmp_path / "a.zip"))
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert archive.namelist()[:3] == ["manifest.json", "rock-!-0.jpg", "rock-!-1.jpg"]
        assert archive.read("rock-!-0.jpg").startswith(b"\xff\xd8")
        archive.extractall(tmp_path / "unpacked")
    loaded = read(tmp_path / "unpacked")
    assert (loaded.samples.counts(), loaded.skipped) == (dict.fromkeys(LABELS, 2), [])


def test_teachable_machines_own_files(shared):
    for name, labels in (
        ("project.tm", ["paper", "paper", "scissors", "scissors"]),
        ("Paper-samples.zip", ["paper"] * 2),
        ("Paper-samples", ["paper"] * 2),
    ):
        path = shared / "inputs" / "teachable_machine" / name
        loaded = finish(read_samples(path, naming=AnyNames(), glances=name != "Paper-samples"))
        assert (loaded.samples.each_label, loaded.skipped) == (labels, [])


@pytest.mark.parametrize(
    ("folders", "labels"),
    [
        (["Wave", "Rock", "Wave-samples"], ["Wave", "Wave", "rock"]),
        (["set/wave", "set/ok"], ["ok", "wave"]),
        (["train/wave", "test/wave", "test/ok"], ["ok", "wave", "wave"]),
        (["wave/take1", "wave/take2"], ["wave", "wave"]),
        (["Ana/rock", "Ana/wave", "Ben/wave"], ["rock", "wave", "wave"]),
        (["rock/1", "wave/1", "wave/2"], ["rock", "wave", "wave"]),
        (["rock/Ana", "rock/Ben"], ["rock", "rock"]),
        (["set/Class 1", "set/Class 2"], ["Class 1", "Class 2"]),
        (["OK-samples (1)", "Paper-samples"], ["OK", "paper"]),
    ],
)
def test_folders_with_any_names(tmp_path, folders, labels):
    assert labels_of(tmp_path, folders) == labels


def test_a_name_that_could_be_ours_or_new_is_asked_about(tmp_path):
    with pytest.raises(UnclearNames) as unclear:
        labels_of(tmp_path, ["2", "Rock on", "Schere", "wave"])
    assert [(each.name, each.could_be, each.usual) for each in unclear.value.doubts] == [
        ("2", "paper", "paper"), ("Rock on", "rock", None), ("Schere", "scissors", None),
    ]  # fmt: skip
    loaded = read(tmp_path, AnyNames(["Rock on"], {"2": None, "Schere": "scissors"}))
    assert loaded.samples.each_label == ["Rock on", "scissors", "wave"]
    assert loaded.skipped == ["“2” could be paper, or a new gesture. Left out: a.png."]


def test_folders_that_could_be_people_are_asked_about(tmp_path):
    with pytest.raises(
        UnclearNames, match="“Ana” could be a gesture, or a person who shows ok and wave"
    ):
        labels_of(tmp_path, ["Ana/ok", "Ana/wave", "Ben/ok", "Ben/wave"])


def test_folders_taken_as_named_keep_every_letter(tmp_path):
    names = ["0", "1", "7", "Rock", "all", "none", "scissor"]
    assert labels_of(tmp_path, names, AsNamed()) == names


def test_a_folder_of_zips_as_people_make_them(tmp_path):
    with zipfile.ZipFile(tmp_path / "Größe-samples.zip", "w") as archive:
        for name in ("0.png", "../../1.png", "__MACOSX/._0.png", "notes.txt"):
            archive.writestr(name, PNG)
        archive.writestr("2.png", b"junk")
    (tmp_path / "cut.zip").write_bytes(b"PK")
    loaded = read(tmp_path)
    assert loaded.samples.each_label == ["Größe"] * 2
    for name in (
        "._0.png is a hidden",
        "notes.txt is not",
        "2.png is damaged",
        "cut.zip is damaged",
    ):
        assert name in "\n".join(loaded.skipped)


@given(st.integers(0, 1500), st.binary(max_size=6), st.integers(0, 6))
def test_any_zip_gives_samples_or_a_clear_error(tmp_path, place, noise, cut):
    with zipfile.ZipFile(path := tmp_path / "a.tm", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("wave-!-0.png", PNG)
    data = path.read_bytes()
    path.write_bytes(data[: place % len(data)] + noise + data[place % len(data) + cut :])
    try:
        samples = read(path).samples
    except BadInput:
        return
    assert bytes(samples.pictures) == bytes(DRAWINGS.pictures[0])
