import os
import subprocess
import sys
from contextlib import closing

import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.vision.camera.sources import open_source
from tests.vision.props import grey_video


def shades(source):
    found = []
    while (image := source.read()) is not None:
        found.append(round(image.mean() / 20))
    return found


def test_a_video_plays_and_rewinds(tmp_path):
    path = grey_video(tmp_path / "a.avi", 4, rate=12).rename(tmp_path / "Zoë's 100%d 手.avi")
    with closing(open_source(str(path))) as video:
        assert (video.rate, shades(video)) == (12, [0, 1, 2, 3])
        video.rewind()
        assert shades(video) == [0, 1, 2, 3]


@pytest.mark.parametrize("name", ["empty.mp4", "notes.mp4", "notes.txt", "notes.jpg", "gone.mp4"])
def test_what_is_no_video_is_refused_by_name(tmp_path, name):
    if name != "gone.mp4":
        (tmp_path / name).write_text("Not a video.\n" * 3000 * name.startswith("notes"))
    with pytest.raises(BadInput, match=name):
        open_source(str(tmp_path / name)).read()


@given(st.floats(0, 1), st.binary(max_size=40), st.booleans())
def test_a_damaged_video_gives_frames_or_its_name(tmp_path, where, junk, cut):
    path = grey_video(tmp_path / "odd.avi", 3)
    data = path.read_bytes()
    at = int(where**2 * len(data))
    path.write_bytes(data[:at] + junk + (b"" if cut else data[at + len(junk) :]))
    try:
        with closing(open_source(str(path))) as video:
            outcome = 1 <= len(shades(video)) <= 3
    except BadInput as error:
        outcome = "odd.avi" in str(error)
    assert outcome


def test_a_folder_skips_what_it_cannot_read(tmp_path):
    (tmp_path / "0.png").write_text("broken")
    with pytest.raises(BadInput, match=r"0\.png"):
        open_source(str(tmp_path)).read()
    for number in (1, 2, 10):
        PIL.Image.new("L", (8, 8), 20 * number).save(tmp_path / f"{number}.png")
    assert shades(open_source(str(tmp_path))) == [1, 2, 10]


@pytest.mark.parametrize(("step", "rate"), [(1, 30), (12, 0.5)])
def test_a_folder_is_a_film_only_if_its_pictures_follow_on(tmp_path, step, rate):
    for number in range(20):
        PIL.Image.new("L", (8, 8), step * number).save(tmp_path / f"{number}.png")
    assert open_source(str(tmp_path)).rate == rate


def test_opencv_leaves_qt_alone():
    script = "import os, gamelab.vision.opencv; print([x for x in os.environ if 'QT_QPA' in x])"
    clean = {name: value for name, value in os.environ.items() if "QT_QPA" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=clean).strip() == b"[]"
