"""Rock-paper-scissors: the match, and what the computer has learned."""

from PySide6.QtWidgets import QStackedWidget

from gamelab.rps.players.giveaways.study import Study, study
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
**Catch my tell** (T) is a one-minute challenge: plant a signal, and it names it.

The computer starts from how people in general play, and learns you from the first round. If you
start to outguess it, it plays at random, which nobody beats in the long run. The **…** menu has
the **classic** opponent, which expects a winner to repeat and anyone else to move on from rock to
paper to scissors. When your tells dispute that and it turns out wrong, that is a *strike*; after
three, the tells lead until they collect three of their own.

Give the match a length, and it ends with a report and a place on the **leaderboard** (B). W seats
the next challenger.

**Your giveaways** shows the tells, habits and patterns that it can prove. Add a player to be
remembered between launches. Only moves and a few numbers are saved, never a picture.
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
        self.play.stage.changed.connect(self._follow_mode)
        self.play.bind_keys(self)
        self.bind("G", "Your giveaways, and back", lambda: self.page.turn(1))
        self.bind_pages(self.page)
        self._follow_mode()

    def _follow_mode(self) -> None:
        """Giveaways are what the computer has found, so two players are not offered them."""
        is_alone = self.play.stage.match is self.play.versus.match
        self.page.setVisible(is_alone)
        self.page.setEnabled(is_alone)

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
            self._studying.call(lambda: study(recent))

    def _show_giveaways(self, found: Study) -> None:
        if self.giveaways is not None:
            profile = self.play.rounds.profile
            self.giveaways.show_giveaways(found, profile.player.name, profile.total)
