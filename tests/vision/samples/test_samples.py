"""Splitting, storing, importing and exporting samples."""

import errno
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput, StorageError
from gamelab.vision.cnn.practice import practice
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples, shortfall
from gamelab.vision.samples.files import MARKER, finish, read_samples, write_picture, write_samples
from gamelab.vision.samples.store import SampleStore

MASKS = practice(Input.MASK, 2, np.random.default_rng(0))
DRAWINGS = practice(Input.LANDMARKS, 2, np.random.default_rng(0))
ROW = ",".join(map(str, MASKS.pictures[0].ravel()))


def contents(samples):
    return samples.input, sorted(zip(samples.labels, map(bytes, samples.pictures), strict=True))


def read(path):
    return finish(read_samples(path))


def frames(*bursts):
    """One gesture, with each frame's number in place of its picture."""
    names = np.repeat(np.arange(len(bursts)), bursts)
    return Samples(Input.MASK, np.arange(len(names)), np.zeros_like(names), names)


def test_one_burst_is_validated_on_blocks_with_a_gap_around_them():
    training, validation = (part.pictures for part in frames(1200).split())
    assert len(validation) == 240
    assert abs(training[:, None] - validation).min() > 10


def test_several_bursts_are_validated_on_whole_ones():
    training, validation = frames(100, 100, 100, 100).split()
    assert (set(training.bursts), set(validation.bursts)) == ({0, 2, 3}, {1})


@given(st.lists(st.integers(1, 300), min_size=1, max_size=9).filter(lambda x: sum(x) >= 10))
def test_any_split_has_two_separate_parts(bursts):
    training, validation = (set(part.pictures) for part in frames(*bursts).split())
    assert not training & validation
    assert 0.1 <= len(validation) / sum(bursts) <= 0.35
    assert len(training) / sum(bursts) > 0.6


def test_fine_tuning_needs_one_gesture_and_a_new_network_five():
    counts = dict.fromkeys(LABELS, 0)
    assert "no samples" in shortfall(counts, fine_tuning=True)
    assert shortfall(counts | {"lizard": 10}, fine_tuning=True) == ""
    assert "Spock has 9" in shortfall(counts | {"lizard": 10, "spock": 9}, fine_tuning=True)
    assert "rock has 0" in shortfall(counts | {"lizard": 10}, fine_tuning=False)


@pytest.mark.parametrize("samples", [MASKS, DRAWINGS], ids=["masks", "drawings"])
@pytest.mark.parametrize("name", ["Zoë's hands", "hands.CSV"])
def test_an_export_reads_back_the_same(tmp_path, samples, name):
    finish(write_samples(samples, tmp_path / name))
    loaded, skipped = read(tmp_path / name)
    assert (contents(loaded), skipped) == (contents(samples), [])


def test_an_export_never_mixes_with_other_files(tmp_path):
    (tmp_path / "mine.txt").touch()
    with pytest.raises(BadInput, match="already exists"):
        finish(write_samples(MASKS, tmp_path))


