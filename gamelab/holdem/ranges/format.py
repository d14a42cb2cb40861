"""Write a range as short text that `read_range` reads back as the same weights."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import groupby

from gamelab.holdem.ranges import combos
from gamelab.holdem.ranges.combos import Range
from gamelab.holdem.ranges.parse import reading


def write_range(weights: Range) -> str:
    """Pairs, suited hands, offsuit hands, then single combos. No hand at all is empty text."""
    if (weights == 1).all():
        return "random"
    whole: dict[int, float] = {}
    singles: list[tuple[str, float]] = []
    for cell, its_combos in enumerate(combos.CELL_COMBOS):
        its_weights = weights[its_combos].tolist()
        if min(its_weights) == max(its_weights):
            whole[cell] = its_weights[0]
        else:
            singles += zip(map(combos.combo_name, its_combos.tolist()), its_weights, strict=True)
    lines = [[combos.cell(rank, rank, False) for rank in range(12, -1, -1)]]
    lines += [
        [combos.cell(high, low, suited) for low in range(high - 1, -1, -1)]
        for suited in (True, False)
        for high in range(12, 0, -1)
    ]
    entries = [run for line in lines for run in _runs(line, whole)] + singles
    return ",".join(
        text if weight == 1 else f"{text}:{weight:.12g}" for text, weight in entries if weight
    )


def write_live(weights: Range, gone: Iterable[int]) -> str:
    """As `write_range`, but shorter, where the combos that hold these cards do not matter."""
    live, weights = combos.free_of(gone), weights.copy()
    for its_combos in combos.CELL_COMBOS:
        if len(alike := set(weights[its_combos[live[its_combos]]].tolist())) == 1:
            weights[its_combos] = alike.pop()
    return write_range(weights)


def _runs(line: list[int], whole: Mapping[int, float]) -> Iterator[tuple[str, float]]:
    """Neighbours of one weight along a line of hands, best first."""
    for weight, cells in groupby(line, lambda cell: whole.get(cell, 0.0)):
        best, *others = map(combos.cell_name, cells)
        if not others:
            yield best, weight
        elif best == combos.cell_name(line[0]):
            yield f"{others[-1]}+", weight
        else:
            yield f"{best}-{others[-1]}", weight


def shortened(hands: str, width: int | None) -> str:
    """A written range, cut after the last entry that fits."""
    if width is None or len(hands) <= width:
        return hands
    return hands[: hands.rfind(",", 0, width) + 1] + "…"


def one_line(text: str) -> str:
    """A line break parts entries as a comma does. A space would let `KK` and `50%` join."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    ends = (" " if line[-1] in ",;:[{" else ", " for line in lines[:-1])
    return "".join(map(str.__add__, lines, [*ends, ""]))


def size_words(weights: Range) -> str:
    """Such as "194 combos (14.6%)"."""
    count = round(float(weights.sum()), 2)
    share = f"{count / combos.COUNT:.1%}" if count >= 1 else "<0.1%"
    return f"{count:,g} {'combo' if count == 1 else 'combos'} ({share})"


@lru_cache(maxsize=32)
def how_read(text: str, width: int | None = None) -> str:
    """What a range's text was taken to mean, in at most about `width` characters of hands.

    Two plain cards and a blank need no telling, and give empty text.
    """
    weights, certain, notes = reading(text)
    if not text.strip() or (len(certain) == 2 and weights.max() == 1):
        return ""
    hands = shortened(write_range(weights), width)
    return " ".join([f"{size_words(weights)}: {hands}{'.' if bool(notes) else ''}", *notes])
