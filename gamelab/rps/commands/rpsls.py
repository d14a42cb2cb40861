"""`gamelab rpsls`: read gestures with the CNN, train it, and move samples in and out."""

from __future__ import annotations

import sys
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, SupportsFloat, TypeVar

import click

from gamelab import terminal
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.rps.teaching.doubts import Question
    from gamelab.rps.teaching.trial import Trial
    from gamelab.vision.pictures import Input
    from gamelab.vision.samples.dataset import Samples
    from gamelab.vision.samples.files import Loading
    from gamelab.vision.samples.naming import Doubt, Naming

Answer = TypeVar("Answer")

MOST_EPOCHS = 1000
_ANSWERS = ("keep", "relabel", "delete", "later")
_PATH = click.Path(path_type=Path)
_input_option = click.option(
    "--input",
    type=click.Choice(["landmarks", "mask"], case_sensitive=False),
    help="Landmark drawings or skin masks. By default whichever the files hold, else landmarks.",
)


def _find_player(context: click.Context, option: click.Parameter, name: str | None) -> int:
    from gamelab import players
    from gamelab.storage import Database

    if name is None:
        return players.GUEST.id
    with closing(Database.open_or_memory(players.NAME, players.SCHEMA)) as database:
        known = players.PlayerList(database)
        if player := known.with_name(name):
            return player.id
        names = ", ".join(player.name for player in known.everyone())
    raise BadInput(f"There is no player called {name}. The players are: {names}.")


_player_option = click.option(
    "--player",
    metavar="NAME",
    callback=_find_player,
    help="Whose samples and model. By default the guest's.",
)


@click.group()
def rpsls() -> None:
    """Read rock, paper, scissors, lizard and Spock with the CNN, and teach it your hand."""


@rpsls.command()
@click.argument("images", metavar="IMAGE_OR_FOLDER...", nargs=-1, required=True, type=_PATH)
@click.option("--model", "file", type=_PATH, metavar="FILE", help="By default, the one in use.")
@_player_option
@terminal.json_option
def classify(images: tuple[Path, ...], file: Path | None, player: int, as_json: bool) -> None:
    """Name the gesture in each photo, skin mask or landmark drawing."""
    from functools import cache

    from gamelab.vision.cnn.model_files import Model, current_model, load_model
    from gamelab.vision.commands import each_image
    from gamelab.vision.pictures import SIDE, Input
    from gamelab.vision.samples.stills import Photos, ready_made

    @cache
    def model_for(input: Input) -> Model:
        model, refusal = (load_model(file), "") if file else current_model(input, player)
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
            if ready and ready.inverted:
                terminal.warn(f"{path} is a black mask on white, so it was inverted.")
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
@click.option("--own", is_flag=True, help="The gestures are the sub-folders, whatever their names.")
@click.option("--fine-tune", is_flag=True, help="Start from the shipped model, and keep its skill.")
@click.option(
    "--augmentation",
    type=click.Choice(["none", "usual", "strong"]),
    default="usual",
    help="How far a sample is turned, zoomed and moved each time that it is shown.",
)
@_input_option
@_player_option
@terminal.json_option
def train(
    dataset: Path | None,
    out: Path | None,
    epochs: int | None,
    seed: int,
    own: bool,
    fine_tune: bool,
    augmentation: str,
    input: str | None,
    player: int,
    as_json: bool,
) -> None:
    """Train on DATASET (a folder for each gesture, a zip or a CSV), or else on your own samples.

    With --own the model knows only those gestures, and with --fine-tune as well it adds them to the
    five throws. Ends by saying whether the new model is better than the one in use.
    """
    from gamelab.rps.teaching.trial import Recipe, train_and_compare
    from gamelab.vision.cnn import model_files as models
    from gamelab.vision.cnn.ways import Way
    from gamelab.vision.samples.naming import AnyNames, AsNamed, Naming

    if out:
        models.check_model_output(out, [dataset] if dataset else [])
    way = Way.TUNE if fine_tune else Way.OWN if own else Way.NEW
    naming = Naming() if not own else AnyNames(asks=False) if fine_tune else AsNamed()
    try:
        samples = _read(dataset, input, player, naming, own)
        if problem := way.shortfall(samples.counts()):
            raise BadInput(problem)
    except BadInput as error:
        if own or not (dataset and dataset.is_dir()):
            raise
        raise BadInput(f"{error} For other gestures than the five throws, add --own.") from error
    current, refusal = models.current_model(samples.input, player)
    _warn(refusal)
    recipe = Recipe(way, epochs, augmentation, seed)
    trial = _follow("Training", train_and_compare(samples, current, recipe))
    result = trial.result
    if out:
        replaces = out.exists()
        models.save_model(result.model, out)
        _warn(f"Replaced the earlier {out}." if replaces else "")
    saved = out or models.keep_model(result.model, player)
    if as_json:
        figures = {
            "train_accuracy": result.training.accuracy,
            "validation_accuracy": result.validation.accuracy,
            "confusion": result.validation.confusion.tolist(),
            "labels": result.model.labels,
            "input": samples.input,
            "model": str(saved),
        }
        terminal.print_json(figures | trial.comparison.as_json())
    else:
        _print_trial(trial, saved)


