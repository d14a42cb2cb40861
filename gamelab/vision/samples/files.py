"""Samples as files: a folder for each gesture, or one CSV. Long work yields the share done."""

import json
import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab import paths, sheets
from gamelab.errors import BadInput
from gamelab.vision.image_files import read_image, search_folder
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures, word
from gamelab.vision.samples.dataset import MOST, SampleCollector, Samples
from gamelab.vision.samples.labels import EXPECTED, label_folders, parse_label
from gamelab.vision.samples.stills import Photos, Ready, ready_made
from gamelab.words import counted

FORMAT = 1
MARKER = "gamelab-samples.json"
MAX_CSV_MEGABYTES = 200
PIXELS = SIDE * SIDE

_LABEL_HEADINGS = {"label", "Label", "LABEL", "gesture", "Gesture", "class", "Class"}
_SHADES = {str(shade): shade for shade in range(256)}


class Loaded(NamedTuple):
    samples: Samples
    skipped: list[str]
    """A line for each file or row that was left out, with the reason."""
    inverted: int = 0
    """How many masks were black on white."""

    @property
    def note(self) -> str:
        note = f"Inverted {counted(self.inverted, 'black mask')} on white."
        return note if self.inverted else ""


Loading = Generator[float, None, Loaded]


def read_samples(path: Path, input: Input | None = None) -> Loading:
    """Read a folder or a CSV. With no `input`, it is whichever most of the pictures are."""
    loaded = yield from (_read_folder if path.is_dir() else _read_csv)(path, input)
    if not loaded.samples:
        raise BadInput(" ".join([f"{path} holds no usable samples.", *loaded.skipped[:2]]))
    return loaded


def write_samples(samples: Samples, path: Path) -> Generator[float, None, None]:
    """Write a CSV if the name ends in .csv, and otherwise fill a new folder: all or none."""
    paths.check_output(path)
    if path.suffix.lower() == ".csv":
        with paths.atomic_write(path) as file:
            file.write(sheets.as_text([["label", *(f"pixel{n}" for n in range(PIXELS))]]).encode())
            for n, picture in enumerate(samples.pictures):
                row = [LABELS[samples.labels[n]], *picture.ravel().tolist()]
                file.write(sheets.as_text([row]).encode())
                yield n / len(samples)
        return
    if path.exists() and (not path.is_dir() or not all(map(paths.is_draft, path.iterdir()))):
        raise BadInput(f"{path} already exists. Name a new folder, or a file that ends in .csv.")
    with paths.atomic_folder(path) as draft:
        mark_folder(draft, samples.input)
        for n, picture in enumerate(samples.pictures):
            name = f"burst{samples.bursts[n] + 1:03}-{n + 1:05}.png"
            write_picture(picture, draft / LABELS[samples.labels[n]] / name)
            yield n / len(samples)


def write_picture(picture: Pictures, path: Path, wait_for_disk: bool = True) -> None:
    with paths.atomic_write(path, wait_for_disk) as file:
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
        return None  # Other programs' folders have no marker.
    raise BadInput(f"The samples in {folder} were saved by a newer Game Lab. Update to use them.")


def _read_folder(folder: Path, input: Input | None) -> Loading:
    marked = check_format(folder)
    files, skipped = _labelled_files(folder)
    input = input or marked or _commonest_input(list(files))
    found, inverted = SampleCollector(input), 0
    with Photos() as photos:
        for done, (path, label) in enumerate(files.items()):
            yield done / len(files)
            try:
                ready = _read_picture(path, input, photos, may_invert=not marked)
            except BadInput as error:
                skipped.append(str(error))
                continue
            burst = re.match(r"(burst\d+-)?", path.name)
            found.add(ready.picture, label, f"{path.parent}/{burst and burst[0]}")
            inverted += ready.inverted
    return Loaded(found.samples(), skipped, inverted)


