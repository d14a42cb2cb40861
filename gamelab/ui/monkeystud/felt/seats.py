"""What belongs to each seat on the felt: its plate, its hand's name and its chips."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from gamelab.monkeystud.hosting.entrants import Entrant
from gamelab.monkeystud.rules.narration import Scene
from gamelab.monkeystud.table.all_in import is_all_in
from gamelab.ui.monkeystud.felt import pieces
from gamelab.ui.monkeystud.felt.faces import Mood
from gamelab.ui.monkeystud.felt.frame import Frame, between, eased
from gamelab.ui.monkeystud.felt.pieces import CHALK, GOLD, NIGHT, Plate
from gamelab.ui.monkeystud.felt.places import Place
from gamelab.ui.widgets.painting import draw_box

_ORDINALS = ("first", "2nd", "3rd", "4th", "5th", "6th", "7th")


def plate_of(scene: Scene, entrant: Entrant, series: int, turn: str | None) -> Plate:
    """What a player's plate shows. `turn` is what to say if it is their turn, or else None."""
    plate, seat = Plate(entrant.name, entrant.bot, series), scene.seats.get(entrant.id)
    if seat is None:
        return plate._replace(status="Out" if scene.seats else "", mood="glum", faded=True)
    if seat.won:
        status = f"Won {seat.won:,}"
    elif not seat.chips:
        status = "Knocked out" if scene.is_paid else "All in"
    else:
        status = turn or seat.move
    return plate._replace(
        chips=f"{seat.chips:,}",
        status=status,
        order=_order(scene, entrant.id),
        mood=_mood(scene, entrant.id),
        lit=turn is not None or seat.won > 0,
        faded=seat.folded,
    )


def draw_slots(painter: QPainter, place: Place) -> None:
    for slot in place.cards:
        draw_box(painter, slot, QColor(0, 0, 0, 26), slot.width() * 0.12, QColor(255, 255, 255, 26))


def draw_hand_names(painter: QPainter, frame: Frame, seats: Mapping[str, Place]) -> None:
    for player, seat in frame.settled.live.items():
        now = frame.scene.live.get(player)
        if now and len(seat.cards) >= 2 and now.cards and None not in (*seat.cards, *now.cards):
            fill, ink = (GOLD, NIGHT) if seat.won else (NIGHT, CHALK)
            name = frame.settled.hand_name(player)
            pieces.draw_pill(painter, seats[player].label + QPointF(14, 0), name, 12, fill, ink)


def draw_bets(painter: QPainter, frame: Frame, seats: Mapping[str, Place], pot: QPointF) -> None:
    before, scene, progress, _ = frame
    gathering = progress < 0.6 and scene.gathered > before.gathered
    if gathered := before.gathered if gathering else scene.gathered:
        pieces.draw_wager(painter, pot, gathered, f"Pot {scene.pot:,}", 18)
    for player, seat in scene.seats.items():
        place, earlier = seats[player], frame.earlier(player)
        if gathering and earlier.bet:
            pieces.draw_chips(painter, between(place.bet, pot, eased(progress / 0.6)), earlier.bet)
        if seat.won:
            at = between(pot, place.bet, 1 if earlier.won else eased(progress))
            pieces.draw_wager(painter, at, seat.won, size=15)
        elif progress < 1 and seat.bet > earlier.bet:
            if earlier.bet:
                pieces.draw_wager(painter, place.bet, earlier.bet)
            at = between(place.plate.center(), place.bet, eased(progress))
            pieces.draw_chips(painter, at, seat.bet - earlier.bet)
        elif seat.bet:
            pieces.draw_wager(painter, place.bet, seat.bet)


def _order(scene: Scene, player: str) -> str:
    """When a player acts, such as "acts first". The order is shuffled each hand, so seats do not
    show it."""
    live = list(scene.live)
    over = scene.is_paid or any(seat.shown for seat in scene.seats.values())
    if over or not scene.ante or player not in live or len(live) < 2:
        return ""
    return "acts last" if player == live[-1] else f"acts {_ORDINALS[live.index(player)]}"


def _mood(scene: Scene, player: str) -> Mood:
    seat = scene.seats[player]
    if scene.is_paid:
        return "glad" if seat.won else "glum" if seat.shown else "calm"
    return "tense" if is_all_in(scene) and seat.shown else "calm"
