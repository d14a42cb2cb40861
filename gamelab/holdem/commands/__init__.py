"""`gamelab holdem`: a file for each command. Each imports the engine only when it runs."""

import click

from gamelab.holdem.commands.equity import equity


@click.group(commands=[equity])
def holdem() -> None:
    """Work out Hold'em odds."""
