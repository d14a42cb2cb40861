"""Model files: the two that ship, the one that is in use, and any that a user hands over."""

import hashlib
import io
import time
import zipfile
from collections.abc import Generator, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from gamelab import paths
from gamelab.arrays import Floats, softmax
from gamelab.errors import BadInput, StorageError
from gamelab.vision.cnn.network import AIMS, Network, shapes
from gamelab.vision.pictures import LABELS, Input, Pictures
from gamelab.vision.samples.folders import GUEST, player_folder
from gamelab.vision.samples.gestures import OwnGestures
from gamelab.vision.samples.names import MOST_OWN, as_label

FORMAT = 2
"""Format 1 has the shipped labels and no others. It is still written for a model that has those."""
MAX_MEGABYTES = 8
SHIPPED = Path(__file__).parent / "shipped"
_AT_ONCE = 16
_MOST_LABELS = len(LABELS) + MOST_OWN


class Verdict(NamedTuple):
    label: str
    confidence: float
    odds: tuple[float, ...]
    labels: tuple[str, ...] = LABELS
    """The label that each of the odds is for."""

    @classmethod
    def of(cls, odds: Floats, labels: tuple[str, ...] = LABELS) -> Self:
        return cls(labels[odds.argmax()], float(odds.max()), tuple(odds.tolist()), labels)

    def as_throw(self, moves: Mapping[str, str]) -> Self:
        """The verdict over the shipped labels. An own gesture's chance goes to the move that it
        stands for, or else to "none"."""
        throws = [LABELS.index(throw_of(label, moves)) for label in self.labels]
        return self.of(np.bincount(throws, self.odds, len(LABELS)).astype(float))

    @property
    def percents(self) -> dict[str, int]:
        """The odds as whole percentages that add up to 100. Rounded one by one, they could make
        102."""
        exact = 100 * np.array(self.odds) / sum(self.odds)
        whole = exact.astype(int)
        whole[np.argsort(whole - exact, kind="stable")[: 100 - whole.sum()]] += 1
        return dict(zip(self.labels, whole.tolist(), strict=True))


def throw_of(label: str, moves: Mapping[str, str]) -> str:
    """The shipped label that a label counts as in the game."""
    return label if label in LABELS else moves.get(label, "none")


@dataclass(frozen=True)
class Model:
    """A network, and the one input that it understands."""

    network: Network
    input: Input
    shipped: bool = False
    labels: tuple[str, ...] = LABELS
    moves: Mapping[str, str] = field(default_factory=dict)
    """The moves that the player's own gestures stand for. They are not saved with the model."""

    @property
    def throws(self) -> set[str]:
        """The moves that it can read in the game."""
        return {throw_of(label, self.moves) for label in self.labels} - {"none"}

    @property
    def fingerprint(self) -> str:
        """A digest of the weights, which tells one model from another."""
        return hashlib.sha256(b"".join(map(bytes, self.network.weights.values()))).hexdigest()

    def read_all(self, pictures: Pictures) -> Generator[float, None, Floats]:
        """The odds of each label for each picture. Yields the share done."""
        odds = np.empty((len(pictures), len(self.labels)), np.float32)
        for start in range(0, len(pictures), _AT_ONCE):
            rows = slice(start, start + _AT_ONCE)
            odds[rows] = softmax(self.network.signals(pictures[rows])[-1])
            yield start / len(pictures)
        return odds

    def classify(self, picture: Pictures) -> Verdict:
        return Verdict.of(self.network.read(picture), self.labels)


