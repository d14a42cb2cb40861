import io

import numpy as np
import PIL.Image
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.vision import image_files
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import cv2

RED_TOP = np.zeros((32, 48, 3), np.uint8)
RED_TOP[:16, :, 0] = 255
WRITABLE = [kind for kind in image_files.FORMATS if kind != "HEIF"]


def is_red_top(image):
    return image.shape == RED_TOP.shape and np.abs(image[..., ::-1] - 1.0 * RED_TOP).mean() < 6


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.JPG", "RGB"),
        ("a.jpeg", "CMYK"),
        ("Zoë 手.png", "RGBA"),
        ("a.gif", "P"),
        ("a.webp", "RGB"),
        ("a.avif", "RGB"),
    ],
)
def test_every_way_of_saving_gives_the_same_picture(tmp_path, name, mode):
    PIL.Image.fromarray(RED_TOP).convert(mode).save(tmp_path / name)
    assert is_red_top(read_image(tmp_path / name))


def test_a_phone_photo_is_turned_upright(tmp_path):
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.fromarray(np.rot90(RED_TOP)).save(tmp_path / "a.jpg", exif=exif)
    assert is_red_top(read_image(tmp_path / "a.jpg"))


def test_deep_grey_keeps_its_shade_and_clear_is_black(tmp_path):
    PIL.Image.fromarray(np.full((4, 4), 0x8000, np.uint16)).save(tmp_path / "deep.png")
    assert (read_image(tmp_path / "deep.png") == 128).all()
    PIL.Image.new("RGBA", (4, 4), (255, 255, 255, 0)).save(tmp_path / "clear.png")
    assert not read_image(tmp_path / "clear.png").any()


@pytest.mark.parametrize(
    ("name", "kind", "white"),
    [
        ("float.tiff", np.float32, 1),
        ("float255.tiff", np.float32, 255),
        ("deep.tiff", np.int32, 2**31 - 1),
        ("narrow.tiff", np.int32, 255),
        ("twelve.png", np.uint16, 4095),
        ("sixteen.png", np.uint16, 65535),
    ],
)
def test_any_depth_of_grey_gives_the_same_picture(tmp_path, name, kind, white):
    shades = np.arange(256).reshape(16, 16)
    PIL.Image.fromarray((shades * (white / 255)).astype(kind)).save(tmp_path / name)
    assert abs(read_image(tmp_path / name)[..., 0] - shades).max() <= 1


@pytest.mark.parametrize("name", ["a.png", "a.tiff"])
@pytest.mark.parametrize("white", [1023, 4095, 65535])
def test_deep_colour_gives_the_same_picture(tmp_path, name, white):
    deep = (RED_TOP[..., ::-1] // 255).astype(np.uint16) * white
    cv2.imencode(name, deep)[1].tofile(tmp_path / name)
    assert is_red_top(read_image(tmp_path / name))


def test_shades_with_no_meaning_are_refused(tmp_path):
    for shade in (-5, np.nan):
        PIL.Image.fromarray(np.full((4, 4), shade, np.float32)).save(tmp_path / "odd.tiff")
        with pytest.raises(BadInput, match="Save it with 8 bits"):
            read_image(tmp_path / "odd.tiff")


def test_oversized_pictures_are_refused_by_name(tmp_path):
    for side in (9_000, 60_000):  # Only the header is there: nothing may be unpacked.
        (tmp_path / "vast.pgm").write_bytes(f"P5 {side} {side} 255 ".encode())
        with pytest.raises(BadInput, match=r"vast\.pgm is larger than the limit of 64 megapixels"):
            read_image(tmp_path / "vast.pgm")
    with (tmp_path / "heavy.png").open("wb") as file:
        file.truncate(image_files.MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(BadInput, match=r"heavy\.png is larger than the limit of 50 MB"):
        read_image(tmp_path / "heavy.png")


@given(st.sampled_from(WRITABLE), st.floats(0, 1), st.binary(max_size=6), st.booleans())
def test_a_damaged_file_gives_a_picture_or_its_name(tmp_path, kind, where, junk, cut):
    saved = io.BytesIO()
    PIL.Image.fromarray(RED_TOP).save(saved, kind)
    data, at = saved.getvalue(), int(where**3 * saved.tell())
    (tmp_path / "odd.png").write_bytes(data[:at] + junk + (b"" if cut else data[at + len(junk) :]))
    try:
        outcome = read_image(tmp_path / "odd.png").shape[2:] == (3,)
    except BadInput as error:
        outcome = "odd.png" in str(error)
    assert outcome


def test_folders_are_searched_in_counting_order(tmp_path):
    names = ["a/frame2.PNG", "a/frame10.png", "b.jpg"]
    for name in [*names, "a/._frame2.png", "notes.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_images([tmp_path]) == [tmp_path / name for name in names]


def test_a_missing_or_empty_folder_is_named(tmp_path):
    with pytest.raises(BadInput, match="no pictures"):
        find_images([tmp_path])
    with pytest.raises(BadInput, match="gone"):
        find_images([tmp_path / "gone"])
