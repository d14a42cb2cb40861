"""How each tell looked, on average, before each throw."""

from collections.abc import Container, Mapping

from gamelab.rps.players.giveaways.study import Leak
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

    def show_leaks(self, leaks: Mapping[str, Leak], proved: Container[str | None]) -> None:
        if any(leak.rounds for leak in leaks.values()):
            self.show_rows(_COLUMNS, [_row(x, leak, x in proved) for x, leak in leaks.items()])
        else:
            self.show_rows((), ())


def _row(sign: str, leak: Leak, is_proved: bool) -> list[Figure]:
    bars = [
        Figure(f"{leak.means[move]:.0%}", leak.means[move], move_ink(move), is_proved)
        if move in leak.means
        else Figure("", 0)
        for move in THREE
    ]
    verdict = Figure("⚑ A tell" if is_proved else "", ink="warning", strong=True)
    return [Figure(SIGN_NAMES[sign], strong=is_proved), *bars, verdict]
