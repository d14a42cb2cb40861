"""CSV files as people and spreadsheets really save them."""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from gamelab.errors import BadInput
from gamelab.paths import atomic_write

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
"""What spreadsheets save. Among all encodings, a short file's is a guess."""
_START = 200_000
_DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def read_rows(path: Path, max_megabytes: int) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds something, as its line number and its trimmed cells.

    The encoding and the delimiter are found here. Titles and headers are the caller's to spot.
    """
    text = read_text(path, max_megabytes)
    # Not StringIO, which would copy the text at four bytes a character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    yield from _rows(path, lines, _delimiter(text))


def stream_rows(path: Path, max_megabytes: int) -> Iterator[tuple[int, list[str]]]:
    """The same for a file of numbers too large to hold. Its start decides the encoding."""
    with _opened(path, max_megabytes) as file:
        start = _decode(path, file.peek())
        encoding = start.encoding.replace("utf_8", "utf_8_sig")
        yield from _rows(path, io.TextIOWrapper(file, encoding, "replace"), _delimiter(str(start)))


def _rows(path: Path, lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            if reader.line_num > start and _swallows_rows(row, reader.dialect.delimiter):
                raise BadInput(
                    f"{path.name}, line {start}: a quote is opened here and takes in the rows "
                    "below. Close it or remove it."
                )
            start = reader.line_num + 1
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (reader.line_num == 1 and cells[0].lower().startswith("sep=")):
                yield reader.line_num, cells
    except csv.Error as error:
        raise BadInput(f"{path.name}, line {start}: not CSV ({error}).") from error


def _swallows_rows(row: list[str], delimiter: str) -> bool:
    """A cell may hold several lines of prose, but not lines that are rows like its own."""
    inner = (line for cell in row for line in cell.splitlines()[1:])
    return any(line.count(delimiter) >= max(1, len(row) - 2) for line in inner)


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Save rows atomically, with the byte-order mark that makes spreadsheets read UTF-8."""
    with atomic_write(path) as file:
        file.write(codecs.BOM_UTF8)
        csv.writer(codecs.getwriter("utf-8")(file, "replace")).writerows(map(_inert, rows))


def as_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV for the clipboard."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, rows))
    return text.getvalue()


def _inert(row: Iterable[object]) -> list[object]:
    """Quote text that a spreadsheet would run as a formula. Numbers pass as they are."""
    return [
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
        for cell in row
    ]


def read_text(path: Path, max_megabytes: int) -> str:
    """A text file that a user hands over, however it was saved."""
    with _opened(path, max_megabytes) as file:
        data = file.read(max_megabytes * 1_000_000 + 1)
    _check_size(path, len(data), max_megabytes)  # A pipe has no size until it is read.
    return str(_decode(path, data))


@contextmanager
def _opened(path: Path, max_megabytes: int) -> Iterator[io.BufferedReader]:
    try:
        _check_size(path, path.stat().st_size, max_megabytes)
        with path.open("rb", buffering=_START) as file:
            assert isinstance(file, io.BufferedReader)
            yield file
    except OSError as error:
        raise BadInput(f"Could not read {path}: {error.strerror or error}.") from error


def _check_size(path: Path, size: int, max_megabytes: int) -> None:
    if size > max_megabytes * 1_000_000:
        raise BadInput(f"{path.name} is larger than the limit of {max_megabytes} MB.")


def _decode(path: Path, data: bytes) -> charset_normalizer.CharsetMatch:
    if data.startswith(b"PK\x03\x04"):
        raise BadInput(f"{path.name} is a workbook or a zip file. Save it as CSV or text first.")
    text = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if text is None or "\0" in str(text):
        raise BadInput(f"{path.name} is not a text file. Save it as CSV or text, in UTF-8.")
    return text


def _delimiter(text: str) -> str:
    """The mark that splits the most of the first lines; a title row alone cannot sway it."""
    lines = text[:_START].splitlines()[:50]
    return max(
        _DELIMITERS,
        key=lambda mark: (sum(mark in line for line in lines), sum(x.count(mark) for x in lines)),
    )
