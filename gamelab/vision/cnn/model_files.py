"""Model files: the two that ship, the one that is in use, and any that a user hands over."""

import io
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamelab import paths
from gamelab.errors import BadInput, StorageError
from gamelab.vision.cnn.network import SHAPES, Network
from gamelab.vision.pictures import LABELS, Input, Pictures
from gamelab.vision.samples.folders import GUEST, player_folder

FORMAT = 1
MAX_MEGABYTES = 8
SHIPPED = Path(__file__).parent / "shipped"


class Verdict(NamedTuple):
    label: str
    confidence: float
    odds: tuple[float, ...]
    """For each of `LABELS`."""

    @property
    def percents(self) -> dict[str, int]:
        """The odds as they are shown. Rounded one by one, they could add up to 102."""
        exact = 100 * np.array(self.odds) / sum(self.odds)
        whole = exact.astype(int)
        whole[np.argsort(whole - exact, kind="stable")[: 100 - whole.sum()]] += 1
        return dict(zip(LABELS, whole.tolist(), strict=True))


@dataclass(frozen=True)
class Model:
    """A network, and the one input that it understands."""

    network: Network
    input: Input
    shipped: bool = False

    def classify(self, picture: Pictures) -> Verdict:
        odds = self.network.read(picture)
        return Verdict(LABELS[odds.argmax()], float(odds.max()), tuple(odds.tolist()))


def save_model(model: Model, path: Path) -> None:
    arrays = {
        "gamelab_model": np.array(FORMAT),
        "input": np.array(model.input.value),
        "labels": np.array(LABELS),
    }
    with paths.atomic_write(path) as file:
        np.savez(file, allow_pickle=False, **arrays, **model.network.weights)


def load_model(path: Path) -> Model:
    arrays = _read_arrays(path)
    header = {name: array.tolist() for name, array in arrays.items() if array.size <= len(LABELS)}
    version = header.get("gamelab_model")
    if type(version) is not int:
        raise BadInput(f"{path} is not a Game Lab model.")
    if version > FORMAT:
        raise BadInput(f"{path} was saved by a newer Game Lab. Update to use it.")
    whole = all(
        name in arrays
        and arrays[name].shape == shape
        and arrays[name].dtype == np.float32
        and (abs(arrays[name]) < 1000).all()
        for name, shape in SHAPES.items()
    )
    if not whole or header.get("input") not in list(Input) or header.get("labels") != list(LABELS):
        raise BadInput(f"{path} is damaged: parts of the model are missing or wrong.")
    return Model(Network(arrays), Input(header["input"]))


def shipped_model(input: Input) -> Model:
    return Model(load_model(SHIPPED / f"{input}.npz").network, input, shipped=True)


def current_model(input: Input, player: int = GUEST) -> tuple[Model, str]:
    """The player's model for this input, or else the shipped one; and any reason for a refusal."""
    path = _in_use(input, player)
    try:
        if not path.exists():
            return shipped_model(input), ""
        model = load_model(path)
        if model.input is input:
            return model, ""
        reason = f"{path} was trained on {model.input.plural}, not {input.plural}."
    except (BadInput, OSError) as error:
        reason = str(error)
    return shipped_model(input), f"{reason} The shipped model is used instead."


def keep_model(model: Model, player: int = GUEST) -> Path:
    """Save a model in the data folder, under a name of its own."""
    path = _unused_name(model.input, player)
    save_model(model, path)
    return path


def use_model(model: Model, player: int = GUEST) -> None:
    """Play with this model from now on. The one that it replaces is kept."""
    path = _in_use(model.input, player)
    try:
        earlier = path.read_bytes() if path.exists() else b""
    except OSError as error:
        raise StorageError(f"Could not keep a copy of {path}: {error.strerror}.") from error
    if earlier:
        with paths.atomic_write(_unused_name(model.input, player)) as file:
            file.write(earlier)
    save_model(model, path)


def restore_shipped(input: Input, player: int = GUEST) -> Path | None:
    """Go back to the shipped model. Returns where the user's own is kept, if there was one."""
    path = _in_use(input, player)
    try:
        return path.rename(_unused_name(input, player)) if path.exists() else None
    except OSError as error:
        raise StorageError(f"Could not move {path}: {error.strerror}.") from error


def models_folder(player: int = GUEST) -> Path:
    return player_folder(player) / "models"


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
