"""The drawn table. It shows a scene, and animates whatever differs from the one before."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QSize, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.narration import PAYOUT, Scene, Step, percent, sentences
from gamelab.monkeystud.rules.ranking import CARD_TEXT
from gamelab.monkeystud.table.all_in import is_all_in
from gamelab.ui import theme
from gamelab.ui.monkeystud.felt import pieces, places, seats
from gamelab.ui.monkeystud.felt.banner import Banner, draw_banner
from gamelab.ui.monkeystud.felt.cards import draw_cards
from gamelab.ui.monkeystud.felt.frame import Frame, eased
from gamelab.ui.monkeystud.felt.places import Place
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.painting import painting


class Felt(QWidget):
    settled = Signal()
    """Fires when an animation has run to its end."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.scene = Scene()
        self.entrants: dict[str, Entrant] = {}
        self.ring: list[str] = []
        """The players clockwise from the bottom."""
        self.banner = Banner()
        self.outcome = ""
        """What decided the hand. It shows where there is no banner."""
        self.chances: Mapping[str, float] = {}
        self._before = self.scene
        self._chances_before: Mapping[str, float] = {}
        self._settings = settings
        self._turn: tuple[str | None, str] = (None, "")
        self._cloths: dict[object, QPixmap] = {}
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.valueChanged.connect(self._refresh)
        self._motion.finished.connect(self.settled)
        settings.changed.connect(self._refresh)

    @property
    def frame(self) -> Frame:
        moving = self._motion.state() == QVariantAnimation.State.Running
        progress = float(self._motion.currentValue()) if moving else 1.0
        return Frame(self._before, self.scene, progress, self._settings.four_colours)

    def seat(self, entrants: Iterable[Entrant], bottom: str | None = None) -> None:
        """Clear the table and seat these players, who stay put however the order shuffles."""
        self.entrants = {entrant.id: entrant for entrant in entrants}
        self.banner, self._turn = Banner(), (None, "")
        self.turn_to(bottom)
        self.show_scene(Scene())

    def turn_to(self, bottom: str | None) -> None:
        ring = list(self.entrants)
        first = ring.index(bottom) if bottom in self.entrants else 0
        self.ring = ring[first:] + ring[:first]
        self.update()

    def show_step(self, step: Step, milliseconds: int = 0) -> None:
        self.show_scene(
            step.scene, milliseconds, sentences(step.lines) if step.kind == PAYOUT else ""
        )

    def show_scene(self, scene: Scene, milliseconds: int = 0, outcome: str = "") -> None:
        self._motion.stop()
        self._before, self.scene, self.outcome = self.scene, scene, outcome
        self._chances_before, self.chances = self.chances, {}
        if milliseconds and self._settings.animations and self.isVisible():
            self._motion.setDuration(milliseconds)
            self._motion.start()
        self._describe()

    def show_chances(self, chances: Mapping[str, float]) -> None:
        """Show each player's chance of winning in the current scene."""
        self.chances = chances
        self._describe()

    def show_turn(self, player: str | None, note: str = "") -> None:
        self._turn = (player, note)
        self.update()

    def show_banner(self, banner: Banner) -> None:
        """Words in the middle of the table, in place of the chips."""
        self.banner = banner
        self._describe()

    def minimumSizeHint(self) -> QSize:
        return QSize(620, 340)

    def hideEvent(self, event: QHideEvent) -> None:
        self._motion.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / places.NATURAL.width(), self.height() / places.NATURAL.height())
        size = (QSizeF(self.size()) / scale).boundedTo(places.NATURAL * 1.15)
        margin = (QSizeF(self.size()) - size * scale) / 2
        placed = dict(zip(self.ring, places.places(size, len(self.ring)), strict=True))
        frame = self.frame
        with painting(self) as painter:
            painter.translate(round(margin.width()), round(margin.height()))
            self._draw_cloth(painter, frame, size, scale)
            painter.scale(scale, scale)
            self._draw_plates(painter, placed)
            draw_cards(painter, frame, placed, places.pot(size))
            seats.draw_hand_names(painter, frame, placed)
            if self.banner.title:
                draw_banner(painter, places.pot(size), self.banner)
            else:
                seats.draw_bets(painter, frame, placed, places.pot(size))
                self._draw_chances(painter, frame, placed)
                painter.setOpacity(eased(frame.progress))
                draw_banner(painter, places.pot(size), Banner(detail=self.outcome))

    def _refresh(self) -> None:
        self.update()

    def _describe(self) -> None:
        """Put the table into words for a screen reader."""
        parts = [*self.banner[:3], self.outcome, f"Pot {self.scene.pot}" if self.scene.pot else ""]
        for player, seat in self.scene.seats.items():
            cards = ("face down" if card is None else CARD_TEXT[card] for card in seat.cards)
            chance = percent(self.chances[player]) if player in self.chances else ""
            facts = [self.entrants[player].name, f"{seat.chips} chips", *cards, seat.move, chance]
            parts.append(", ".join(filter(None, facts)))
        self.setAccessibleDescription(sentences(filter(None, parts)))
        self.update()

    def _draw_cloth(self, painter: QPainter, frame: Frame, size: QSizeF, scale: float) -> None:
        """Draw the cloth, which turns crimson while someone is all in."""
        before, now = is_all_in(frame.before), is_all_in(frame.scene)
        if before != now and frame.progress < 1:
            painter.drawPixmap(0, 0, self._cloth(size, scale, before))
            painter.setOpacity(eased(frame.progress))
        painter.drawPixmap(0, 0, self._cloth(size, scale, now))
        painter.setOpacity(1)

    def _cloth(self, size: QSizeF, scale: float, all_in: bool) -> QPixmap:
        """A kept picture of the cloth, which is the slowest thing to draw and changes least."""
        ratio = self.devicePixelRatioF()
        key = (size.toTuple(), scale, ratio, theme.colours(), all_in)
        if key not in self._cloths:
            picture = QPixmap((size * scale * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with painting(picture) as painter:
                painter.scale(scale, scale)
                pieces.draw_cloth(painter, places.rail(size), all_in)
            self._cloths = dict([*self._cloths.items(), (key, picture)][-2:])
        return self._cloths[key]

    def _draw_plates(self, painter: QPainter, placed: Mapping[str, Place]) -> None:
        to_act, note = self._turn
        for series, (player, entrant) in enumerate(self.entrants.items()):
            if self.scene.ante and player in self.scene.seats:
                seats.draw_slots(painter, placed[player])
            plate = seats.plate_of(self.scene, entrant, series, note if player == to_act else None)
            pieces.draw_plate(painter, placed[player].plate, plate)

    def _draw_chances(self, painter: QPainter, frame: Frame, placed: Mapping[str, Place]) -> None:
        chances = self.chances if frame.settled is self.scene else self._chances_before
        for player, share in chances.items():
            best = share == max(chances.values())
            pieces.draw_chance(painter, placed[player].bet, percent(share), share, best)
