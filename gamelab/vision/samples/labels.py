"""Which gesture a name stands for. Where a folder can be read in two ways, neither is guessed."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.vision.pictures import GESTURES, LABELS, word
from gamelab.vision.samples.names import from_folder_name, shipped_label

EXPECTED = "rock, paper, scissors, lizard, spock or none, or 1 to 6 in that order"
_ADVICE = "Name the gestures' folders rock, paper and so on, or choose the one that holds them."

NO_GESTURE = "names no gesture"

Names = tuple[str, ...]
"""The folders between the top one and a picture."""


class Labelled(NamedTuple):
    labels: dict[Path, str]
    left_out: dict[Path, str]
    """Why each of the other pictures has no label."""


def class_name(folder: str) -> str:
    """What a folder or a zip calls its pictures. Teachable Machine adds "-samples" to that."""
    return from_folder_name(re.sub(r"(?i)(?<=.)(-samples( ?\(\d+\))?)?(\.zip|\.tm)?$", "", folder))


def parse_label(text: str) -> str | None:
    return _by_word(text) or _by_number(text)


def label_folders(top: Path, pictures: list[Path]) -> Labelled:
    """Give pictures the shipped labels that their folders name.

    A folder named by a word is a label at any depth. One named by a number may as well be a
    person or a burst, so it is a label only where nothing says otherwise.
    """
    by_folder = defaultdict(list)
    for picture in pictures:
        by_folder[picture.parent].append(picture)
    if list(by_folder) == [top] and (only := _by_word(top.resolve().name)):
        return Labelled(dict.fromkeys(pictures, only), {})
    places = {folder: folder.relative_to(top).parts for folder in by_folder}
    worded = {
        (depth, label)
        for names in places.values()
        for depth, label in enumerate(map(_by_word, names))
        if label
    }
    if not worded:
        _check_numbering(top, list(places.values()))
    labels: dict[Path, str] = {}
    left_out: dict[Path, str] = {}
    for folder, names in places.items():
        words = list(dict.fromkeys(filter(None, map(_by_word, names))))
        number = None if words else _numbered(top, names, worded)
        for picture in by_folder[folder]:
            if len(words) > 1:
                left_out[picture] = f"{folder} names both {_either(words, 'and')}"
            elif words:
                labels[picture] = words[0]
            elif number is None:
                left_out[picture] = f"{folder} {NO_GESTURE}"
            elif other := _other_gesture((*names, picture.stem), number):
                why = f"{folder} is numbered as {word(number)}, but a name says {word(other)}"
                left_out[picture] = why
            else:
                labels[picture] = number
    return Labelled({each: labels[each] for each in pictures if each in labels}, left_out)


def _check_numbering(top: Path, places: list[Names]) -> None:
    """Refuse numbered folders that look as much like people as like gestures."""
    inside: dict[Names, set[str]] = defaultdict(set)
    for names in places:
        for depth, name in enumerate(names):
            inside[names[:depth]].add(name)
    for above, folders in inside.items():
        numbered = sorted(filter(_by_number, folders))
        if numbered and any(name.lstrip("0") == "7" for name in folders):
            raise BadInput(
                f"The folders in {top.joinpath(*above)} are numbered past 6, so they could be "
                f"people as well as gestures. {_ADVICE}"
            )
        if set(map(_by_number, numbered)) >= set(GESTURES):
            continue
        for name in numbered:
            # Bursts are named alike, as take1 and take2 are. Gestures in other words are not.
            within = sorted(inside.get((*above, name), ()))
            if len({re.sub(r"[\W\d_]|(?<![a-z])[a-z]$", "", each.lower()) for each in within}) > 1:
                raise BadInput(
                    f"{top.joinpath(*above, name)} could hold {word(_by_number(name) or '')}, or "
                    f"one person's gestures named {', '.join(within[:5])}. {_ADVICE}"
                )


def _numbered(top: Path, names: Names, worded: set[tuple[int, str]]) -> str | None:
    """The label that a number among these folders stands for."""
    numbered = [
        (depth, label)
        for depth, label in enumerate(map(_by_number, names))
        # A number above the gestures' own folders is a person's. Beside "rock", 1 is not rock.
        if label and (depth, label) not in worded and all(depth >= other for other, _ in worded)
    ]
    readings = list(dict.fromkeys(label for _, label in numbered))
    if readings and (whole := _by_word(top.resolve().name)) and whole not in readings:
        readings.insert(0, whole)
    place = top.joinpath(*names)
    if len(readings) > 1:
        raise BadInput(
            f"{place} could hold {_either(readings, 'or')}: either name may be the gesture's, and "
            f"the other a person's or a burst's. {_ADVICE}"
        )
    if not readings and not worded and "0" in names:
        raise BadInput(f"{place}: gestures are numbered from 1. Use {EXPECTED}.")
    return readings[0] if readings else None


def _other_gesture(names: Names, label: str) -> str | None:
    """A gesture that the innermost name to mention any says instead of `label`."""
    for name in reversed(names):
        parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
        if said := [found for found in map(_by_word, parts) if found in GESTURES]:
            return None if label in said or len(set(said)) > 2 else said[0]
    return None


def _either(labels: list[str], joint: str) -> str:
    return f" {joint} ".join(map(word, labels))


def _by_word(text: str) -> str | None:
    return shipped_label(class_name(text))


def _by_number(text: str) -> str | None:
    number = re.fullmatch(r"0*([1-6])([.,]0*)?", text.strip().strip("'\""))
    return LABELS[int(number[1]) - 1] if number else None
