"""Labels for a set whose folders or rows may have any names. A doubtful name is asked about."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gamelab.errors import BadInput
from gamelab.vision.pictures import word
from gamelab.vision.samples.labels import (
    EXPECTED,
    NO_GESTURE,
    Labelled,
    class_name,
    label_folders,
    parse_label,
)
from gamelab.vision.samples.names import as_label, check_name, shipped_label
from gamelab.words import joined

_OTHER_WORDS = {
    "rock": "rock rocks stone fist stein pierre piedra pedra sasso steen камень 石头 グー",
    "paper": "paper papers palm papier feuille papel carta бумага 布 パー",
    "scissors": "scissors scissor scisors sissors peace schere ciseaux tijera tijeras tesoura "
    "forbice forbici schaar ножницы 剪刀 チョキ",
    "lizard": "lizard lizards echse lézard lagarto ящерица",
    "spock": "spock spok vulcan спок",
    "none": "none nothing background empty idle neutral other",
}
_MEANINGS = {other: label for label, words in _OTHER_WORDS.items() for other in words.split()}
_TAKES = {"take", "burst"}
_SPLITS = {"train", "training", "test", "testing", "val", "valid", "validation"}


class Doubt(NamedTuple):
    """A name that could be a shipped gesture's, or a new gesture's, or no gesture's at all."""

    name: str
    samples: int
    could_be: str | None
    """The shipped label that it resembles, if any."""
    usual: str | None = None
    """The label that it takes where nobody can be asked."""
    holds: Sequence[str] = ()
    """The folders inside it, if they could be the gestures instead."""

    def __str__(self) -> str:
        name = f"“{as_label(self.name) if not self.name.isprintable() else self.name}”"
        if self.holds:
            return f"{name} could be a gesture, or a person who shows {joined(self.holds[:4])}"
        if self.could_be:
            return f"{name} could be {word(self.could_be)}, or a new gesture"
        return f"{name} is not a gesture yet, and could be a new one"


class UnclearNames(BadInput):
    """Nothing was read. Read again, with an answer for each doubt."""

    def __init__(self, doubts: list[Doubt]) -> None:
        super().__init__(" ".join(f"{doubt}." for doubt in doubts))
        self.doubts = doubts


class Naming:
    """Gives the shipped labels only. Its subclasses allow other names."""

    need = f"a sub-folder of pictures for each gesture, named {EXPECTED}"

    def of_pictures(self, top: Path, pictures: list[Path]) -> Labelled:
        return label_folders(top, pictures)

    def check_row(self, name: str) -> None:
        """Refuse the label of a CSV row, if it can be told at once that it is none."""
        if parse_label(name) is None:
            raise BadInput(f"“{name[:40]}” is not a gesture. Use {EXPECTED}.")

    def of_rows(self, counts: Mapping[str, int]) -> dict[str, str | None]:
        """The label for each name in a CSV's label column, or None to leave its rows out."""
        return {name: parse_label(name) for name in counts}


class AsNamed(Naming):
    """The gestures are the sub-folders, and their labels are those names, letter for letter."""

    need = "a sub-folder of pictures for each gesture"

    def of_pictures(self, top: Path, pictures: list[Path]) -> Labelled:
        names = _class_names(top, pictures, _first_fork(top, pictures))
        strays = {each: f"{each.parent} {NO_GESTURE}" for each in pictures if each not in names}
        return Labelled(names, strays)

    def check_row(self, name: str) -> None:
        if not name:
            raise BadInput("the first cell, which should name the gesture, is empty.")
        check_name(as_label(name))

    def of_rows(self, counts: Mapping[str, int]) -> dict[str, str | None]:
        return {name: name for name in counts}


