"""Picture files as people really have them: turned by EXIF, oddly named, huge or broken."""

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import PIL.Image
import PIL.ImageFile
from PIL import ImageOps

from gamelab.errors import BadInput
from gamelab.paths import is_draft
from gamelab.vision.opencv import Image, cv2

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "GIF", "PPM", "AVIF", "HEIF")
_HEIF_SUFFIXES = (".heic", ".heif", ".hif")
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".gif", ".ppm", ".pgm"}
    | {".avif", *_HEIF_SUFFIXES}
)
_WHITES = (1, *(2**bits - 1 for bits in (8, 10, 12, 14, 16, 24, 31, 32)))
"""What white may be in a file with more than eight bits a shade. The file does not say which."""

with suppress(ModuleNotFoundError):  # It has no build for Python 3.15 or Arm Windows.
    import pi_heif

    pi_heif.register_heif_opener()


class Contents(NamedTuple):
    """All that lies under a folder."""

    pictures: list[Path]
    others: dict[Path, str]
    """Every file that is not a picture, and why it is left out."""


def read_image(path: Path, data: bytes | None = None) -> Image:
    """The picture, upright and in colour. Its size is checked before it is unpacked.

    With `data`, those bytes are read, and `path` only names them.
    """
    too_many_pixels = BadInput(f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        if data is None:
            if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
                raise BadInput(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
            if not path.is_file():
                raise BadInput(f"{path} is not a file.")
            data = path.read_bytes()
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(data), formats=FORMATS) as picture,
        ):
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_many_pixels
            return _unpack(picture, path, data)
    except BadInput:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except Exception as error:  # Each decoder has its own errors for a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise BadInput(f"Could not read {path}: {error.strerror}.") from error
        if path.suffix.lower() in _HEIF_SUFFIXES and "HEIF" not in PIL.Image.OPEN:
            raise BadInput(
                f"{path} is a HEIC photo, which this Python has no reader for. Save it as a JPEG."
            ) from error
        raise BadInput(f"{path} is damaged, or not a picture such as a JPEG or PNG.") from error


def find_images(
    paths: Iterable[Path], leave_out: Callable[[Path, str], object] = lambda path, why: None
) -> list[Path]:
    """The files named, and the pictures anywhere under the folders named."""
    found = []
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise BadInput(f"Could not read {path}: {error.strerror}.") from error
        pictures, others = search_folder(path) if path.is_dir() else ([path], {})
        for other in others.items():
            leave_out(*other)
        if not pictures:
            raise BadInput(f"There are no pictures, such as JPEG or PNG files, in {path}.")
        found += pictures
    return found


def search_folder(top: Path) -> Contents:
    """Find the pictures at any depth. Links are followed, but never round in a circle."""
    pictures: list[Path] = []
    others: dict[Path, str] = {}

    def search(folder: Path, above: list[Path]) -> None:
        try:
            real = folder.resolve()
            if any(each.is_relative_to(real) for each in above):
                others[folder] = "links to a folder that it is in"
                return
            entries = sorted(os.scandir(folder), key=lambda entry: natural_order(entry.name))
        except OSError as error:
            others[folder] = f"could not be read ({error.strerror})"
            return
        for path in (folder / entry.name for entry in entries):
            if is_draft(path):
                others[path] = "is left from a save that did not finish"
            elif os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where access is denied)
                search(path, [*above, real])
            elif why := why_not_a_picture(path):
                others[path] = why
            else:
                pictures.append(path)

    search(top, [])
    return Contents(pictures, others)


def why_not_a_picture(path: Path) -> str:
    """Why a file of this name is left out, or nothing if it is not."""
    if path.name.startswith("."):  # Such as the ._name.jpg that macOS leaves.
        return "is a hidden file"
    return "" if path.suffix.lower() in SUFFIXES else "is not a picture such as a JPEG or PNG"


def natural_order(name: str) -> tuple[str, str]:
    """Sort so that frame2 comes before frame10."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name.lower()), name


def _unpack(picture: PIL.ImageFile.ImageFile, path: Path, data: bytes) -> Image:
    packing = str([tile.args for tile in picture.tile])
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith(("I", "F")):  # Deep grey, which Pillow would clip.
        shades = np.asarray(picture)
        is_unsigned = picture.mode == "I" and "S" not in packing
        grey = _eight_bits(shades.view(np.uint32) if is_unsigned else shades, path)
        return np.asarray(cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR), np.uint8)
    image = np.asarray(cv2.cvtColor(_on_black(picture), cv2.COLOR_RGB2BGR), np.uint8)
    # Of deep colour Pillow keeps the top byte, which is nearly empty if only 12 bits are used.
    if ";16" in packing and image.max() < 64:
        deep = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_ANYDEPTH)
        return _eight_bits(np.asarray(deep), path)
    return image


def _eight_bits(shades: np.ndarray, path: Path) -> Image:
    darkest, brightest = float(shades.min()), float(shades.max())
    if shades.dtype.kind == "f" and 1 < brightest < 2:  # Resizing overshoots white a little.
        shades, darkest, brightest = shades.clip(0, 1), max(darkest, 0), 1
    if not 0 <= darkest <= brightest <= _WHITES[-1]:
        raise BadInput(f"{path} has shades that are negative or no numbers. Save it with 8 bits.")
    white = next(white for white in _WHITES if white >= brightest)
    return np.asarray(np.rint(shades * np.float32(255 / white)), np.uint8)


def _on_black(picture: PIL.Image.Image) -> Image:
    if picture.has_transparency_data:
        black = PIL.Image.new("RGBA", picture.size, "black")
        picture = PIL.Image.alpha_composite(black, picture.convert("RGBA"))
    return np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
