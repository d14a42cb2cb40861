"""Rock-paper-scissors: the match, and what the computer has learned."""

from PySide6.QtWidgets import QStackedWidget

from gamelab.rps.players.giveaways import Giveaways, giveaways
from gamelab.rps.players.profile import RECALL
from gamelab.rps.rules import THREE
from gamelab.ui import theme
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.page import HOW_TO_PLAY, RoundsPage
from gamelab.ui.rounds.round_camera import RoundCamera
from gamelab.ui.rps.giveaways import GiveawaysPage
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Segmented
from gamelab.ui.widgets.layout import STRETCH, column, row

LEVELS = {
    "adaptive": "It learns your habits, and which of your tells give you away.",
    "classic": "It expects winners to repeat and losers to move on. Spot that, and you can win.",
}


class RpsTab(Tab):
    HELP = f"""
You and the computer each show a hand. **Rock** (a fist) crushes **scissors** (two fingers),
scissors cuts **paper** (a flat hand), and paper covers rock. The same hand is a tie.
{HOW_TO_PLAY}
**Adaptive** starts from how people in general play, and learns you from the first round. If you
start to outguess it, it plays at random, which nobody beats in the long run. **Classic** expects a
winner to repeat and anyone else to move on from rock to paper to scissors. When your tells dispute
that and it turns out wrong, that is a *strike*; after three, the tells lead until they collect
three of their own.

**Your giveaways** shows the habits and tells that it can prove. Add a player to be remembered
between launches; a guest is not. Only moves and a few numbers are saved, never a picture.
"""

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.play = RoundsPage(lab, "rps", THREE, LEVELS, RoundCamera(lab))
        self.giveaways: GiveawaysPage | None = None
        self.page = Segmented({"play": "Play", "giveaways": "Your giveaways"})
        self._pages = QStackedWidget()
        self._pages.addWidget(self.play)
        self.setLayout(column(row(self.page, STRETCH), (self._pages, 1), gap=8, margin=theme.GAP))

        self._studying = lab.job()
        self._studying.finished.connect(self._show_giveaways)
        self._studying.failed.connect(lab.warn)
        self.page.chosen.connect(self._turn_to)
        self.play.rounds.changed.connect(self._study_player)
        self.play.bind_keys(self)
        self.bind("G", "Your giveaways, and back", lambda: self.page.turn(1))
        self.bind_pages(self.page)

    def _turn_to(self, page: str) -> None:
        if page == "play":
            self._pages.setCurrentWidget(self.play)
            return
        if self.giveaways is None:
            self.giveaways = GiveawaysPage()
            self._pages.addWidget(self.giveaways)
        self._pages.setCurrentWidget(self.giveaways)
        self._study_player()

    def _study_player(self) -> None:
        if self.page.value == "giveaways":
            recent = self.play.rounds.profile.rounds[-RECALL:]
            self._studying.call(lambda: giveaways(recent))

    def _show_giveaways(self, found: Giveaways) -> None:
        if self.giveaways is not None:
            profile = self.play.rounds.profile
            self.giveaways.show_giveaways(found, profile.player.name, profile.total)
