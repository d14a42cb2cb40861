"""`gamelab holdem saved`."""

from __future__ import annotations

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import terminal
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.holdem.records import Kind, Library

_kind = click.argument("kind", type=click.Choice(["range", "scenario"]))
_file = click.argument("path", metavar="FILE", type=click.Path(path_type=Path))


@click.group()
def saved() -> None:
    """The ranges and scenarios that the tab keeps."""


@saved.command("list")
@click.option("--built-in", is_flag=True, help="List the built-in ranges instead.")
@terminal.json_option
def list_saved(built_in: bool, as_json: bool) -> None:
    """List what is saved."""
    from gamelab.holdem.ranges.built_in import BUILT_IN
    from gamelab.holdem.report import hand_text
    from gamelab.holdem.saved.files import summary

    library = _library(only_to_read=True)
    ranges, scenarios = (BUILT_IN, {}) if built_in else (library.ranges(), library.scenarios())
    if as_json:
        fields = {name: asdict(scenario) for name, scenario in scenarios.items()}
        terminal.print_json({"ranges": ranges, "scenarios": fields})
        return
    rows = [("range", name, hand_text(text, 100)) for name, text in ranges.items()]
    rows += [("scenario", name, summary(scenario)) for name, scenario in scenarios.items()]
    if rows:
        terminal.print_table(("Kind", "Name", "Hands"), rows, left=3)
    else:
        click.echo("Nothing is saved yet. Use Saved in the tab, or `saved add` or `saved import`.")


@saved.command()
@click.argument("name")
@click.argument("text", metavar="RANGE")
@click.option("--update", is_flag=True, help="Replace the saved range of that name.")
@terminal.json_option
def add(name: str, text: str, update: bool, as_json: bool) -> None:
    """Save a range."""
    from gamelab.holdem.ranges.format import how_read

    read_as, library = how_read(text, 200) or text, _library()
    if update and name in library.names("range"):
        library.update({name: text}, {})
    else:
        name = library.save_range(name, text)
    _say(as_json, f"Saved “{name}”: {read_as}", name=name, read_as=read_as)


@saved.command()
@_kind
@click.argument("old")
@click.argument("new")
@terminal.json_option
def rename(kind: Kind, old: str, new: str, as_json: bool) -> None:
    """Give a range or a scenario another name."""
    new = _library().rename(kind, old, new)
    _say(as_json, f"Renamed “{old}” to “{new}”.", name=new)


@saved.command()
@_kind
@click.argument("name")
@terminal.json_option
def delete(kind: Kind, name: str, as_json: bool) -> None:
    """Delete a range or a scenario."""
    _library().delete(kind, name)
    _say(as_json, f"Deleted “{name}”.", name=name)


@saved.command()
@_file
@terminal.json_option
def export(path: Path, as_json: bool) -> None:
    """Write all that is saved to a JSON file."""
    from gamelab.holdem.saved.files import export_work

    library = _library(only_to_read=True)
    counts = {"ranges": len(library.names("range")), "scenarios": len(library.names("scenario"))}
    _say(as_json, export_work(library, path), **counts)


@saved.command("import")
@_file
@terminal.json_option
def import_file(path: Path, as_json: bool) -> None:
    """Add what an export holds, or Equilab's saved ranges (.ini). Nothing is replaced."""
    from gamelab.holdem.saved.files import import_work, read_work

    imported = import_work(_library(), read_work(path))
    _say(as_json, imported.words, **asdict(imported))
    if imported.problems:
        raise BadInput("\n".join([f"Left out of {path.name}:", *imported.problems]))


def _library(only_to_read: bool = False) -> Library:
    from gamelab.holdem import records
    from gamelab.storage import Database

    database = (Database.open_or_memory if only_to_read else Database.open)(
        records.NAME, records.SCHEMA
    )
    click.get_current_context().with_resource(closing(database))
    if database.notice:
        terminal.warn(database.notice)
    return records.Library(database)


def _say(as_json: bool, words: str, **fields: object) -> None:
    if as_json:
        terminal.print_json(fields)
    else:
        click.echo(terminal.plain(words))
