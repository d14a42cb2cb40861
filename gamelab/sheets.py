"""CSV files as people and spreadsheets really save them."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from gamelab.errors import BadInput
from gamelab.paths import atomic_write

_START = 200_000
"""How many bytes or characters at a file's start decide its delimiter and, if it is streamed, its
encoding."""
_NOT_ASCII = bytes(range(128, 256))
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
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
    """Like `read_rows`, for a file of numbers that is too large to hold in memory."""
    with _opened(path, max_megabytes) as file:
        start, encoding = _decode(path, file.peek())
        yield from _rows(path, io.TextIOWrapper(file, encoding, "replace"), _delimiter(start))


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
    """Whether an unclosed quote has taken in later rows. A cell may hold lines of prose, but not
    lines that look like rows."""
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
    return _decode(path, data)[0]


@contextmanager
def _opened(path: Path, max_megabytes: int) -> Iterator[io.BufferedReader]:
    try:
        _check_size(path, path.stat().st_size, max_megabytes)
        with path.open("rb", buffering=_START) as file:
            assert isinstance(file, io.BufferedReader)
            yield file
    except OSError as error:
        raise BadInput(f"Could not read {path}: {error.strerror or error}.") from error


def as_written(text: str) -> str:
    """Undo what forums, mail and terminals do to a program's text on its way to us."""
    plain = click.unstyle(text).replace("\ufeff", "").replace("\xa0", " ").replace("\u202f", " ")
    return plain.replace(" – ", " - ")


def _check_size(path: Path, size: int, max_megabytes: int) -> None:
    if size > max_megabytes * 1_000_000:
        raise BadInput(f"{path.name} is larger than the limit of {max_megabytes} MB.")


def _decode(path: Path, data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding."""
    from ftfy import guess_bytes  # It takes a tenth of a second to import.

    if data.startswith(b"PK\x03\x04"):
        raise BadInput(f"{path.name} is a workbook or a zip file. Save it as CSV or text first.")
    # A file may be cut off inside a character, and that stump must not decide the encoding.
    stumpless = data[:2] if data.startswith(_UTF16_MARKS) else data.rstrip(_NOT_ASCII)
    encoding = guess_bytes(stumpless)[1]
    if encoding.startswith("utf-8"):
        encoding = "utf-8-sig"
    text = data.decode(encoding, "replace")
    if "\0" in text:
        raise BadInput(f"{path.name} is not a text file. Save it as CSV or text, in UTF-8.")
    return text, encoding


def _delimiter(text: str) -> str:
    """The mark that splits the most of the first lines; a title row alone cannot sway it."""
    lines = text[:_START].splitlines()[:50]
    return max(
        _DELIMITERS,
        key=lambda mark: (sum(mark in line for line in lines), sum(x.count(mark) for x in lines)),
    )