@rpsls.command()
@click.argument("file", type=_PATH)
@_player_option
def use(file: Path, player: int) -> None:
    """Play and classify with the model in FILE from now on."""
    from gamelab.vision.cnn.model_files import load_model, use_model

    model = load_model(file)
    use_model(model, player)
    click.echo(terminal.plain(f"{file} now reads {model.input.plural}."))


@rpsls.command()
@_player_option
def restore(player: int) -> None:
    """Go back to the shipped models. Yours are kept."""
    from gamelab.vision.cnn.model_files import restore_shipped
    from gamelab.vision.pictures import Input

    for kept in filter(None, (restore_shipped(input, player) for input in Input)):
        click.echo(terminal.plain(f"Your model is kept as {kept}"))
    click.echo("The shipped models are in use.")


@rpsls.command("import")
@click.argument("dataset", type=_PATH)
@click.option(
    "--questioned",
    "answer",
    type=click.Choice(_ANSWERS),
    help="What to do with samples that the network is sure are another gesture. By default it "
    "asks; where nobody can answer, it names them and keeps them.",
)
@click.option(
    "--name",
    "names",
    nargs=2,
    multiple=True,
    metavar="FOUND GESTURE",
    help="Import the folder or class FOUND as GESTURE: one of the five, or one of your own.",
)
@click.option("--own", is_flag=True, help="Take every doubtful name for a new gesture.")
@_input_option
@_player_option
def import_samples(
    dataset: Path,
    answer: str | None,
    names: tuple[tuple[str, str], ...],
    own: bool,
    input: str | None,
    player: int,
) -> None:
    """Add DATASET to your own samples: a folder for each gesture, a Teachable Machine project or
    class, or a CSV."""
    from gamelab.rps.teaching import edits, importing
    from gamelab.vision.pictures import Input
    from gamelab.vision.samples.naming import UnclearNames

    def import_with(answers: Mapping[str, str | None]) -> importing.Imported:
        kind = Input(input) if input else None
        return _follow(
            "Importing", importing.import_samples(dataset, player, kind, answers, not own)
        )

    try:
        imported = import_with(dict(names))
    except UnclearNames as unclear:
        imported = import_with(dict(names) | _settle(unclear.doubts))
    _name_skipped(imported.skipped)
    click.echo(terminal.plain(imported.report))
    history = edits.History(imported.store)
    for question in imported.questions:
        terminal.warn(str(question))
        match answer or _ask(question):
            case "keep":
                terminal.warn(history.make(edits.keeping(question.samples)))
            case "relabel":
                terminal.warn(history.make(edits.relabelling(question.samples, question.read_as)))
            case "delete":
                terminal.warn(history.make(edits.deleting(question.samples)))
            case _:
                terminal.warn("They are not trained on until you answer in the RPSLS tab.")


@rpsls.command("export")
@click.argument("destination", metavar="FOLDER_OR_FILE", type=_PATH)
@_input_option
@_player_option
def export_samples(destination: Path, input: str | None, player: int) -> None:
    """Copy your own samples to a new folder, a Teachable Machine project (.tm, .zip) or a .csv."""
    from gamelab.vision.samples.files import write_samples

    samples, replaces = _read(None, input, player), destination.is_file()
    _follow("Saving", write_samples(samples, destination))
    _warn(f"Replaced the earlier {destination}." if replaces else "")
    click.echo(terminal.plain(f"Saved {len(samples):,} {samples.input.plural} to {destination}"))


@rpsls.command()
@click.argument("name", required=False)
@click.option(
    "--plays",
    type=click.Choice(["rock", "paper", "scissors", "lizard", "spock", "none"], False),
    help="The move that it stands for in the game.",
)
@click.option("--rename", metavar="NEW", help="Give it another name.")
@click.option("--remove", is_flag=True, help="Remove it. Its samples can be restored in the tab.")
@_input_option
@_player_option
def gestures(
    name: str | None,
    plays: str | None,
    rename: str | None,
    remove: bool,
    input: str | None,
    player: int,
) -> None:
    """List your own gestures, after changing the one called NAME."""
    from gamelab.rps.teaching.edits import History
    from gamelab.vision.pictures import Input, word
    from gamelab.vision.samples.names import as_label
    from gamelab.vision.samples.store import SampleStore

    if (name is None) == bool(plays or rename or remove):
        raise click.UsageError("NAME goes with --plays, --rename or --remove.")
    history = History(store := SampleStore(Input(input or Input.LANDMARKS), player))
    label = as_label(name or "", store.gestures.names())
    if plays:
        store.gestures.stand_for(label, "" if plays == "none" else plays)
    if rename:
        label = history.rename(label, rename)
    if remove:
        terminal.warn(history.remove(label))
    counts = store.counts()
    rows = [
        (each.name, word(each.move) or "no move", f"{counts.get(each.name, 0):,}")
        for each in store.gestures.listed()
    ]
    if rows:
        terminal.print_table(("Gesture", "Plays", "Samples"), rows, left=2)
    else:
        click.echo("You have no gestures of your own. Add some in the RPSLS tab, or import them.")