def test_numbered_folders_of_jpegs_with_bad_files_among_them(tmp_path):
    for number, picture in enumerate(MASKS.pictures[:10:2], 1):
        (tmp_path / str(number)).mkdir()
        cv2.imencode(".jpg", picture)[1].tofile(tmp_path / str(number) / "a.jpg")
    (tmp_path / "1" / "broken.png").write_bytes(b"junk")
    write_picture(DRAWINGS.pictures[0], tmp_path / "2" / "drawing.png")
    write_picture(MASKS.pictures[0], tmp_path / "cats" / "a.png")
    loaded, skipped = read(tmp_path)
    assert contents(loaded) == contents(MASKS.take(np.arange(0, 10, 2)))
    for name, reason in zip(("cats", "broken.png", "drawing.png"), skipped, strict=True):
        assert name in reason
    (tmp_path / "cats").rename(tmp_path / "0")
    with pytest.raises(BadInput, match="numbered from 1"):
        read(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        f"5,{ROW}",
        f"\ufeffMy hands\r\n\r\n SPOCK ;{ROW.replace(',', ';')};\r\nTotal;1\r\n",
        ",".join(map(str, range(2501))) + f"\n5.0,{ROW.replace('255', '1.0')}",
        f"spock\t{ROW.replace(',', chr(9)).replace('255', '255,0')}",
        "," + ",".join(f"p{n}" for n in range(2500)) + f",Label,note\n0,{ROW},spock,left",
    ],
    ids=["numbered", "spreadsheet", "pandas", "decimal commas", "label last"],
)
def test_a_csv_as_people_save_it(tmp_path, text):
    (tmp_path / "x.csv").write_text(text, "utf-8", newline="")
    samples = read(tmp_path / "x.csv").samples
    assert (samples.labels.tolist(), bytes(samples.pictures)) == ([4], bytes(MASKS.pictures[0]))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (f"well,{ROW}", "“well” is not a gesture"),
        (f"0,{ROW}", "“0” is not a gesture"),
        (f"rock,{ROW},0", "found 2,501"),
        ("rock,0,0", "found 2 "),
        (f"rock,256{ROW[ROW.index(',') :]}", "“256” is not a pixel"),
    ],
    ids=["word", "zero", "long", "short", "pixel"],
)
def test_a_bad_row_is_named(tmp_path, line, reason):
    (tmp_path / "x.csv").write_text(f"rock,{ROW}\n{line}")
    with pytest.raises(BadInput, match=f"x.csv, line 2: .*{reason}"):
        read(tmp_path / "x.csv")


@given(st.integers(0, 12) | st.integers(0, 12_000), st.binary(max_size=6), st.integers(0, 4))
def test_any_csv_gives_samples_or_a_clear_error(tmp_path, place, noise, cut):
    data = f"rock,{ROW}\n2,{ROW}".encode()
    (tmp_path / "x.csv").write_bytes(data[:place] + noise + data[place + cut :])
    try:
        samples = read(tmp_path / "x.csv").samples
    except BadInput:
        return
    assert samples.pictures.shape in ((1, 50, 50), (2, 50, 50))


def record(store, label, count):
    burst = store.start_burst(label, count)
    while not burst.full:
        burst.add(MASKS.pictures[0])


def test_undo_takes_back_the_last_burst_or_import():
    store = SampleStore(Input.MASK)
    record(store, "spock", 3)
    assert (finish(store.add(MASKS)), finish(store.add(MASKS))) == (12, 0)
    record(store, "rock", 4)
    assert store.counts() == dict.fromkeys(LABELS, 2) | {"rock": 6, "spock": 5}
    assert not any(SampleStore(Input.LANDMARKS).counts().values())
    assert [store.undo() for _ in range(4)] == [4, 12, 3, 0]


def test_a_full_disk_loses_no_sample(monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    store = SampleStore(Input.MASK)
    burst = store.start_burst("rock")
    burst.add(MASKS.pictures[0])
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError, match="No space"):
        burst.add(MASKS.pictures[1])
    assert contents(finish(store.load()).samples) == contents(MASKS.take([0]))


def test_a_kill_while_recording_loses_no_sample():
    script = """
import numpy
from gamelab.vision.samples.store import Input, SampleStore
burst = SampleStore(Input.MASK).start_burst("rock")
while True:
    burst.add(numpy.tri(50, dtype="u1") * 255)
    print(flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        for _ in range(20):
            process.stdout.readline()
        process.kill()
        saved = 20 + len(process.stdout.readlines())
    samples, skipped = finish(SampleStore(Input.MASK).load())
    assert (len(samples) - saved, skipped) in ((0, []), (1, []))


def test_a_newer_folder_is_refused_untouched():
    store = SampleStore(Input.MASK)
    record(store, "rock", 1)
    (store.folder / MARKER).write_text('{"format": 2}')
    for attempt in (store.undo, lambda: finish(store.load()), lambda: store.start_burst("rock")):
        with pytest.raises(BadInput, match="newer Game Lab"):
            attempt()
    assert store.counts()["rock"] == 1
