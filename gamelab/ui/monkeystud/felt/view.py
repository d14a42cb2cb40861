"""The drawn table. It shows a scene, and animates whatever differs from the one before."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QHideEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from gamelab.monkeystud.rules.narration import Scene, SeatView
from gamelab.monkeystud.rules.ranking import CARD_TEXT, best_three, name_hand
from gamelab.ui import theme
from gamelab.ui.monkeystud.felt import pieces, places
from gamelab.ui.monkeystud.felt.pieces import CHALK, GOLD, NIGHT, Plate
from gamelab.ui.monkeystud.felt.places import Place
from gamelab.ui.settings import Settings
from gamelab.ui.widgets.cards import draw_card
from gamelab.ui.widgets.painting import draw_box, draw_text, painting

_ORDER = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")


class Felt(QWidget):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.setAccessibleName("The table")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.scene = Scene()
        self.ring: list[str] = []
        """The players clockwise from the bottom."""
        self.banner = ("", "")
        self._before = self.scene
        self._settings = settings
        self._names: Mapping[str, str] = {}
        self._turn: tuple[str | None, str] = (None, "")
        self._cloth: tuple[object, QPixmap] = (None, QPixmap())
        self._motion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._motion.valueChanged.connect(self._refresh)
        settings.changed.connect(self._refresh)

    def seat(self, names: Mapping[str, str], bottom: str | None = None) -> None:
        """Put the players round the table, where they stay however the playing order shuffles."""
        self._names = names
        ring = list(names)
        first = ring.index(bottom) if bottom is not None and bottom in names else 0
        self.ring = ring[first:] + ring[:first]
        self.update()

    def show_scene(self, scene: Scene, milliseconds: int = 0) -> None:
        self._motion.stop()
        self._before, self.scene = self.scene, scene
        if milliseconds and self._settings.animations and self.isVisible():
            self._motion.setDuration(milliseconds)
            self._motion.start()
        self._describe()

    def show_turn(self, player: str | None, note: str = "") -> None:
        self._turn = (player, note)
        self.update()

    def show_banner(self, title: str = "", detail: str = "") -> None:
        """Words in the middle of the table, in place of the pot."""
        self.banner = (title, detail)
        self._describe()

    def minimumSizeHint(self) -> QSize:
        return QSize(620, 340)

    def hideEvent(self, event: QHideEvent) -> None:
        self._motion.stop()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.width() / places.NATURAL.width(), self.height() / places.NATURAL.height())
        size = (QSizeF(self.size()) / scale).boundedTo(places.NATURAL * 1.15)
        margin = (QSizeF(self.size()) - size * scale) / 2
        seats = dict(zip(self.ring, places.places(size, len(self.ring)), strict=True))
        with painting(self) as painter:
            painter.translate(round(margin.width()), round(margin.height()))
            painter.drawPixmap(0, 0, self._cloth_picture(size, scale))
            painter.scale(scale, scale)
            for player, place in seats.items():
                self._draw_seat(painter, player, place)
            self._draw_cards(painter, seats, places.pot(size))
            for player, place in seats.items():
                self._draw_hand_name(painter, player, place)
            self._draw_chips(painter, seats, places.pot(size))
            self._draw_banner(painter, places.pot(size))

    @property
    def _progress(self) -> float:
        moving = self._motion.state() == QVariantAnimation.State.Running
        return float(self._motion.currentValue()) if moving else 1.0

    def _refresh(self) -> None:
        self.update()

    def _describe(self) -> None:
        """Put the table into words for a screen reader."""
        parts = [*self.banner, f"Pot {self.scene.pot}"]
        for player, seat in self.scene.seats.items():
            cards = ("face down" if card is None else CARD_TEXT[card] for card in seat.cards)
            name = self._names.get(player, player)
            parts.append(", ".join([name, f"{seat.chips} chips", *cards, seat.move]).rstrip(", "))
        self.setAccessibleDescription(". ".join(filter(None, parts)))
        self.update()

    def _cloth_picture(self, size: QSizeF, scale: float) -> QPixmap:
        """The cloth is the slowest thing to draw and the one that changes least."""
        ratio = self.devicePixelRatioF()
        key = (size, scale, ratio, theme.colours())
        if self._cloth[0] != key:
            picture = QPixmap((size * scale * ratio).toSize())
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with painting(picture) as painter:
                painter.scale(scale, scale)
                pieces.draw_cloth(painter, places.rail(size))
            self._cloth = (key, picture)
        return self._cloth[1]

    def _earlier(self, player: str) -> SeatView:
        return self._before.seats.get(player, SeatView(0))

    def _draw_seat(self, painter: QPainter, player: str, place: Place) -> None:
        name, series = self._names[player], list(self._names).index(player)
        seat = self.scene.seats.get(player)
        if seat is None:
            out = Plate(name, "Out" if self.scene.seats else "", "", series, "", False, True)
            pieces.draw_plate(painter, place.plate, out)
            return
        for slot in place.cards:
            draw_box(
                painter, slot, QColor(0, 0, 0, 26), slot.width() * 0.12, QColor(255, 255, 255, 26)
            )
        turn, note = self._turn
        status = seat.move or ("" if seat.chips else "Out" if self.scene.is_paid else "All in")
        if seat.won:
            status = f"Won {seat.won:,}"
        elif player == turn and note:
            status = note
        order = _ORDER[list(self.scene.seats).index(player)]
        badge = order if self.scene.ante else name.removeprefix("p_")[:1].upper()
        lit = player == turn or seat.won > 0
        plate = Plate(name, f"{seat.chips:,}", status, series, badge, lit, seat.folded)
        pieces.draw_plate(painter, place.plate, plate)

    def _draw_cards(self, painter: QPainter, seats: dict[str, Place], deck: QPointF) -> None:
        dealt = [
            (slot, player)
            for slot in range(4)
            for player, seat in self.scene.seats.items()
            if len(self._earlier(player).cards) <= slot < len(seat.cards)
        ]
        for player, seat in self.scene.seats.items():
            for slot in range(len(seat.cards)):
                if (slot, player) not in dealt:
                    self._draw_lying_card(painter, player, slot, seats[player].cards[slot])
        # Each card leaves the deck a little after the one before, flies, and turns over.
        for number, (slot, player) in enumerate(dealt):
            progress = (self._progress - 0.45 * number / len(dealt)) / 0.55
            box, card = seats[player].cards[slot], self.scene.seats[player].cards[slot]
            if progress >= 1:
                self._draw_lying_card(painter, player, slot, box)
            elif progress > 0:
                flown = _eased(progress / 0.7)
                painter.save()
                painter.translate(_between(deck, box.center(), flown))
                painter.rotate((1 - flown) * -70)
                painter.setOpacity(min(1, progress * 8))
                self._draw_turning(
                    painter, box.translated(-box.center()), card, progress / 0.4 - 1.5
                )
                painter.restore()

    def _draw_lying_card(self, painter: QPainter, player: str, slot: int, box: QRectF) -> None:
        seat, earlier = self.scene.seats[player], self._earlier(player)
        card = seat.cards[slot]
        if self._progress < 1 and card is not None and earlier.cards[slot : slot + 1] == (None,):
            self._draw_turning(painter, box, card, self._progress * 2)
            return
        marked = seat.shown and seat.won > 0 and card in best_three(seat.seen)
        if marked:
            box = box.translated(0, -5 * (1 if earlier.won else _eased(self._progress * 3)))
        text = None if card is None else CARD_TEXT[card]
        draw_card(painter, box, text, self._settings.four_colours, marked)
        if slot == 0 and card is not None and not seat.shown:
            pieces.draw_turned_corner(painter, box)
        if seat.folded or (self.scene.is_paid and seat.shown and not marked):
            already = earlier.folded or self._before.is_paid
            shade = (0.62 if seat.folded else 0.42) * (1 if already else _eased(self._progress * 2))
            veil = box.adjusted(-0.5, -0.5, 0.5, 0.5)
            draw_box(painter, veil, theme.colour("#0b2b25", shade), box.width() * 0.12)

    def _draw_turning(self, painter: QPainter, box: QRectF, card: int | None, turn: float) -> None:
        """A card on its way from face down (0) to face up (1)."""
        turn = 0 if card is None else min(max(turn, 0), 1)
        painter.save()
        painter.translate(box.center())
        painter.scale(max(abs(1 - 2 * turn), 0.02), 1)
        text = CARD_TEXT[card] if card is not None and turn > 0.5 else None
        draw_card(painter, box.translated(-box.center()), text, self._settings.four_colours)
        painter.restore()

    def _draw_hand_name(self, painter: QPainter, player: str, place: Place) -> None:
        seat = self.scene.seats.get(player)
        if seat is None or seat.folded:
            return
        # While cards are on the move, naming the new hand would give the ending away.
        named = seat if self._progress >= 1 else self._earlier(player)
        if (
            len(named.cards) >= 2
            and None not in named.cards
            and None not in seat.cards[:1]
            and seat.cards
        ):
            fill, ink = (GOLD, NIGHT) if seat.won else (NIGHT, CHALK)
            pieces.draw_pill(painter, place.label, name_hand(named.seen), 12, fill, ink)

    def _draw_chips(self, painter: QPainter, seats: dict[str, Place], pot: QPointF) -> None:
        moved, moving = _eased(self._progress), self._progress < 1
        gathering = self._progress < 0.6 and self.scene.gathered > self._before.gathered
        gathered = self._before.gathered if gathering else self.scene.gathered
        if gathered and not self.banner[0]:
            pieces.draw_wager(painter, pot, gathered, f"Pot {self.scene.pot:,}", 18)
        for player, seat in self.scene.seats.items():
            place, earlier = seats[player], self._earlier(player)
            if gathering and earlier.bet:
                at = _between(place.bet, pot, _eased(self._progress / 0.6))
                pieces.draw_chips(painter, at, earlier.bet)
            if seat.won:
                at = _between(pot, place.bet, 1 if earlier.won else moved)
                pieces.draw_wager(painter, at, seat.won, size=15)
            elif moving and seat.bet > earlier.bet:
                if earlier.bet:
                    pieces.draw_wager(painter, place.bet, earlier.bet)
                at = _between(place.plate.center(), place.bet, moved)
                pieces.draw_chips(painter, at, seat.bet - earlier.bet)
            elif seat.bet:
                pieces.draw_wager(painter, place.bet, seat.bet)

    def _draw_banner(self, painter: QPainter, middle: QPointF) -> None:
        title, detail = self.banner
        if title:
            box = QRectF(0, 0, 440, 128 if len(detail) > 60 else 112)
            box.moveCenter(middle)
            draw_box(painter, box, "#0a2b24", 18, theme.colour(GOLD, 0.55))
            words = box.adjusted(18, 16, -18, -12)
            draw_text(
                painter,
                QRectF(words.topLeft(), QSizeF(words.width(), 36)),
                title,
                25,
                GOLD,
                bold=True,
            )
            draw_text(painter, words.adjusted(0, 36, 0, 0), detail, 14, CHALK, wrap=True)


def _eased(progress: float) -> float:
    return 1 - (1 - min(max(progress, 0), 1)) ** 3


def _between(start: QPointF, end: QPointF, progress: float) -> QPointF:
    return start + (end - start) * progress
