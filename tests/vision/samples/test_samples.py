"""Splitting, importing and exporting samples."""

import shutil
from contextlib import suppress
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.vision.cnn.practice import practice
from gamelab.vision.cnn.ways import Way
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, Input
from gamelab.vision.samples.dataset import Samples
from gamelab.vision.samples.files import MARKER, read_samples, write_picture, write_samples
from gamelab.vision.samples.stills import ready_made
from gamelab.work import finish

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
    assert "no samples" in Way.TUNE.shortfall(counts)
    assert Way.TUNE.shortfall(counts | {"lizard": 10}) == ""
    assert "Spock has 9" in Way.TUNE.shortfall(counts | {"lizard": 10, "spock": 9})
    assert "rock has 0" in Way.NEW.shortfall(counts | {"lizard": 10})


@pytest.mark.parametrize("way", [Way.OWN, Way.NEW])
def test_two_gestures_of_your_own_are_enough(way):
    counts = dict.fromkeys(LABELS, 0) | {"wave": 10}
    assert "needs a second gesture" in way.shortfall(counts)
    assert way.shortfall(counts | {"rock": 10}) == ""
    assert way.labels(counts | {"rock": 10}) == ("rock", "wave")


@pytest.mark.parametrize("samples", [MASKS, DRAWINGS], ids=["masks", "drawings"])
@pytest.mark.parametrize("name", ["Zoë's hands", "hands.CSV"])
def test_an_export_reads_back_the_same(tmp_path, samples, name):
    finish(write_samples(samples, tmp_path / name))
    loaded, skipped, *_ = read(tmp_path / name)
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
    loaded, skipped, *_ = read(tmp_path)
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


def save(folder, *names, picture=MASKS.pictures[0]):
    for name in names:
        write_picture(picture, folder / name)


def labels_of(folder):
    loaded = read(folder)
    return [LABELS[number] for number in loaded.samples.labels], "\n".join(loaded.skipped)


@pytest.mark.parametrize(
    ("folders", "labels"),
    [
        (["1/rock", "1/paper", "2/Spock"], ["paper", "rock", "spock"]),
        (["rock/1", "rock/2", "paper/1"], ["paper", "rock", "rock"]),
        (["Ana/1", "Ana/2", "Ben/05"], ["rock", "paper", "spock"]),
        (["rock", "2"], ["paper", "rock"]),
        (["1/take1", "1/take2", "3/take_b", "3/take_a"], ["rock"] * 2 + ["scissors"] * 2),
        (["1/Ana", "1/Ben", "2", "3", "4", "5"], ["rock", *LABELS[:5]]),
    ],
)
def test_folders_with_one_reading(tmp_path, folders, labels):
    save(tmp_path, *(f"{folder}/a.png" for folder in folders))
    assert labels_of(tmp_path) == (labels, "")


def test_a_gestures_own_folder_can_be_chosen(tmp_path):
    save(tmp_path, "Spock/a.png", "Spock/b.png")
    assert labels_of(tmp_path / "Spock") == (["spock", "spock"], "")


@pytest.mark.parametrize(
    ("folders", "reason"),
    [
        ([f"1/{n}" for n in range(1, 6)], "could hold rock or paper"),
        (["1/Stein", "1/Papier", "2/Stein"], "could hold rock, or one person's gestures"),
        ([str(n) for n in range(1, 9)], "numbered past 6"),
    ],
)
def test_folders_with_two_readings_are_refused(tmp_path, folders, reason):
    save(tmp_path, *(f"{folder}/a.png" for folder in folders))
    with pytest.raises(BadInput, match=reason):
        read(tmp_path)


@pytest.mark.parametrize(
    ("stray", "reason"),
    [
        ("1/paper_hand/odd.png", "names no gesture"),
        ("1/odd.png", "names no gesture"),
        ("1/rock/paper/odd.png", "names both rock and paper"),
        ("odd.png", "names no gesture"),
        ("1/scissors/odd.psd", "not a picture"),
        ("1/scissors/.odd.png", "hidden"),
    ],
)
def test_a_file_that_is_not_used_is_named(tmp_path, stray, reason):
    save(tmp_path, "1/scissors/a.png", stray)
    labels, skipped = labels_of(tmp_path)
    assert labels == ["scissors"]
    assert reason in skipped
    assert stray.rpartition("/")[2] in skipped


