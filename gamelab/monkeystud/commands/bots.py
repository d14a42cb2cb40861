"""`bots` and `new-bot`: the built-in bots, and a folder to start from."""

from pathlib import Path

import click

from gamelab import terminal
from gamelab.monkeystud.bots import BUILT_IN
from gamelab.monkeystud.hosting.template import SOURCES, write_starter


@click.command("new-bot")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="BUILT_IN", help=f"Copy one of {', '.join(SOURCES)}.")
def new_bot(folder: Path, source: str | None) -> None:
    """Write a working bot to start from."""
    file = write_starter(folder, source)
    click.echo(
        terminal.plain(f'Wrote {file}. Try it:\n  monkeystud tournament "{folder}" p_random')
    )


@click.command("bots")
def list_bots() -> None:
    """List the built-in bots."""
    rows = ([name, bot.level, bot.style] for name, bot in BUILT_IN.items())
    terminal.print_table(["Bot", "Level", "How it plays"], rows, left=3)
