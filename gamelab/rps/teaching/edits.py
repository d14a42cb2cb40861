"""Changes to a player's samples. Each has a name, and can be undone and done again."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from gamelab.vision.cnn.model_files import rename_gesture
from gamelab.vision.pictures import LABELS, own_labels, word
from gamelab.vision.samples.store import Moves, SampleStore, Shelf, Stored
from gamelab.words import counted

_PAST = {
    "deleting": "Deleted",
    "restoring": "Restored",
    "keeping": "Kept",
    "relabelling": "Relabelled",
    "recording": "Recorded",
    "importing": "Imported",
}


class Edit(NamedTuple):
    doing: str
    moves: Moves

    @property
    def name(self) -> str:
        """Such as "deleting 12 samples of rock"."""
        return f"{self.doing} {self._what()}"

    @property
    def report(self) -> str:
        return f"{_PAST[self.doing]} {self._what()}."

    def _what(self) -> str:
        what = describe(self.moves)
        if self.doing == "relabelling" and self.moves:
            return f"{what} as {word(next(iter(self.moves.values())).label)}"
        return what


def describe(samples: Collection[Stored]) -> str:
    """Such as "12 samples of rock", or "15 samples (12 rock, 3 paper)"."""
    counts = Counter(sample.label for sample in samples)
    if len(counts) <= 1:
        return " of ".join([counted(len(samples), "sample"), *map(word, counts)])
    labels = (label for label in (*LABELS, *own_labels(counts)) if label in counts)
    each = (f"{counts[label]:,} {word(label)}" for label in labels)
    return f"{counted(len(samples), 'sample')} ({', '.join(each)})"


def deleting(samples: Iterable[Stored]) -> Edit:
    return Edit("deleting", {each: each._replace(shelf=Shelf.DELETED) for each in samples})


def keeping(samples: Collection[Stored]) -> Edit:
    """Keep questioned samples under the labels that they have, or restore deleted ones."""
    doing = "restoring" if any(each.shelf is Shelf.DELETED for each in samples) else "keeping"
    return Edit(doing, {each: each._replace(shelf=Shelf.KEPT) for each in samples})


def relabelling(samples: Iterable[Stored], label: str) -> Edit:
    moves = {each: each._replace(shelf=Shelf.KEPT, label=label) for each in samples}
    return Edit("relabelling", {old: new for old, new in moves.items() if old != new})


def adding(doing: str, added: Iterable[Stored]) -> Edit:
    """The edit for samples just recorded or imported. Undoing it puts them among the deleted."""
    return Edit(doing, {each._replace(shelf=Shelf.DELETED): each for each in added})


class History:
    """The edits made to one store since the program started. Each method returns a message for the
    user."""

    def __init__(self, store: SampleStore) -> None:
        self.store = store
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    @property
    def last(self) -> Edit | None:
        """The edit that `undo` would take back."""
        return self.done[-1] if self.done else None

    def make(self, edit: Edit) -> str:
        made = edit._replace(moves=self.store.move(edit.moves))
        self.note(made)
        return made.report

    def note(self, made: Edit) -> None:
        if made.moves:
            self.done.append(made)
            self.undone.clear()

    def undo(self) -> str:
        if not self.done:
            return "There is nothing to undo. Earlier samples can be deleted on the Samples page."
        edit = self.done[-1]
        back = self.store.move({new: old for old, new in edit.moves.items()})
        self.undone.append(self.done.pop())
        undone = edit._replace(moves={old: new for new, old in back.items()})
        if any(old.shelf is Shelf.DELETED for old in undone.moves):
            return f"Undid {undone.name}. You can restore them from Deleted, on the Samples page."
        return f"Undid {undone.name}."

    def redo(self) -> str:
        if not self.undone:
            return "There is nothing to redo."
        edit = self.undone[-1]
        made = edit._replace(moves=self.store.move(edit.moves))
        self.done.append(self.undone.pop())
        return f"Redid {made.name}."

    def rename(self, old: str, name: str) -> str:
        """Rename an own gesture, also in the edits that can still be undone. Returns its name."""
        new = rename_gesture(self.store.input, self.store.player, old, name)

        def renamed(sample: Stored) -> Stored:
            return sample._replace(label=new) if sample.label.casefold() in spellings else sample

        spellings = {old.casefold(), new.casefold()}
        for edits in (self.done, self.undone):
            edits[:] = [
                edit._replace(moves={renamed(a): renamed(b) for a, b in edit.moves.items()})
                for edit in edits
            ]
        return new

    def remove(self, gesture: str) -> str:
        """Remove an own gesture, and delete its samples. Restoring any brings it back."""
        shelves = map(self.store.listing, (Shelf.KEPT, Shelf.QUESTIONED))
        samples = [each for shelf in shelves for each in shelf if each.label == gesture]
        self.make(deleting(samples))
        self.store.gestures.remove(gesture)
        deleted = f", and deleted its {counted(len(samples), 'sample')}" if samples else ""
        return f"Removed {gesture}{deleted}."

    def erase(self, deleted: Sequence[Stored]) -> str:
        """Remove deleted samples for good, and drop the edits that would bring them back."""
        self.store.erase(deleted)
        gone = {sample.key for sample in deleted}
        for edits in (self.done, self.undone):
            edits[:] = [edit for edit in edits if any(each.key not in gone for each in edit.moves)]
        return f"Removed {describe(deleted)} for good."
