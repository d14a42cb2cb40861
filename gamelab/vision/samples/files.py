"""Samples as files: a folder for each gesture, a zip or a CSV. Long work yields its progress."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab import paths, sheets
from gamelab.errors import BadInput
from gamelab.vision.opencv import cv2
from gamelab.vision.pictures import LABELS, SIDE, Input, Pictures, own_labels, word
from gamelab.vision.samples.archives import ZIP_SUFFIXES, PictureFiles, write_project
from gamelab.vision.samples.dataset import MOST, SampleCollector, Samples
from gamelab.vision.samples.gestures import RECORD
from gamelab.vision.samples.labels import parse_label
from gamelab.vision.samples.names import MOST_OWN, folder_name
from gamelab.vision.samples.naming import Naming
from gamelab.vision.samples.stills import THREADS, Photos, Ready, ready_made
from gamelab.words import counted

FORMAT = 1
MARKER = "gamelab-samples.json"
MAX_CSV_MEGABYTES = 200
PIXELS = SIDE * SIDE

_OUR_FILES = (MARKER, RECORD)
_LABEL_HEADINGS = {"label", "Label", "LABEL", "gesture", "Gesture", "class", "Class"}
_SHADES = {str(shade): shade for shade in range(256)}


class Loaded(NamedTuple):
    samples: Samples
    skipped: list[str]
    """A line for each file or row that was left out, with the reason."""
    inverted: int = 0
    """How many masks were black on white."""
    offered: tuple[str, ...] = ()
    """The labels that a folder has pictures for, even if no hand was found in any."""

    @property
    def note(self) -> str:
        note = f"Inverted {counted(self.inverted, 'black mask')} on white."
        return note if self.inverted else ""


Loading = Generator[float, None, Loaded]


def read_samples(
    path: Path, input: Input | None = None, naming: Naming | None = None, glances: bool = False
) -> Loading:
    """Read a folder, a zip or a CSV. With no `input`, it is whichever most of the pictures are.

    `glances` tracks photos faster and less exactly.
    """
    if path.is_dir() or path.suffix.lower() in ZIP_SUFFIXES:
        loaded = yield from _read_folder(path, input, naming or Naming(), glances)
    else:
        loaded = yield from _read_csv(path, input, naming or Naming())
    if not loaded.samples:
        raise BadInput(" ".join([f"{path} holds no usable samples.", *loaded.skipped[:2]]))
    return loaded


def write_samples(samples: Samples, path: Path) -> Generator[float, None, None]:
    """Write a CSV, a Teachable Machine project or a new folder, by the name's end: all or none."""
    paths.check_output(path)
    labels = samples.each_label
    if path.suffix.lower() in ZIP_SUFFIXES:
        yield from write_project(samples, path)
        return
    if path.suffix.lower() == ".csv":
        with paths.atomic_write(path) as file:
            file.write(sheets.as_text([["label", *(f"pixel{n}" for n in range(PIXELS))]]).encode())
            for n, picture in enumerate(samples.pictures):
                row = [labels[n], *picture.ravel().tolist()]
                file.write(sheets.as_text([row]).encode())
                yield n / len(samples)
        return
    if path.exists() and (not path.is_dir() or not all(map(paths.is_draft, path.iterdir()))):
        raise BadInput(f"{path} already exists. Name a new folder, or a .zip or .csv file.")
    with paths.atomic_folder(path) as draft:
        mark_folder(draft, samples.input)
        for n, picture in enumerate(samples.pictures):
            name = f"burst{samples.bursts[n] + 1:03}-{n + 1:05}.png"
            write_picture(picture, draft / folder_name(labels[n]) / name)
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


def _read_folder(folder: Path, input: Input | None, naming: Naming, glances: bool) -> Loading:
    marked = check_format(folder)
    with PictureFiles() as files, Photos(glances) as photos:
        labels, skipped = _labelled_files(folder, files, naming)
        input = input or marked or _commonest_input(list(labels), files)
        found, inverted = SampleCollector(input, _in_order(labels.values())), 0
        pictures = _read_pictures(labels, files, input, photos, may_invert=not marked)
        for done, ((path, label), ready) in enumerate(zip(labels.items(), pictures, strict=True)):
            yield done / len(labels)
            if isinstance(ready, str):
                skipped.append(ready)
                continue
            burst = re.match(r"(burst\d+-)?", path.name)
            found.add(ready.picture, label, f"{path.parent}/{burst and burst[0]}")
            inverted += ready.inverted
    return Loaded(found.samples(), skipped, inverted, tuple(dict.fromkeys(labels.values())))


