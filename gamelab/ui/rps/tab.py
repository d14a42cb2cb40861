"""Rock-paper-scissors: the match, what the computer thinks, and what it has learned."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from gamelab.errors import StorageError
from gamelab.rps.match.match import Round
from gamelab.rps.match.tells import Tells
from gamelab.rps.opponents.opponent import Opponent
from gamelab.rps.players.giveaways import Giveaways, giveaways
from gamelab.rps.players.profile import RECALL
from gamelab.rps.rules import THREE, Move
from gamelab.ui import theme
from gamelab.ui.camera.pane import CameraPane
from gamelab.ui.lab import Lab
from gamelab.ui.rounds.stage import Stage
from gamelab.ui.rps.giveaways import GiveawaysPage
from gamelab.ui.rps.hit_rate import HitRatePanel
from gamelab.ui.rps.live_tells import LiveTellsPanel
from gamelab.ui.rps.players import PlayerBar
from gamelab.ui.rps.thinking import ThinkingPanel
from gamelab.ui.tab import Tab
from gamelab.ui.widgets.controls import Label, Segmented, set_tip
from gamelab.ui.widgets.layout import STRETCH, column, row
from gamelab.ui.widgets.panels import Notice

LEVELS = {
    "adaptive": "Learns your habits, and which of your tells give you away.",
    "classic": "Expects winners to repeat and losers to move on. Spot that, and you can beat it.",
}


class RpsTab(Tab):
    HELP = """
You and the computer each show a hand. **Rock** (a fist) crushes **scissors** (two fingers),
scissors cuts **paper** (a flat hand), and paper covers rock. The same hand is a tie.

**With a camera,** press Space. While you think, the computer watches your hand and face for
*tells*. It then locks its move, face down. Throw after the count-down and hold still for a moment.
A throw that cannot be read voids the round.

**Without one,** press R, P or S at any time.

**It cannot cheat.** Before you throw it shows a *seal*: a SHA-256 fingerprint that fits only the
move that it has chosen. Click the seal to check it afterwards.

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
        self.opponent = Opponent("random")  # Never played: the stage waits for the real one.
        self.giveaways: GiveawaysPage | None = None
        self._meeting, self._studying = lab.job(), lab.job()

        self.page = Segmented({"play": "Play", "giveaways": "Your giveaways"})
        self.level = Segmented({level: level.capitalize() for level in LEVELS})
        self.level.set_value(lab.settings.get("rps.level", "adaptive"))
        for level, tip in LEVELS.items():
            set_tip(self.level.buttons[level], tip)
        self.players = PlayerBar(lab)
        self.notice = Notice(closable=True)
        self._play_page = self._build_play_page()
        self._pages = QStackedWidget()
        self._pages.addWidget(self._play_page)
        bar = row(self.page, STRETCH, self.players, STRETCH, Label("Opponent", "muted"), self.level)
        self.setLayout(column(bar, self.notice, (self._pages, 1), gap=10, margin=theme.GAP))

        self.page.chosen.connect(self._turn_to)
        self.level.chosen.connect(self._change_level)
        self.players.seated.connect(self._meet_opponent)
        self.players.said.connect(self.notice.say)
        self.stage.played.connect(self._take_in)
        self.stage.thinking.connect(self.live_tells.show_tells)
        self._meeting.finished.connect(self._begin)
        self._studying.finished.connect(self._show_giveaways)
        for job in (self._meeting, self._studying):
            job.failed.connect(lambda message: self.notice.say(message, "bad"))
        self.stage.bind_keys(self, self._play_page)
        self.bind("G", "Your giveaways, and back", lambda: self.page.turn(1))
        self.bind_pages(self.page)

    def _build_play_page(self) -> QWidget:
        self.camera = CameraPane(self.lab, face=True)
        self.stage = Stage(self.lab, "rps", THREE, self._choose, self.camera)
        self.live_tells = LiveTellsPanel()
        self.thinking = ThinkingPanel()
        self.hit_rate = HitRatePanel(self.lab)
        table = row((self.camera, 2), (self.stage, 3), gap=theme.GAP)
        mind = row((self.live_tells, 4), (self.thinking, 9), (self.hit_rate, 5), gap=theme.GAP)
        page = QWidget()
        page.setLayout(column((table, 13), (mind, 7), gap=theme.GAP))
        return page

    def _choose(self, tells: Tells) -> Move:
        return self.opponent.choose(tells)

    def _change_level(self, level: str) -> None:
        if level != self.lab.settings.get("rps.level", "adaptive"):
            self.lab.settings.set("rps.level", level)
            self._meet_opponent()

    def _meet_opponent(self) -> None:
        """The player or the level has changed: wait while an opponent learns their rounds."""
        seat, level = self.players.seat, self.level.value
        self.stage.pause()
        self._meeting.start(lambda: seat.meet(level))
        self.live_tells.show_tells(Tells())
        self._study_player()

    def _begin(self, opponent: Opponent) -> None:
        self.opponent = opponent
        self.thinking.clear(opponent.strikes)
        self._plot_hit_rate()
        self.stage.new_match()

    def _take_in(self, played: Round) -> None:
        seat, thinking = self.players.seat, self.opponent.thinking
        assert thinking is not None
        was_behind = bool(not seat.player.is_guest and seat.unsaved)
        try:
            seat.add(played.player, played.computer, played.tells, self.opponent.level)
        except StorageError as error:
            self.notice.say(f"{error} Play on: it tries again after each round.", "warning")
        else:
            if was_behind:
                self.notice.clear()
        self.opponent.observe(played.player, played.computer, played.tells)
        self.thinking.show_thinking(thinking, played.player, self.opponent.strikes)
        self.live_tells.show_tells(played.tells)
        self._plot_hit_rate()

    def _plot_hit_rate(self) -> None:
        recent = self.players.seat.rounds[-RECALL:]
        self.hit_rate.show_rounds([each for each in recent if each.level == self.level.value])

    def _turn_to(self, page: str) -> None:
        if page == "play":
            self._pages.setCurrentWidget(self._play_page)
            return
        if self.giveaways is None:
            self.giveaways = GiveawaysPage()
            self._pages.addWidget(self.giveaways)
        self._pages.setCurrentWidget(self.giveaways)
        self._study_player()

    def _study_player(self) -> None:
        if self.page.value == "giveaways":
            recent = self.players.seat.rounds[-RECALL:]
            self._studying.call(lambda: giveaways(recent))

    def _show_giveaways(self, found: Giveaways) -> None:
        if self.giveaways is not None:
            self.giveaways.show_giveaways(
                found, self.players.seat.player.name, self.players.seat.total
            )
