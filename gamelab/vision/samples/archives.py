"""Zips of pictures, such as Teachable Machine's projects and classes. Nothing is unpacked to disk.

A project holds `manifest.json` and a `CLASS-!-N.jpg` for each sample. One class's zip is named
`CLASS-samples.zip`.
"""

import json
import re
import zipfile
from collections import Counter
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from gamelab import paths, zips
from gamelab.errors import BadInput
from gamelab.vision.image_files import (
    MAX_MEGABYTES,
    Contents,
    natural_order,
    read_image,
    search_folder,
    why_not_a_picture,
)
from gamelab.vision.opencv import Image, cv2
from gamelab.vision.samples.dataset import Samples
from gamelab.vision.samples.names import folder_name

ZIP_SUFFIXES = (".zip", ".tm")
MANIFEST = "manifest.json"
MAX_UNPACKED_MEGABYTES = 4000

_PROJECT_FILE = re.compile(r"(.+)-!-(\d+\.\w+)", re.DOTALL)
_PNG = b"\x89PNG"


class PictureFiles(ExitStack):
    """The pictures under a folder or in a zip, each by a path that ends in its class's folder.

    A zip counts as a folder, and so does the class in the name of a project's file.
    """

    def __init__(self) -> None:
        super().__init__()
        self._sources: dict[Path, Path | tuple[zipfile.ZipFile, zipfile.ZipInfo]] = {}
        self._others: dict[Path, str] = {}

    def __enter__(self) -> Self:
        return self

    def search(self, top: Path) -> Contents:
        if not top.is_dir():
            self._open_zip(top)
            return Contents(list(self._sources), self._others)
        pictures, others = search_folder(top)
        self._sources = {_in_class(each.parent, each.name): each for each in pictures}
        for path, why in others.items():
            if path.suffix.lower() in ZIP_SUFFIXES and not path.name.startswith("."):
                try:
                    self._open_zip(path)
                except BadInput as error:
                    self._others[path] = str(error).removeprefix(f"{path} ").rstrip(".")
            elif path.name != MANIFEST:
                self._others[path] = why
        return Contents(list(self._sources), self._others)

    def read(self, path: Path) -> Image:
        source = self._sources[path]
        if isinstance(source, Path):
            return read_image(source)
        archive, member = source
        if member.file_size > MAX_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} is larger than the limit of {MAX_MEGABYTES} MB.")
        with zips.unpacking(path):
            data = member.comment if member.comment.startswith(_PNG) else archive.read(member)
        return read_image(path, data)

    def _open_zip(self, path: Path) -> None:
        archive = self.enter_context(zips.open_zip(path, path))
        members = zips.files_in(archive)
        if sum(each.file_size for each in members) > MAX_UNPACKED_MEGABYTES * 1_000_000:
            raise BadInput(f"{path} unpacks to over the limit of {MAX_UNPACKED_MEGABYTES:,} MB.")
        is_project = MANIFEST in archive.namelist()
        for member in sorted(members, key=lambda each: natural_order(each.filename)):
            whole = member.filename
            *folders, name = [whole] if is_project else re.split(r"[/\\]", whole)
            shown = _in_class(path.joinpath(*(x for x in folders if x.strip("."))), name)
            if why := why_not_a_picture(Path(name)):
                if name != MANIFEST:
                    self._others[shown] = why
            elif shown in self._sources:
                self._others[shown] = "is in the zip twice, and only the first is used"
            else:
                self._sources[shown] = archive, member


def write_project(samples: Samples, path: Path) -> Generator[float, None, None]:
    """Write a Teachable Machine project, whole or not at all."""
    numbers = Counter[str]()
    with paths.atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"type": "image", "version": "2.4.7"}))
        for done, (picture, label) in enumerate(
            zip(samples.pictures, samples.each_label, strict=True)
        ):
            member = zipfile.ZipInfo(f"{folder_name(label)}-!-{numbers[label]}.jpg")
            numbers[label] += 1
            # JPEG shifts a few shades, so the exact picture travels as the member's comment.
            member.comment = cv2.imencode(".png", picture)[1].tobytes()
            jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 100])[1]
            archive.writestr(member, jpeg.tobytes())
            yield done / len(samples)


def _in_class(folder: Path, name: str) -> Path:
    if named := _PROJECT_FILE.fullmatch(name):
        has_slash = re.search(r"[/\\:]|^\.+$", named[1])
        return folder / (folder_name(named[1]) if has_slash else named[1]) / named[2]
    return folder / name.lstrip("/")
