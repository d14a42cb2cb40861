"""`gamelab rpsls`: read five gestures with the CNN, train it, and move samples in and out."""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from gamelab import terminal
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.vision.cnn.training import Result
    from gamelab.vision.pictures import Input
    from gamelab.vision.samples.dataset import Samples
    from gamelab.vision.samples.files import Loading

Answer = TypeVar("Answer")

MOST_EPOCHS = 1000
_MOST_SKIPS_SHOWN = 50
_PATH = click.Path(path_type=Path)
_input_option = click.option(
    "--input",
    type=click.Choice(["landmarks", "mask"], case_sensitive=False),
    help="Landmark drawings or skin masks. By default whichever the files hold, else landmarks.",
)


@click.group()
def rpsls() -> None:
    """Read rock, paper, scissors, lizard and Spock with the CNN, and teach it your hand."""


@rpsls.command()
@click.argument("images", metavar="IMAGE_OR_FOLDER...", nargs=-1, required=True, type=_PATH)
@click.option("--model", "file", type=_PATH, metavar="FILE", help="By default, the one in use.")
@terminal.json_option
def classify(images: tuple[Path, ...], file: Path | None, as_json: bool) -> None:
    """Name the gesture in each photo, skin mask or landmark drawing."""
    from functools import cache

    from gamelab.vision.cnn.model_files import Model, current_model, load_model
    from gamelab.vision.commands import each_image
    from gamelab.vision.pictures import SIDE, Input
    from gamelab.vision.samples.stills import Photos, ready_made

    @cache
    def model_for(input: Input) -> Model:
        model, refusal = (load_model(file), "") if file else current_model(input)
        if refusal:
            terminal.warn(refusal)
        return model

    with Photos() as photos:
        for path, image in each_image(images):
            # At any other size, something black and white may well be a photo.
            fits = image.shape[:2] == (SIDE, SIDE) or model_for(Input.LANDMARKS).input is Input.MASK
            ready = ready_made(image) if fits else None
            model = model_for(ready.input if ready else Input.LANDMARKS)
            if ready and ready.input is not model.input:
                raise BadInput(
                    f"{file} reads {model.input.plural}, but {path} is one of the "
                    f"{ready.input.plural}. Name another model, or leave out --model."
                )
            picture = ready.picture if ready else photos.picture(image, model.input)
            gesture, confidence = ("none", 0.0) if picture is None else model.classify(picture)[:2]
            if as_json:
                line = {"path": str(path), "gesture": gesture, "confidence": confidence}
                terminal.print_json(line | {"hand_found": picture is not None})
            else:
                sureness = "no hand" if picture is None else f"{confidence:.0%}"
                click.echo(terminal.plain(f"{gesture:<8} {sureness:>7}  {path}"))


@rpsls.command()
@click.argument("dataset", required=False, type=_PATH)
@click.option(
    "--out", type=_PATH, metavar="FILE", help="By default, a new file in your data folder."
)
@click.option(
    "--epochs",
    type=click.IntRange(1, MOST_EPOCHS),
    help="Passes over the samples. By default, enough for their number.",
)
@click.option("--seed", type=click.IntRange(0), default=0, help="The same seed, the same model.")
@click.option("--fine-tune", is_flag=True, help="Start from the shipped model, and keep its skill.")
@_input_option
@terminal.json_option
def train(
    dataset: Path | None,
    out: Path | None,
    epochs: int | None,
    seed: int,
    fine_tune: bool,
    input: str | None,
    as_json: bool,
) -> None:
    """Train on DATASET (a folder for each gesture, or a CSV), or else on your own samples."""
    from gamelab.vision.cnn import training
    from gamelab.vision.cnn.model_files import keep_model, save_model
    from gamelab.vision.pictures import LABELS

    if out and out.is_dir():
        raise BadInput(f"{out} is a folder. Name a file for the model, such as mine.npz.")
    samples = _read(dataset, input)
    with terminal.progress_bar("Training") as show:
        for progress in training.train(samples, fine_tune, epochs, seed):
            show(progress.step / progress.steps)
    result = progress.result
    assert result is not None
    if out:
        save_model(result.model, out)
    saved = out or keep_model(result.model)
    if as_json:
        terminal.print_json(
            {
                "train_accuracy": result.training.accuracy,
                "validation_accuracy": result.validation.accuracy,
                "confusion": result.validation.confusion.tolist(),
                "labels": LABELS,
                "input": samples.input,
                "model": str(saved),
            }
        )
    else:
        _print_result(result, saved)


