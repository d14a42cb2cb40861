"""`gamelab holdem`: a file for each kind of command. Each imports the engine only when it runs."""

import click

from gamelab.holdem.commands.decisions import call, shove
from gamelab.holdem.commands.equity import equity
from gamelab.holdem.commands.flops import flops
from gamelab.holdem.commands.history import history
from gamelab.holdem.commands.pushfold import pushfold
from gamelab.holdem.commands.ranges import compare, outs, show_range
from gamelab.holdem.commands.saved import saved
from gamelab.holdem.commands.stats import stats


@click.group(
    commands=[
        call, compare, equity, flops, history, outs, pushfold, saved, shove, show_range, stats,
    ]
)  # fmt: skip
def holdem() -> None:
    """Work out Hold'em odds."""
