"""How each tell looked, on average, before each throw."""

from collections.abc import Mapping

from gamelab.rps.players.giveaways import FEWEST_LOOKS, Leak
from gamelab.rps.rules import THREE
from gamelab.ui.rounds.analysis.live_tells import SIGN_NAMES
from gamelab.ui.rounds.icons import move_ink
from gamelab.ui.widgets.figures import Column, Figure, FigureTable

_HINT = (
    "Play some rounds with the camera on. It will compare how your hand and face look "
    "before rock, before paper and before scissors."
)
_COLUMNS = (
    Column("", is_words=True, fits_text=True),
    *(Column(f"Before {move}") for move in THREE),
    Column("", fits_text=True),
)


class LeakTable(FigureTable):
    def __init__(self) -> None:
        super().__init__("Your tells before each throw", _HINT, row_height=26)

    def show_leaks(self, leaks: Mapping[str, Leak]) -> None:
        if any(leak.rounds for leak in leaks.values()):
            self.show_rows(_COLUMNS, [_row(sign, leak) for sign, leak in leaks.items()])
        else:
            self.show_rows((), ())


def _row(sign: str, leak: Leak) -> list[Figure]:
    is_proved = bool(leak.claim)
    bars = [
        Figure(f"{leak.means[move]:.0%}", leak.means[move], move_ink(move), is_proved)
        if move in leak.means
        else Figure("", 0)
        for move in THREE
    ]
    if leak.rounds < FEWEST_LOOKS:
        verdict = Figure(f"{leak.rounds} of {FEWEST_LOOKS} seen", ink="muted")
    elif is_proved:
        verdict = Figure("⚑ Leaks", ink="warning", strong=True)
    else:
        verdict = Figure("Could be luck", ink="muted")
    return [Figure(SIGN_NAMES[sign], strong=is_proved), *bars, verdict]