@dataclass(frozen=True)
class AnyNames(AsNamed):
    """A name is a shipped gesture's, one of the player's own, or a new one's."""

    own: Sequence[str] = ()
    answers: Mapping[str, str | None] = field(default_factory=dict)
    """The label for each name that was in doubt, or None to leave it out."""
    asks: bool = True
    """If not, whatever is not a shipped gesture's own name is a new gesture."""

    def of_pictures(self, top: Path, pictures: list[Path]) -> Labelled:
        depth = _first_fork(top, pictures)
        is_flat = all(len(each.relative_to(top).parts) <= depth + 2 for each in pictures)
        try:
            ours, left_out = label_folders(top, pictures)
        except BadInput:
            if self.asks and not is_flat:
                raise
            ours, left_out = {}, {each: f"{each.parent} {NO_GESTURE}" for each in pictures}
        if ours and not is_flat:
            depth = _depth_of_labels(top, ours)
        names = _class_names(top, pictures, depth)
        if self.asks and not is_flat:
            names = _not_yet_named(top, names, left_out)
        is_loose = all(each.parent == top for each in pictures)
        if is_loose:
            names = dict.fromkeys(pictures, class_name(top.resolve().name))
        usual = {name: ours[each] for each, name in names.items() if each in ours and is_flat}
        is_class = not is_loose or bool(re.search(r"-samples\b", top.resolve().name))
        holds = () if ours else _shared_folders(top, pictures, depth + 1)
        chosen = self._choose(Counter(names.values()), usual, is_class and not holds, holds)
        for each, name in names.items():
            ours.pop(each, None)
            left_out.pop(each, None)
            if label := chosen[name]:
                ours[each] = label
            else:
                left_out[each] = str(Doubt(name, 0, _resembled(name)))
        return Labelled({each: ours[each] for each in pictures if each in ours}, left_out)

    def of_rows(self, counts: Mapping[str, int]) -> dict[str, str | None]:
        usual = {name: label for name in counts if (label := parse_label(name))}
        return self._choose(counts, usual, is_class=False)

    def _choose(
        self,
        counts: Mapping[str, int],
        usual: Mapping[str, str],
        is_class: bool,
        holds: Sequence[str] = (),
    ) -> dict[str, str | None]:
        """Label each name. Without `is_class`, a strange one may be a slip, and is asked about."""
        chosen: dict[str, str | None] = {}
        known, doubts = list(self.own), []
        answers = {as_label(name).casefold(): answer for name, answer in self.answers.items()}
        for name, count in counts.items():
            label, could_be = as_label(name, known), _resembled(name)
            is_plain = shipped_label(name) or label in self.own or (is_class and not could_be)
            if label.casefold() in answers:
                answer = answers[label.casefold()]
                chosen[name] = check_name(as_label(answer, known)) if answer else None
            elif is_plain or not self.asks:
                chosen[name] = check_name(label)
            else:
                doubts.append(Doubt(name, count, could_be, usual.get(name), holds))
            known.append(chosen.get(name) or "")
        if doubts:
            raise UnclearNames(doubts)
        return chosen


def _resembled(name: str) -> str | None:
    """The shipped label that a name stands for as a number, or mentions in some language."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", as_label(name)).lower())
    return parse_label(name) or next(filter(None, map(_MEANINGS.get, words)), None)


def _class_names(top: Path, pictures: list[Path], depth: int) -> dict[Path, str]:
    """The name of each picture's folder at this depth, if it lies that deep."""
    places = ((each, each.parent.relative_to(top).parts) for each in pictures)
    return {each: class_name(names[depth]) for each, names in places if len(names) > depth}


def _first_fork(top: Path, pictures: list[Path]) -> int:
    """The depth of the gestures' folders: below any one folder around them all, and any train and
    test."""
    places = {each.parent.relative_to(top).parts for each in pictures} - {()}
    depth = 0
    while places and all(len(names) > depth + 1 for names in places):
        here = {names[depth].lower() for names in places}
        stems = {_stem(names[depth + 1]) for names in places}
        is_numbered = any(map(parse_label, here))
        holds_takes = stems <= _TAKES or (is_numbered and len(stems) == 1)
        if holds_takes or any(map(shipped_label, here)) or not (len(here) == 1 or here <= _SPLITS):
            break
        depth += 1
    return depth


def _not_yet_named(
    top: Path, names: Mapping[Path, str], left_out: Mapping[Path, str]
) -> dict[Path, str]:
    """The pictures whose folders give no shipped label. "Ana/1" is rock, but beside a folder called
    "rock", "wave/1" is the first burst of a wave."""
    has_words = any(map(shipped_label, names.values()))

    def is_open(picture: Path) -> bool:
        if picture in left_out:
            return left_out[picture].endswith(NO_GESTURE)
        is_worded = any(map(shipped_label, picture.parent.relative_to(top).parts))
        return has_words and not is_worded and not parse_label(names[picture])

    return {picture: name for picture, name in names.items() if is_open(picture)}


def _shared_folders(top: Path, pictures: list[Path], depth: int) -> list[str]:
    """The names, other than those of takes, that several folders have inside them at this depth."""
    places = {each.parent.relative_to(top).parts[: depth + 1] for each in pictures}
    counts = Counter(names[depth] for names in places if len(names) > depth)
    shared = sorted(name for name, count in counts.items() if count > 1)
    return shared if len(set(map(_stem, shared)) - _TAKES) > 1 else []


def _stem(name: str) -> str:
    return re.sub(r"[\W\d_]", "", name).lower()


def _depth_of_labels(top: Path, labels: Mapping[Path, str]) -> int:
    """How deep the folders lie that gave these labels."""
    folders = {each.parent: label for each, label in labels.items()}
    named = [
        (shipped_label(class_name(name)) is None, depth)
        for folder, label in folders.items()
        for depth, name in enumerate(folder.relative_to(top).parts)
        if parse_label(class_name(name)) == label
    ]
    return min(named, default=(False, 0))[1]
