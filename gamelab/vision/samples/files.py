"""Samples as files: a folder for each gesture, or one CSV. Long work yields the share done."""

import json
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

import numpy as np

from gamelab import paths, sheets
from gamelab.errors import BadInput
from gamelab.vision.image_files import find_images, read_image
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures
from gamelab.vision.samples.dataset import MOST, Sample, Samples
from gamelab.vision.samples.stills import Photos, ready_made

FORMAT = 1
MARKER = "gamelab-samples.json"
MAX_CSV_MEGABYTES = 200
PIXELS = SIDE * SIDE

_NAMES = {label: label for label in LABELS} | {"scissor": "scissors"}
_EXPECTED = "rock, paper, scissors, lizard, spock or none, or 1 to 6 in that order"
_LABEL_HEADINGS = {"label", "Label", "LABEL", "gesture", "Gesture", "class", "Class"}
_SHADES = {str(shade): shade for shade in range(256)}


class Loaded(NamedTuple):
    samples: Samples
    skipped: list[str]
    """What was left out, by name, and why."""


Loading = Generator[float, None, Loaded]
Answer = TypeVar("Answer")


def finish(
    work: Generator[float, None, Answer], show: Callable[[float], None] = lambda done: None
) -> Answer:
    """Run work to its end, and return its answer."""
    try:
        while True:
            show(next(work))
    except StopIteration as end:
        return cast(Answer, end.value)


def read_samples(path: Path, input: Input | None = None) -> Loading:
    """Read a folder or a CSV. With no `input`, it is whichever most of the pictures are."""
    loaded = yield from (_read_folder if path.is_dir() else _read_csv)(path, input)
    if not loaded.samples:
        raise BadInput(" ".join([f"{path} holds no usable samples.", *loaded.skipped[:2]]))
    return loaded


def write_samples(samples: Samples, path: Path) -> Generator[float, None, None]:
    """Write a CSV if the name ends in .csv, and otherwise fill a new folder."""
    if path.suffix.lower() == ".csv":
        with paths.atomic_write(path) as file:
            file.write(sheets.as_text([["label", *(f"pixel{n}" for n in range(PIXELS))]]).encode())
            for n, picture in enumerate(samples.pictures):
                row = [LABELS[samples.labels[n]], *picture.ravel().tolist()]
                file.write(sheets.as_text([row]).encode())
                yield n / len(samples)
        return
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise BadInput(f"{path} already exists. Name a new folder, or a file that ends in .csv.")
    mark_folder(path, samples.input)
    for n, picture in enumerate(samples.pictures):
        name = f"burst{samples.bursts[n] + 1:03}-{n + 1:05}.png"
        write_picture(picture, path / LABELS[samples.labels[n]] / name)
        yield n / len(samples)


def write_picture(picture: Pictures, path: Path) -> None:
    with paths.atomic_write(path) as file:
        file.write(cv2.imencode(".png", picture)[1].tobytes())


def mark_folder(folder: Path, input: Input) -> None:
    """Say which format a folder of samples is in, unless it says so already."""
    if check_format(folder) is None:
        with paths.atomic_write(folder / MARKER) as file:
            file.write(json.dumps({"format": FORMAT, "input": input}).encode())


