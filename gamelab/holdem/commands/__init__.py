"""`gamelab holdem`: a file for each command. Each imports the engine only when it runs."""

import click

from gamelab.holdem.commands.equity import equity
from gamelab.holdem.commands.flops import flops


@click.group(commands=[equity, flops])
def holdem() -> None:
    """Work out Hold'em odds."""
