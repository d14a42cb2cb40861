"""Files of hands: those that a run saves, one JSON object a line, and logs that hold some."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from gamelab.errors import BadInput
from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.history import REVEAL, WIN, amounts
from gamelab.monkeystud.rules.ranking import name_hand
from gamelab.monkeystud.rules.recorded_hand import RecordedHand
from gamelab.paths import atomic_write, check_output
from gamelab.sheets import as_written, read_text

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 1_000_000

# A history ends a fault report and a logged hand alike. A mail may have wrapped it.
_HISTORY = re.compile(r"^[ \t>]*history:?[ \t]+\S+:S:.*(?:\n[ \t]*[^\s:]+:\w:.*)*", re.I | re.M)
_SAVED = re.compile(r'^[ \t]*\{.*"history":.*', re.M)


@contextmanager
def saving(
    path: Path | None, entrants: Sequence[Entrant]
) -> Iterator[Callable[[RecordedHand, int | None], object]]:
    """Call it with each hand and its game's number. The file appears, whole, at the end."""
    if path is None:
        yield lambda hand, game: None
        return
    check_output(path, [Path(each.bot, "bot.py") for each in entrants])
    names = {entrant.id: entrant.name for entrant in entrants}

    def save(hand: RecordedHand, game: int | None) -> None:
        numbered = {} if game is None else {"game": game + 1}
        file.write(f"{json.dumps(numbered | hand.named(names).as_json())}\n".encode())

    with atomic_write(path) as file:
        yield save


def read_hands(path: Path) -> list[str]:
    """The text of each hand in a file, for `read_hand`."""
    if hands := split_hands(read_text(path, MAX_MEGABYTES)):
        return hands
    raise BadInput(f"{path.name} is empty.")


def outcome(hand: RecordedHand) -> str:
    """How a hand ended, in a few words."""
    won = amounts(hand.history, WIN)
    winners = " and ".join(hand.names.get(player, player) for player in won)
    if len(won) != 1:
        return f"{winners} split the pot" if won else "not played to its end"
    [(winner, chips)] = won.items()
    shown = f":{REVEAL}:" in hand.history
    how = f"({name_hand(hand.view(winner).hand).lower()})" if shown else "without a showdown"
    return f"{winners} takes {chips:,} {how}"


def split_hands(text: str) -> list[str]:
    lines = as_written(text).strip().splitlines()
    text = "\n".join(lines)
    if _SAVED.search(text):
        # A damaged line keeps its place, so that hand N is line N.
        return [line for line in lines if line.lstrip().startswith("{")]
    ends = [found.end() for found in _HISTORY.finditer(text)]
    hands = [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]
    return hands or ([text] if text else [])
