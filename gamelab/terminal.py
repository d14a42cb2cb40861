"""What every command prints with. `rich` loads only when a person is looking."""

import json
import re
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import click

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")


def plain(text: str) -> str:
    """Show control characters as escapes, so that a name cannot repaint the terminal."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def print_json(value: object) -> None:
    click.echo(json.dumps(value, allow_nan=False))


def warn(message: str) -> None:
    click.echo(plain(message), err=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], left: int = 1) -> None:
    """Print a table whose first `left` columns are words and whose others are figures."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column, title in enumerate(header):
        side = "left" if column < left else "right"
        table.add_column(Text(plain(title)), justify=side, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(plain(cell)) for cell in row))
    Console(width=None if sys.stdout.isatty() else 200).print(table)


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """A bar on standard error, if that is a terminal. Call it with the fraction done."""
    if not sys.stderr.isatty():
        yield lambda fraction: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    # No thread redraws it: standard error is sometimes pointed elsewhere, to silence MediaPipe.
    console, drawn = Console(stderr=True), 0.0
    with Progress(
        console=console, auto_refresh=False, transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(escape(plain(title)), total=1.0)

        def show(fraction: float | None) -> None:
            nonlocal drawn
            if time.monotonic() > drawn + 0.1:
                drawn = time.monotonic()
                bar.update(task, completed=fraction, refresh=True)

        yield show