def check_model_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a user's name for a model's file, if saving there would destroy something else."""
    paths.check_output(path, inputs)
    with suppress(OSError):  # Saving will say what is wrong.
        if path.is_dir():
            raise BadInput(f"{path} is a folder. Name a file for the model, such as mine.npz.")
        if path.stat().st_size and path.suffix.lower() != ".npz" and not _is_model(path):
            raise BadInput(f"{path} is not a model, and would be lost. Name another file to write.")


def save_model(model: Model, path: Path) -> None:
    arrays = {
        "gamelab_model": np.array(1 if model.labels == LABELS else FORMAT),
        "input": np.array(model.input.value),
        "labels": np.array(model.labels),
    }
    with paths.atomic_write(path) as file:
        np.savez(file, allow_pickle=False, **arrays, **model.network.weights)


def load_model(path: Path) -> Model:
    arrays = _read_arrays(path)
    header = {name: array.tolist() for name, array in arrays.items() if array.size <= _MOST_LABELS}
    version = header.get("gamelab_model")
    if type(version) is not int:
        raise BadInput(f"{path} is not a Game Lab model.")
    if version > FORMAT:
        raise BadInput(f"{path} was saved by a newer Game Lab. Update to use it.")
    labels = header.get("labels")
    if not isinstance(labels, list) or not all(isinstance(each, str) and each for each in labels):
        labels = []
    expected = shapes(len(labels))
    if header.get("input") == Input.LANDMARKS:
        expected[AIMS] = (2, len(labels))
        arrays.setdefault(AIMS, np.zeros(expected[AIMS], np.float32))
    whole = len(set(labels)) == len(labels) > 1 and all(
        name in arrays
        and arrays[name].shape == shape
        and arrays[name].dtype == np.float32
        and (abs(arrays[name]) < 1000).all()
        for name, shape in expected.items()
    )
    if not whole or header.get("input") not in list(Input):
        raise BadInput(f"{path} is damaged: parts of the model are missing or wrong.")
    network = Network({name: arrays[name] for name in expected})
    return Model(network, Input(header["input"]), labels=tuple(labels))


def shipped_model(input: Input) -> Model:
    return Model(load_model(SHIPPED / f"{input}.npz").network, input, shipped=True)


def current_model(input: Input, player: int = GUEST) -> tuple[Model, str]:
    """The player's model for this input, or else the shipped one. The text says why their own could
    not be used, if it could not."""
    path, reason = _in_use(input, player), ""
    try:
        model = load_model(path) if path.exists() else shipped_model(input)
        if model.input is not input:
            raise BadInput(f"{path} was trained on {model.input.plural}, not {input.plural}.")
    except (BadInput, OSError) as error:
        model, reason = shipped_model(input), str(error)
    with suppress(StorageError):  # The Teach page says so, and the five throws can still be played.
        model = replace(model, moves=OwnGestures(input, player).moves())
    return model, reason and f"{reason} The shipped model is used instead."


def keep_model(model: Model, player: int = GUEST) -> Path:
    """Save a model in the data folder, under a name of its own."""
    path = _unused_name(model.input, player)
    save_model(model, path)
    return path


def use_model(model: Model, player: int = GUEST) -> None:
    """Play with this model from now on, and add its gestures to the player's. The one that it
    replaces is kept."""
    gestures = OwnGestures(model.input, player)
    model = replace(model, labels=_distinct(as_label(x, gestures.names()) for x in model.labels))
    gestures.include(model.labels)
    path = _in_use(model.input, player)
    try:
        earlier = path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise StorageError(f"Could not keep a copy of {path}: {error.strerror}.") from error
    if earlier:
        with paths.atomic_write(_unused_name(model.input, player)) as file:
            file.write(earlier)
    save_model(model, path)


def rename_gesture(input: Input, player: int, old: str, name: str) -> str:
    """Rename one of a player's gestures, in their samples and in the model that they use."""
    model, _ = current_model(input, player)
    others = [label for label in model.labels if label != old]
    if (taken := as_label(name, others)) in others:
        raise BadInput(f"The model in use already knows a gesture called {taken}.")
    new = OwnGestures(input, player).rename(old, name)
    if old in model.labels:
        labels = tuple(new if label == old else label for label in model.labels)
        save_model(replace(model, labels=labels), _in_use(input, player))
    return new


def restore_shipped(input: Input, player: int = GUEST) -> Path | None:
    """Go back to the shipped model. Returns where the user's own is kept, if there was one."""
    path = _in_use(input, player)
    try:
        return path.rename(_unused_name(input, player)) if path.exists() else None
    except OSError as error:
        raise StorageError(f"Could not move {path}: {error.strerror}.") from error


def models_folder(player: int = GUEST) -> Path:
    return player_folder(player) / "models"


def _distinct(labels: Iterable[str]) -> tuple[str, ...]:
    seen: dict[str, str] = {}
    for label in labels:
        if label.casefold() in seen:
            raise BadInput(f"Two of that model's gestures would both be called {label}.")
        seen[label.casefold()] = label
    return tuple(seen.values())


def _is_model(path: Path) -> bool:
    try:
        return "gamelab_model" in _read_arrays(path)
    except BadInput:
        return False


def _in_use(input: Input, player: int) -> Path:
    return models_folder(player) / f"{input}.npz"


def _unused_name(input: Input, player: int) -> Path:
    path = models_folder(player) / f"{input}-{time.strftime('%Y%m%d-%H%M%S')}.npz"
    while path.exists():
        path = path.with_stem(f"{path.stem}+")
    return path


def _read_arrays(path: Path) -> dict[str, np.ndarray]:
    limit = MAX_MEGABYTES * 1_000_000
    too_large = BadInput(f"{path} is larger than a model's limit of {MAX_MEGABYTES} MB.")
    try:
        if path.stat().st_size > limit:
            raise too_large
        if not path.is_file():
            raise BadInput(f"{path} is not a file.")
        with zipfile.ZipFile(path) as archive:
            if sum(part.file_size for part in archive.infolist()) > limit:
                raise too_large
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(io.BytesIO(archive.read(name)))
                for name in archive.namelist()
            }
    except BadInput:
        raise
    except Exception as error:  # zipfile and numpy each have many errors for a damaged file.
        if isinstance(error, OSError) and error.filename:
            raise BadInput(f"Could not read {path}: {error.strerror}.") from error
        raise BadInput(f"{path} is damaged, or not a Game Lab model.") from error