def _labelled_files(
    folder: Path, files: PictureFiles, naming: Naming
) -> tuple[dict[Path, str], list[str]]:
    """Each picture's label, and lines that name whatever else lies under the folder."""
    pictures, others = files.search(folder)
    if len(pictures) > MOST:
        raise BadInput(f"{folder} holds more than the limit of {MOST:,} samples.")
    labels, left_out = naming.of_pictures(folder, pictures)
    by_reason = defaultdict(list)
    for picture, why in left_out.items():
        by_reason[why].append(picture.name)
    skipped = [f"{why}. Left out: {', '.join(names)}." for why, names in by_reason.items()]
    skipped += [f"{path} {why}." for path, why in others.items() if path.name not in _OUR_FILES]
    if not labels:
        need = f"{folder} needs {naming.need}."
        raise BadInput(" ".join([need, *(reason[:300] for reason in skipped[:2])]))
    return labels, skipped


def _in_order(labels: Iterable[str]) -> tuple[str, ...]:
    """The shipped labels, and then the others among these."""
    own = own_labels(dict.fromkeys(labels))
    if len(own) > MOST_OWN:
        raise BadInput(f"That is {len(own):,} new gestures, and the limit is {MOST_OWN}.")
    return (*LABELS, *own)


def _commonest_input(pictures: list[Path], files: PictureFiles) -> Input:
    votes = Counter({Input.LANDMARKS: 0})
    for path in pictures[:: len(pictures) // 15 + 1]:
        with suppress(BadInput):
            ready = ready_made(files.read(path))
            votes[ready.input if ready else Input.LANDMARKS] += 1
    return votes.most_common(1)[0][0]


def _read_pictures(
    wanted: Iterable[Path], files: PictureFiles, input: Input, photos: Photos, may_invert: bool
) -> Iterator[Ready | str]:
    """Each file's picture or why it has none, in order. The next photos are searched meanwhile."""

    def start(path: Path) -> Ready | str | Future[Pictures | None]:
        try:
            image = files.read(path)
        except BadInput as error:
            return str(error)
        ready = ready_made(image, may_invert)
        if ready and ready.input is not input:
            return f"{path} is one of the {ready.input.plural}, not {input.plural}."
        return ready or (photos.start(image, input) if image.any() else f"{path} shows no hand.")

    started = ((path, start(path)) for path in wanted)
    ahead = deque(islice(started, THREADS + 1))
    while ahead:
        path, found = ahead.popleft()
        if isinstance(found, Future):
            picture = found.result()
            found = f"{path} shows no hand." if picture is None else Ready(input, picture)
        yield found
        ahead.extend(islice(started, 1))


def _read_csv(path: Path, input: Input | None, naming: Naming) -> Loading:
    found = {kind: SampleCollector(kind, names=()) for kind in Input}
    rows: list[tuple[int, Input]] = []
    skipped: list[str] = []
    inverted = 0
    for line, cells in _label_first(path):
        place = f"{path.name}, line {line}"
        name = re.sub(r"^'(?=[=+@-])", "", cells[0].strip())  # An export guards formulas so.
        try:
            picture = _pixels(cells[1:])
        except BadInput as error:
            is_note = len(cells) < 10 or not (rows or skipped)  # A title, a header or a footer.
            if is_note and parse_label(name) is None:
                continue
            raise BadInput(f"{place}: {error}") from error
        try:
            naming.check_row(name)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        if ready := ready_made(picture):
            found[ready.input].add(ready.picture, name, burst=parse_label(name) or name)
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
    samples, left_out = _label_rows(found[input].samples(), naming)
    return Loaded(samples, skipped + left_out, inverted if input is Input.MASK else 0)


def _label_rows(rows: Samples, naming: Naming) -> tuple[Samples, list[str]]:
    """Turn the names in a CSV's label column into labels, and name the rows that get none."""
    counts = rows.counts()
    labels = naming.of_rows(counts)
    names = _in_order(filter(None, labels.values()))
    numbers = [names.index(label) if (label := labels[name]) else -1 for name in rows.names]
    samples = replace(rows, labels=np.array(numbers, np.intp)[rows.labels], names=names)
    left_out = [
        f"“{name}” is not a gesture. Left out: {counted(count, 'row')}."
        for name, count in counts.items()
        if not labels[name]
    ]
    return samples.take(samples.labels >= 0) if left_out else samples, left_out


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
