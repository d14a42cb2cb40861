import json
import shutil
from contextlib import closing
from pathlib import Path

from gamelab.vision.camera.sources import Video
from tests.commands import gamelab
from tests.vision.props import grey_video, write_video


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_classify_reads_real_photos_and_skips_a_bad_one_by_name(shared, tmp_path):
    labels = ("rock", "paper", "scissors", "none")
    folders = [x for x in sorted(shared.glob("hands/photos/*/*")) if x.name in labels]
    for folder in folders:
        copy = tmp_path / "Zoë's" / folder.parent.name / folder.name
        copy.mkdir(parents=True)
        shutil.copy(min(folder.iterdir()), copy)
    (tmp_path / "broken.jpg").write_text("broken")
    done = gamelab("rps", "classify", tmp_path, "--json", status=2)
    right = [line["gesture"] == Path(line["path"]).parent.name for line in lines(done)]
    assert len(right) == len(folders)
    assert sum(right) >= len(right) - 1
    skipped, _ = done.stderr.splitlines()  # And nothing from MediaPipe.
    assert "broken.jpg" in skipped


def test_tells_sees_the_blinks_and_the_open_mouth(shared, tmp_path):
    with closing(Video(shared / "hands/video/liveportrait_d9_face.mp4")) as video:
        clip = write_video(tmp_path / "clip.avi", [video.read() for _ in range(76)])
    done = gamelab("rps", "tells", clip, "--json")
    frames = lines(done)
    assert done.stderr == ""
    assert frames[0] == {
        "frame": 0, "gesture": "none", "hand": None, "mouth": "closed", "eyes": "open",
    }  # fmt: skip
    shut = {frame["frame"] for frame in frames if frame["eyes"] == "closed"}
    opened = {frame["frame"] for frame in frames if frame["mouth"] == "open"}
    assert {15, 43} <= shut <= {*range(8, 22), *range(34, 50)}
    assert {70} <= opened <= {*range(66, 75)}


def test_tells_works_without_the_face_model(shared, tmp_path, monkeypatch):
    shutil.copy(shared / "models/hand_landmarker.task", tmp_path)
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    done = gamelab("rps", "tells", shared / "hands/photos/handpose/paper")
    assert done.stdout.splitlines()[-1].split() == ["7", "paper", "open", "-", "-"]
    assert "Mouth and eye tells are off" in done.stderr


def test_bad_input_and_a_missing_model_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMELAB_MODELS", str(tmp_path))
    (tmp_path / "bad.mp4").write_text("no")
    assert "bad.mp4 is damaged" in gamelab("rps", "tells", tmp_path / "bad.mp4", status=2).stderr
    assert "gone.jpg" in gamelab("rps", "classify", tmp_path / "gone.jpg", status=2).stderr
    done = gamelab("rps", "tells", grey_video(tmp_path / "good.avi"), status=1)
    assert "hand model is missing" in done.stderr