def _labelled_files(folder: Path) -> tuple[dict[Path, str], list[str]]:
    """Each picture's label, and a line that names whatever else lies under the folder."""
    pictures, others = search_folder(folder)
    if len(pictures) > MOST:
        raise BadInput(f"{folder} holds more than the limit of {MOST:,} samples.")
    files, skipped = label_folders(folder, pictures)
    skipped += [f"{path} {why}." for path, why in others.items() if path.name != MARKER]
    if not files:
        need = f"{folder} needs a sub-folder of pictures for each gesture, named {EXPECTED}."
        raise BadInput(" ".join([need, *(reason[:300] for reason in skipped[:2])]))
    return files, skipped


def _commonest_input(files: list[Path]) -> Input:
    votes = Counter({Input.LANDMARKS: 0})
    for path in files[:: len(files) // 15 + 1]:
        with suppress(BadInput):
            ready = ready_made(read_image(path))
            votes[ready.input if ready else Input.LANDMARKS] += 1
    return votes.most_common(1)[0][0]


def _read_picture(path: Path, input: Input, photos: Photos, may_invert: bool) -> Ready:
    image = read_image(path)
    if ready := ready_made(image, may_invert):
        if ready.input is not input:
            raise BadInput(f"{path} is one of the {ready.input.plural}, not {input.plural}.")
        return ready
    picture = photos.picture(image, input) if image.any() else None
    if picture is None:
        raise BadInput(f"{path} shows no hand.")
    return Ready(input, picture)


def _read_csv(path: Path, input: Input | None) -> Loading:
    found = {kind: SampleCollector(kind) for kind in Input}
    rows: list[tuple[int, Input]] = []
    skipped: list[str] = []
    inverted = 0
    for line, cells in _label_first(path):
        place = f"{path.name}, line {line}"
        label = parse_label(cells[0])
        try:
            picture = _pixels(cells[1:])
        except BadInput as error:
            is_note = len(cells) < 10 or not (rows or skipped)  # A title, a header or a footer.
            if is_note and label is None:
                continue
            raise BadInput(f"{place}: {error}") from error
        if label is None:
            raise BadInput(f"{place}: “{cells[0][:40]}” is not a gesture. Use {EXPECTED}.")
        if ready := ready_made(picture):
            found[ready.input].add(ready.picture, label, burst=label)
            rows.append((line, ready.input))
            inverted += ready.inverted
        else:
            skipped.append(f"{place} is neither a skin mask nor a landmark drawing.")
        if len(rows) + len(skipped) > MOST:
            raise BadInput(f"{path.name} holds more than the limit of {MOST:,} samples.")
        yield min(len(rows) * PIXELS * 2.5 / max(path.stat().st_size, 1), 1)
    if not rows and not skipped:
        raise BadInput(f"{path.name} holds no samples. A row is a label and {PIXELS:,} pixels.")
    input = input or max(Input, key=lambda kind: len(found[kind]))
    skipped += [
        f"{path.name}, line {line} is one of the {kind.plural}, not {input.plural}."
        for line, kind in rows
        if kind is not input
    ]
    return Loaded(found[input].samples(), skipped, inverted if input is Input.MASK else 0)


def _label_first(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows, put in order if a header names the label's column and numbers the pixels'."""
    columns: list[int] = []
    label_columns: list[int] = []
    for line, cells in sheets.stream_rows(path, MAX_CSV_MEGABYTES):
        if columns and len(cells) > max(columns):
            said = {parse_label(cells[n]) for n in label_columns if n < len(cells)}
            if len(both := sorted(filter(None, said))) > 1:
                raise BadInput(
                    f"{path.name}, line {line} is labelled both {' and '.join(map(word, both))}. "
                    "Keep one column of labels."
                )
            yield line, [cells[column] for column in columns]
        elif len(cells) > PIXELS and (named := _LABEL_HEADINGS.intersection(cells)):
            found = (re.fullmatch(r"\D{0,20}(\d{1,4})", cell) for cell in cells)
            pixels = sorted((int(number[1]), n) for n, number in enumerate(found) if number)
            if len(pixels) == PIXELS:
                label_columns = [n for n, cell in enumerate(cells) if cell in named]
                columns = [cells.index(min(named)), *(column for _, column in pixels)]
        else:
            yield line, cells


def _pixels(cells: list[str]) -> Pictures:
    """A row's cells as a picture. Shades may run from 0 to 255, or from 0 to 1."""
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
