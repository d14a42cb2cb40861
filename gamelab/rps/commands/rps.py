"""`gamelab rps`."""

from pathlib import Path

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.rps.commands import camera
from gamelab.rps.opponents.opponent import LEVELS, Opponent
from gamelab.rps.players.csv_games import read_games, replay
from gamelab.rps.rules import FIVE, THREE
from gamelab.words import counted

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group(commands=[camera.classify, camera.tells, camera.referee_command])
def rps() -> None:
    """Read throws and tells; score recorded games."""


@rps.command("replay")
@click.argument("file", metavar="GAMES.csv", type=_FILE)
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="adaptive",
    show_default=True,
    help="The opponent to score.",
)
@click.option("--five", is_flag=True, help="The games include lizard and Spock.")
@click.option("--seed", default=0, show_default=True, help="For the opponent's random choices.")
@terminal.json_option
def replay_command(file: Path, level: str, five: bool, seed: int, as_json: bool) -> None:
    """Score a level on recorded games.

    The score is the computer's wins minus its losses per 100 rounds, starting afresh in each
    game. The file has the columns game, round, player and opponent.
    """
    moves = FIVE if five else THREE
    games = read_games(file, moves)
    scores = []
    with terminal.progress_bar("Replaying") as show:
        for number, game in enumerate(games):
            scores += replay(game, Opponent(level, seed * len(games) + number, moves))
            show((number + 1) / len(games))
    result = {
        "rounds": len(scores),
        "score": 100 * sum(scores) / len(scores),
        "games": len(games),
        "wins": scores.count(1),
        "losses": scores.count(-1),
        "ties": scores.count(0),
    }
    if as_json:
        terminal.print_json({"level": level, **result})
        return
    counts = [f"{result[key]:,}" for key in ("games", "rounds", "wins", "losses", "ties")]
    terminal.print_table(
        ["Level", "Games", "Rounds", "Won", "Lost", "Tied", "Points per 100 rounds"],
        [[level, *counts, f"{result['score']:+.1f}"]],
    )
    click.echo("Replay overstates live play: these players were not reacting to this opponent.")


@rps.command("giveaways")
@click.argument("file", metavar="GAMES.csv", type=_FILE)
@click.option("--five", is_flag=True, help="The games include lizard and Spock.")
@terminal.json_option
def giveaways_command(file: Path, five: bool, as_json: bool) -> None:
    """Name the tells, habits and patterns that each recorded game proves."""
    from gamelab.rps.players.giveaways.study import study

    moves = FIVE if five else THREE
    for number, game in enumerate(read_games(file, moves), 1):
        found = study(game, moves)
        guess = found.best_guess.giveaway if found.best_guess else None
        if as_json:
            listed = [
                {"kind": each.kind, "text": each.text, "sign": each.sign, "move": each.move}
                for each in found.giveaways
            ]
            best = {"sign": guess.sign, "move": guess.move} if guess else None
            terminal.print_json({"giveaways": listed, "best_guess": best, "rounds": len(game)})
            continue
        lines = [each.text for each in found.giveaways] or ["Nothing is proved."]
        if guess and not guess.is_proved:
            lines.append(f"Only a guess: {guess.text}")
        click.echo("\n  ".join([f"Game {number}, {counted(len(game), 'round')}", *lines]))


@rps.command("fit-prior")
@click.argument("files", metavar="GAMES.csv...", type=_FILE, nargs=-1, required=True)
@click.option("--out", type=_FILE, required=True, help="Where to save the weights (.npz).")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
def fit_prior(files: tuple[Path, ...], out: Path, seed: int) -> None:
    """Refit what the adaptive level expects of a new player."""
    from gamelab.rps.opponents.adaptive import fitting

    if out.exists() and any(file.exists() and out.samefile(file) for file in files):
        raise BadInput(f"{out} holds the games, and would be overwritten. Choose another --out.")
    games = [game for file in files for game in read_games(file)]
    examples = []
    with terminal.progress_bar("Reading") as show:
        for game in games:
            examples.append(fitting.examples(game))
            show(len(examples) / len(games))
    with terminal.progress_bar("Fitting") as show:
        for epoch, prior in enumerate(fitting.fit(examples, seed), 1):  # noqa: B007
            show(epoch / fitting.EPOCHS)
    prior.save(out)
    click.echo(terminal.plain(f"Fitted on {sum(map(len, games)):,} rounds and saved as {out}."))
