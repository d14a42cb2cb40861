"""When someone is all in and called, no decision is left, so a person's screen turns the cards up.

Only the telling changes. The engine still asks every bot in every round, and shows it nothing more.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gamelab.monkeystud.analysis.spot import INDEX
from gamelab.monkeystud.rules.hand import CARDS_EACH
from gamelab.monkeystud.rules.narration import DEAL, MOVE, Scene, Step, does
from gamelab.monkeystud.rules.ranking import CARD_TEXT

ALL_IN = "all in"
"""The kind of step that turns the cards up."""


def turned_up(steps: Sequence[Step], names: Mapping[str, str]) -> list[Step]:
    """A shown-down hand with its cards face up from the all-in, and without the forced checks."""
    final = steps[-1].scene.live if steps else {}
    called = next((place for place, step in enumerate(steps) if _is_called(step)), None)
    if called is None or not all(seat.shown for seat in final.values()):
        return list(steps)
    holes = {player: seat.seen[0] for player, seat in final.items()}

    def face_up(scene: Scene) -> Scene:
        seats = {
            player: replace(seat, cards=(holes[player], *seat.cards[1:]), shown=True)
            for player, seat in scene.live.items()
        }
        return replace(scene, seats={**scene.seats, **seats})

    last = steps[called]
    shows = [f"{does(names.get(each, each), 'show')} {CARD_TEXT[holes[each]]}" for each in holes]
    lines = ["All in: the cards go face up", *shows]
    moment = last._replace(kind=ALL_IN, scene=face_up(last.scene.swept()), lines=lines)
    rest = [step._replace(scene=face_up(step.scene)) for step in steps[called + 1 :]]
    return [*steps[: called + 1], moment, *(step for step in rest if step.kind != MOVE)]


def is_all_in(scene: Scene) -> bool:
    """Whether a player's last chip is in a pot that has yet to be won."""
    return not scene.is_paid and any(not seat.chips for seat in scene.live.values())


def is_running_out(scene: Scene) -> bool:
    """Whether the cards are face up with more to come."""
    return any(seat.shown and len(seat.cards) < CARDS_EACH for seat in scene.live.values())


def chances(scene: Scene) -> dict[str, float]:
    """The share of the pot that each player still in wins on average, once all are face up."""
    from gamelab.monkeystud.analysis.odds import face_up_equities  # It loads numba.

    hands = [[INDEX[card] for card in seat.seen] for seat in scene.live.values()]
    seen = [INDEX[card] for seat in scene.seats.values() for card in seat.seen]
    return dict(zip(scene.live, map(float, face_up_equities(hands, seen)), strict=True))


def _is_called(step: Step) -> bool:
    """Whether this step leaves an all-in matched by everyone still in, with cards to come."""
    live = list(step.scene.live.values())
    matched = len(live) > 1 and len({seat.bet for seat in live}) == 1
    to_come = 2 <= len(live[0].cards) < CARDS_EACH
    return step.kind in (DEAL, MOVE) and is_all_in(step.scene) and matched and to_come