@rpsls.command()
@click.argument("file", type=_PATH)
def use(file: Path) -> None:
    """Play and classify with the model in FILE from now on."""
    from gamelab.vision.cnn.model_files import load_model, use_model

    model = load_model(file)
    use_model(model)
    click.echo(terminal.plain(f"{file} now reads {model.input.plural}."))


@rpsls.command()
def restore() -> None:
    """Go back to the shipped models. Yours are kept."""
    from gamelab.vision.cnn.model_files import restore_shipped
    from gamelab.vision.pictures import Input

    for kept in filter(None, map(restore_shipped, Input)):
        click.echo(terminal.plain(f"Your model is kept as {kept}"))
    click.echo("The shipped models are in use.")


@rpsls.command("import")
@click.argument("dataset", type=_PATH)
@_input_option
def import_samples(dataset: Path, input: str | None) -> None:
    """Add DATASET (a folder for each gesture, or a CSV) to your own samples."""
    from gamelab.vision.samples.store import SampleStore, describe_import

    samples = _read(dataset, input)
    added = _follow("Saving", SampleStore(samples.input).add(samples))
    click.echo(describe_import(samples, added))


@rpsls.command("export")
@click.argument("destination", metavar="FOLDER_OR_CSV", type=_PATH)
@_input_option
def export_samples(destination: Path, input: str | None) -> None:
    """Copy your own samples to a new folder, or to a file that ends in .csv."""
    from gamelab.vision.samples.files import write_samples

    samples = _read(None, input)
    _follow("Saving", write_samples(samples, destination))
    click.echo(terminal.plain(f"Saved {len(samples):,} {samples.input.plural} to {destination}"))


def _read(dataset: Path | None, input: str | None) -> Samples:
    """The samples in a dataset, or the user's own."""
    from gamelab.vision.pictures import Input
    from gamelab.vision.samples.files import read_samples

    kind = Input(input) if input else None
    loading = read_samples(dataset, kind) if dataset else _own([kind] if kind else list(Input))
    samples, skipped = _follow("Reading samples", loading)
    for reason in skipped[:_MOST_SKIPS_SHOWN]:
        terminal.warn(f"Skipped: {reason}")
    if len(skipped) > _MOST_SKIPS_SHOWN:
        terminal.warn(f"Skipped {len(skipped) - _MOST_SKIPS_SHOWN:,} more.")
    return samples


def _own(inputs: list[Input]) -> Loading:
    from gamelab.vision.samples.store import SampleStore

    for store in map(SampleStore, inputs):
        if any(store.counts().values()):
            return store.load()
    raise BadInput(
        "You have no samples yet. Capture some in the RPSLS tab, or use “gamelab rpsls import”."
    )


def _follow(title: str, work: Generator[float, None, Answer]) -> Answer:
    from gamelab.vision.samples.files import finish

    with terminal.progress_bar(title) as show:
        return finish(work, show)


def _print_result(result: Result, saved: Path) -> None:
    from gamelab.vision.pictures import LABELS, word

    for name, score in (("Training", result.training), ("Validation", result.validation)):
        click.echo(f"{name:<10} {score.accuracy:6.1%} of {score.confusion.sum():,} samples")
    click.echo()
    words = [word(label) for label in LABELS]
    rows = zip(words, result.validation.confusion, strict=True)
    terminal.print_table(["Shown \\ read as", *words], ([w, *map(str, row)] for w, row in rows))
    click.echo(terminal.plain(f"\nSaved as {saved}\nTo play with it: gamelab rpsls use FILE"))
