"""Import, export and undo as jobs. Each yields the share done, and last of all its outcome."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from gamelab.ui.widgets.panels import Level
from gamelab.vision.pictures import Input
from gamelab.vision.samples.files import read_samples, write_samples
from gamelab.vision.samples.store import SampleStore, describe_import


class Transfer(NamedTuple):
    input: Input
    message: str
    level: Level = "accent"


def importing(path: Path) -> Iterator[float | Transfer]:
    samples, skipped = yield from read_samples(path)
    added = yield from SampleStore(samples.input).add(samples)
    yield _outcome(samples.input, describe_import(samples, added), skipped)


def exporting(store: SampleStore, path: Path) -> Iterator[float | Transfer]:
    samples, skipped = yield from store.load()
    yield from write_samples(samples, path)
    yield _outcome(store.input, f"Saved {len(samples):,} samples to {path}", skipped)


def undoing(store: SampleStore) -> Iterator[Transfer]:
    yield Transfer(store.input, f"Deleted the last {store.undo():,} samples.")


def describe_skipped(skipped: Sequence[str]) -> str:
    """The first two by name: a panel has no room for more."""
    more = [f"And {len(skipped) - 2:,} more."] if len(skipped) > 2 else []
    return "\n".join([*(f"Skipped: {reason}" for reason in skipped[:2]), *more])


def _outcome(input: Input, message: str, skipped: Sequence[str]) -> Transfer:
    if skipped:
        return Transfer(input, f"{message}\n{describe_skipped(skipped)}", "warning")
    return Transfer(input, message)
