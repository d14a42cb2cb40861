"""What the commands that take hand histories share: the files, and what was not read in them."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gamelab import terminal
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.holdem.history.hands import AdjustedHand
    from gamelab.holdem.history.listing import HandCollection, OwnHand
    from gamelab.holdem.history.refusals import Refusal

MOST_NAMED = 5

paths_argument = click.argument(
    "paths", metavar="FILE_OR_FOLDER...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
player_option = click.option(
    "--player", metavar="NAME", help="Whose hands.  [default: whose history it is]"
)


class HistoryFiles:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self._refusals: list[Refusal] = []
        self._read = 0

    def hands(self) -> Iterator["AdjustedHand"]:
        """Read every hand, and then name what was left out, grouped by reason."""
        from gamelab.holdem.history.loading import load_paths
        from gamelab.holdem.history.refusals import by_reason

        passed_over: list[Path] = []
        with terminal.progress_bar("Reading") as show, closing(load_paths(self._paths)) as batches:
            for batch in batches:
                show(batch.done)
                self._read += len(batch.hands)
                self._refusals += batch.refusals
                passed_over += batch.passed_over
                yield from batch.hands
        for reason, texts in by_reason(self._refusals).items():
            terminal.warn(f"{reason} ({len(texts):,}):")
            for text in texts:
                terminal.warn(f"  {text}")
        if passed_over:
            names = ", ".join(path.name for path in passed_over[:MOST_NAMED])
            more = ", …" if len(passed_over) > MOST_NAMED else ""
            terminal.warn(f"Passed over, as no hand histories: {names}{more}")
        if not self._read:
            raise BadInput("No hand was read.")

    def check_all_read(self) -> None:
        if self._refusals:
            raise BadInput(f"{self._read:,} read, {len(self._refusals):,} not.")


def hands_of(name: str, collection: "HandCollection") -> list["OwnHand"]:
    from gamelab.holdem.history.listing import played_by

    hands = played_by(name, collection.seen_by(name))
    if not hands:
        likeliest = ", ".join(collection.names(MOST_NAMED))
        raise BadInput(f"No one in these hands is called “{name}”. Try one of: {likeliest}.")
    return hands