def check_format(folder: Path) -> Input | None:
    """Refuse a folder from a newer release. Returns its input, if it names one."""
    try:
        with (folder / MARKER).open("rb") as file:
            marker = json.loads(file.read(1000))
        if marker["format"] <= FORMAT:
            return Input(marker["input"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        return (
            None  # Other programs' folders have no marker, and the pictures speak for themselves.
        )
    raise BadInput(f"The samples in {folder} were saved by a newer Game Lab. Update to use them.")


def _label(text: str) -> str | None:
    text = text.strip().strip("'\"").lower()
    if number := re.fullmatch(r"0*([1-6])([.,]0*)?", text):
        return LABELS[int(number[1]) - 1]
    return _NAMES.get(text)


def _read_folder(folder: Path, input: Input | None) -> Loading:
    marked = check_format(folder)
    files, skipped = _labelled_files(folder)
    input = input or marked or _commonest_input(list(files))
    samples = []
    with Photos() as photos:
        for done, (path, label) in enumerate(files.items()):
            yield done / len(files)
            try:
                picture = _read_picture(path, input, photos)
            except BadInput as error:
                skipped.append(str(error))
                continue
            burst = re.match(r"(burst\d+-)?", path.name)
            samples.append(Sample(picture, label, f"{path.parent}/{burst and burst[0]}"))
    return Loaded(Samples.of(input, samples), skipped)


def _labelled_files(folder: Path) -> tuple[dict[Path, str], list[str]]:
    """Each picture's label is that of a folder above it; a word counts before a number."""
    files, strays = {}, Counter[Path]()
    for path in find_images([folder]):
        above = path.relative_to(folder).parts[:-1]
        labels = [_label(name) for name in sorted(above, key=str.isdigit)]
        if label := next(filter(None, labels), None):
            files[path] = label
        elif "0" in above:
            raise BadInput(f"{path.parent}: gestures are numbered from 1. Use {_EXPECTED}.")
        else:
            strays[path.parent] += 1
    if not files:
        raise BadInput(f"{folder} needs a sub-folder for each gesture, named {_EXPECTED}.")
    if len(files) > MOST:
        raise BadInput(f"{folder} holds more than the limit of {MOST:,} samples.")
    return files, [f"{place} names no gesture ({n} left out)." for place, n in strays.items()]


def _commonest_input(files: list[Path]) -> Input:
    votes = Counter({Input.LANDMARKS: 0})
    for path in files[:: len(files) // 15 + 1]:
        with suppress(BadInput):
            ready = ready_made(read_image(path))
            votes[ready.input if ready else Input.LANDMARKS] += 1
    return votes.most_common(1)[0][0]


def _read_picture(path: Path, input: Input, photos: Photos) -> Pictures:
    image = read_image(path)
    if ready := ready_made(image):
        if ready.input is not input:
            raise BadInput(f"{path} is one of the {ready.input.plural}, not {input.plural}.")
        return ready.picture
    picture = photos.picture(image, input) if image.any() else None
    if picture is None:
        raise BadInput(f"{path} shows no hand.")
    return picture


def _read_csv(path: Path, input: Input | None) -> Loading:
    rows: list[tuple[int, Input, Sample]] = []
    skipped: list[str] = []
    for line, cells in _label_first(path):
        place = f"{path.name}, line {line}"
        label = _label(cells[0])
        try:
            picture = _pixels(cells[1:])
        except BadInput as error:
            is_note = len(cells) < 10 or not (rows or skipped)  # A title, a header or a footer.
            if is_note and label is None:
                continue
            raise BadInput(f"{place}: {error}") from error
        if label is None:
            raise BadInput(f"{place}: “{cells[0][:40]}” is not a gesture. Use {_EXPECTED}.")
        if ready := ready_made(picture):
            rows.append((line, ready.input, Sample(ready.picture, label, label)))
        else:
            skipped.append(f"{place} is neither a skin mask nor a landmark drawing.")
        if len(rows) + len(skipped) > MOST:
            raise BadInput(f"{path.name} holds more than the limit of {MOST:,} samples.")
        yield min(len(rows) * PIXELS * 2.5 / max(path.stat().st_size, 1), 1)
    if not rows and not skipped:
        raise BadInput(f"{path.name} holds no samples. A row is a label and {PIXELS:,} pixels.")
    input = input or max(Input, key=[kind for _, kind, _ in rows].count)
    skipped += [
        f"{path.name}, line {line} is one of the {kind.plural}, not {input.plural}."
        for line, kind, _ in rows
        if kind is not input
    ]
    return Loaded(Samples.of(input, [sample for _, kind, sample in rows if kind is input]), skipped)


def _label_first(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows, put in order if a header names the label's column and numbers the pixels'."""
    columns: list[int] = []
    for line, cells in sheets.read_rows(path, MAX_CSV_MEGABYTES):
        if columns and len(cells) > max(columns):
            yield line, [cells[column] for column in columns]
        elif len(cells) > PIXELS and (named := _LABEL_HEADINGS.intersection(cells)):
            found = (re.fullmatch(r"\D{0,20}(\d{1,4})", cell) for cell in cells)
            pixels = sorted((int(number[1]), n) for n, number in enumerate(found) if number)
            if len(pixels) == PIXELS:
                columns = [cells.index(min(named)), *(column for _, column in pixels)]
        else:
            yield line, cells


def _pixels(cells: list[str]) -> Pictures:
    """Shades from 0 to 255, or from 0 to 1."""
    if len(cells) != PIXELS:
        raise BadInput(f"expected a label and {PIXELS:,} pixels, but found {len(cells):,} pixels.")
    try:
        shades = np.frombuffer(bytes(map(_SHADES.__getitem__, cells)), np.uint8).astype(float)
    except KeyError:
        shades = np.array([_shade(cell) for cell in cells])
    scale = 255 if shades.max() <= 1 else 1
    return np.asarray(np.rint(shades * scale), np.uint8).reshape(SIDE, SIDE)


def _shade(cell: str) -> float:
    with suppress(ValueError):
        if 0 <= (shade := float(cell.replace(",", "."))) <= 255:
            return shade
    raise BadInput(f"“{cell[:40]}” is not a pixel from 0 to 255.")
