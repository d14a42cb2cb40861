"""Picture files as people really have them: turned by EXIF, oddly named, huge or broken."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ImageOps

from gamelab.errors import BadInput
from gamelab.vision.opencv import Image, cv2

MAX_MEGABYTES = 50
MAX_MEGAPIXELS = 64
FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "TIFF", "GIF", "PPM")
SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jfif", ".png", ".bmp", ".webp", ".tif", ".tiff", ".gif", ".ppm", ".pgm"}
)


def read_image(path: Path) -> Image:
    """The picture, upright and in colour. Its size is checked before it is unpacked."""
    too_many_pixels = BadInput(f"{path} is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        if path.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
        if not path.is_file():
            raise BadInput(f"{path} is not a file.")
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(path, formats=FORMATS) as picture,
        ):
            if picture.width * picture.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_many_pixels
            picture.load()
            ImageOps.exif_transpose(picture, in_place=True)
            return np.asarray(cv2.cvtColor(_as_rgb(picture), cv2.COLOR_RGB2BGR), np.uint8)
    except BadInput:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except Exception as error:  # Each decoder has its own errors for a damaged file.
        if isinstance(error, OSError) and error.strerror:
            raise BadInput(f"Could not read {path}: {error.strerror}.") from error
        raise BadInput(f"{path} is damaged, or not a picture such as a JPEG or PNG.") from error


def find_images(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the pictures anywhere under the folders named."""
    found = []
    for path in paths:
        try:
            path.stat()
        except OSError as error:
            raise BadInput(f"Could not read {path}: {error.strerror}.") from error
        if not path.is_dir():
            found.append(path)
        elif inside := sorted(filter(_is_picture, path.rglob("*")), key=_natural):
            found += inside
        else:
            raise BadInput(f"There are no pictures, such as JPEG or PNG files, in {path}.")
    return found


def _is_picture(path: Path) -> bool:
    # macOS leaves a hidden ._name.jpg beside each picture that it copies.
    return path.suffix.lower() in SUFFIXES and path.name[0] != "." and not path.is_dir()


def _natural(path: Path) -> list[list[str]]:
    """Sort so that frame2 comes before frame10."""
    return [[re.sub(r"\d+", lambda x: x[0].zfill(20), part.lower()), part] for part in path.parts]


def _as_rgb(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I"):  # Sixteen bits of grey, which Pillow would clip.
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        black = PIL.Image.new("RGBA", picture.size, "black")
        picture = PIL.Image.alpha_composite(black, picture.convert("RGBA"))
    return np.asarray(picture if picture.mode == "RGB" else picture.convert("RGB"))