def _can_ask() -> bool:
    return sys.stdin.isatty() and sys.stderr.isatty()


def _settle(doubts: Sequence[Doubt]) -> dict[str, str | None]:
    """Ask about doubtful names. Where nobody can answer, numbers keep their usual meaning and
    anything else is refused."""
    if not _can_ask():
        if open_ones := [doubt for doubt in doubts if not doubt.usual]:
            first = open_ones[0]
            raise BadInput(
                f"{'. '.join(map(str, open_ones[:5]))}. Nothing was added. Say which, as in --name "
                f'"{first.name}" "{first.could_be or first.name}", or add --own if all are new.'
            )
        return {doubt.name: doubt.usual for doubt in doubts}
    answers: dict[str, str | None] = {}
    for doubt in doubts:
        labels = {doubt.could_be: doubt.could_be} if doubt.could_be else {}
        choices: dict[str, str | None] = {**labels, "new": doubt.name, "skip": None}
        prompt = terminal.plain(f"{doubt}. Import it as")
        answer = click.prompt(prompt, doubt.usual, type=click.Choice(list(choices)), err=True)
        answers[doubt.name] = choices[answer]
    return answers


def _ask(question: Question) -> str:
    if not _can_ask():
        return "keep"
    prompt = f"Keep as {question.label}, relabel as {question.read_as}, delete, or answer later?"
    return str(click.prompt(terminal.plain(prompt), "later", type=click.Choice(_ANSWERS), err=True))


def _read(
    dataset: Path | None,
    input: str | None,
    player: int,
    naming: Naming | None = None,
    own: bool = False,
) -> Samples:
    """The samples in a dataset, or the player's own."""
    from gamelab.vision.pictures import Input
    from gamelab.vision.samples.files import read_samples

    kind = Input(input) if input else None
    kinds = [kind] if kind else list(Input)
    loading = read_samples(dataset, kind, naming, glances=own) if dataset else _own(kinds, player)
    loaded = _follow("Reading samples", loading)
    _name_skipped(loaded.skipped)
    _warn(loaded.note)
    counts = loaded.samples.counts()
    if own and (empty := [name for name in loaded.offered if not counts[name]]):
        raise BadInput(
            f"No picture of {empty[0]} could be used. Replace them, or take that folder out."
        )
    return loaded.samples


def _own(inputs: list[Input], player: int) -> Loading:
    from gamelab.vision.samples.store import SampleStore, Shelf
    from gamelab.words import counted

    for store in (SampleStore(input, player) for input in inputs):
        if waiting := len(store.listing(Shelf.QUESTIONED)):
            terminal.warn(f"Left out {counted(waiting, 'questioned sample')}: see the RPSLS tab.")
        if store.listing():
            return store.load()
    raise BadInput(
        "You have no samples yet. Capture some in the RPSLS tab, or use “gamelab rpsls import”."
    )


def _name_skipped(reasons: Sequence[str]) -> None:
    for reason in reasons:
        terminal.warn(f"Skipped: {reason}")


def _warn(message: str) -> None:
    if message:
        terminal.warn(message)


def _follow(title: str, work: Generator[SupportsFloat, None, Answer]) -> Answer:
    from gamelab.work import finish

    with terminal.progress_bar(title) as show:
        return finish(work, lambda progress: show(float(progress)))


def _print_trial(trial: Trial, saved: Path) -> None:
    from gamelab.rps.teaching.comparison import Change
    from gamelab.vision.pictures import word

    result, comparison = trial.result, trial.comparison
    for name, score in (("Training", result.training), ("Validation", result.validation)):
        click.echo(f"{name:<10} {score.accuracy:6.1%} of {score.confusion.sum():,} samples")
    click.echo()
    words = [word(label) for label in result.model.labels]
    rows = zip(words, result.validation.confusion, strict=True)
    terminal.print_table(["Shown \\ read as", *words], ([w, *map(str, row)] for w, row in rows))
    for title, tallies in comparison.tests.items():
        click.echo()
        terminal.print_table(
            [title, "Current reads (95% interval)", "New reads (95% interval)", "New is"],
            (
                [word(label) or "all", *comparison.in_words(label, each)]
                for label, each in tallies.items()
            ),
        )
    anyway = "" if comparison.verdict is Change.BETTER else " all the same"
    click.echo(terminal.plain(f"\n{comparison.headline}. {comparison.reason}"))
    click.echo(
        terminal.plain(f"\nSaved as {saved}\nTo play with it{anyway}: gamelab rpsls use FILE")
    )