NAMES = st.sampled_from(["rock", "Paper", "1", "2", "0", "ana", "paper_hand"])


@given(st.lists(st.tuples(st.lists(NAMES, max_size=3), st.sampled_from(["png", "x"])), max_size=5))
def test_every_file_is_used_or_named(tmp_path_factory, files):
    top = tmp_path_factory.mktemp("tree")
    names = [f"file{n}.{suffix}" for n, (_, suffix) in enumerate(files)]
    for n, (folders, _) in enumerate(files):
        top.joinpath(*folders).mkdir(parents=True, exist_ok=True)
        cv2.imencode(".png", MASKS.pictures[n])[1].tofile(top.joinpath(*folders, names[n]))
    try:
        samples, skipped, *_ = read(top)
    except BadInput:
        return
    used = set(map(bytes, samples.pictures))
    for name, picture in zip(names, MASKS.pictures, strict=False):
        assert (bytes(picture) in used) != (name in " ".join(skipped))


def test_links_are_followed_but_not_in_a_circle(tmp_path):
    save(tmp_path, "elsewhere/a.png", "set/rock/a.png")
    with suppress(OSError):
        (tmp_path / "set" / "paper").symlink_to(tmp_path / "elsewhere", target_is_directory=True)
    if not (tmp_path / "set" / "paper").is_symlink():
        pytest.skip("Windows lets only some users make links, and Wine makes none")
    (tmp_path / "set" / "rock" / "up").symlink_to(tmp_path / "set", target_is_directory=True)
    (tmp_path / "set" / "rock" / "gone.png").symlink_to(tmp_path / "nowhere")
    labels, skipped = labels_of(tmp_path / "set")
    assert labels == ["paper", "rock"]
    assert "up links to a folder that it is in" in skipped
    assert "gone.png" in skipped


@pytest.mark.parametrize("name", ["folder", "masks.csv"])
def test_black_masks_on_white_are_inverted_and_it_says_so(tmp_path, name):
    finish(write_samples(replace(MASKS, pictures=~MASKS.pictures), tmp_path / name))
    if name == "folder":
        (tmp_path / name / MARKER).unlink()
    loaded = read(tmp_path / name)
    assert contents(loaded.samples) == contents(MASKS)
    assert loaded.note == "Inverted 12 black masks on white."


def test_real_masks_come_out_the_same_in_either_colour(shared):
    for path in find_images([shared / "hands" / "masks"])[::25]:
        image = read_image(path)
        straight, inverted = ready_made(image), ready_made(~image)
        assert (straight.inverted, inverted.inverted) == (False, True)
        assert (straight.picture == inverted.picture).all()


def test_phone_photos_in_a_folder_are_read(tmp_path, shared):
    (tmp_path / "scissors").mkdir()
    heic = shutil.copy(shared / "inputs" / "scissors.heic", tmp_path / "scissors" / "a.HEIC")
    PIL.Image.open(heic).save(tmp_path / "scissors" / "b.avif", speed=10)
    assert labels_of(tmp_path) == (["scissors"] * 2, "")


def test_two_columns_of_labels_must_agree(tmp_path):
    header = "class,label," + ",".join(f"p{n}" for n in range(2500))
    (tmp_path / "x.csv").write_text(f"{header}\n1,rock,{ROW}\n1,paper,{ROW}", "utf-8")
    with pytest.raises(BadInput, match="line 3 is labelled both paper and rock"):
        read(tmp_path / "x.csv")


def test_an_export_that_is_stopped_leaves_nothing(tmp_path):
    for name in ("folder", "masks.csv"):
        export = write_samples(MASKS, tmp_path / name)
        next(export)
        export.close()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_long_csv_in_any_encoding(tmp_path, encoding):
    (tmp_path / "x.csv").write_text(f"spock,{ROW}\n" * 40 + "Zoë’s hands", encoding)
    assert read(tmp_path / "x.csv").samples.counts()["spock"] == 40
