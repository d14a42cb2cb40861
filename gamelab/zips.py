"""Open the zips that people hand us, and say why if one cannot be unpacked."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from gamelab.errors import BadInput


def open_zip(path: Path, name: object) -> ZipFile:
    """`name` is what a message calls it."""
    with unpacking(name):
        return ZipFile(path)


def files_in(archive: ZipFile) -> list[ZipInfo]:
    """Its members, less the folders."""
    from ftfy import fix_encoding  # It takes a tenth of a second to import.

    members = [each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))]
    for member in members:
        member.filename = fix_encoding(member.filename)  # macOS does not mark its UTF-8.
    return members


@contextmanager
def unpacking(name: object) -> Iterator[None]:
    """Turn whatever zipfile raises inside into BadInput."""
    try:
        yield
    except NotImplementedError as error:
        raise BadInput(f"{name} is packed in a way that cannot be read. Zip it again.") from error
    except RuntimeError as error:
        raise BadInput(f"{name} needs a password. Zip it without one.") from error
    except Exception as error:  # Each way of packing has errors of its own.
        if isinstance(error, OSError) and error.filename:
            raise BadInput(f"{name} could not be unpacked: {error.strerror}.") from error
        raise BadInput(f"{name} is damaged, or is not a zip.") from error
