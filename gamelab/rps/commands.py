"""`gamelab rps`."""

import click


@click.group()
def rps() -> None:
    """Read throws and tells; score recorded games."""
