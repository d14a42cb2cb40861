"""A history told step by step: what the table looks like after each, and what to say about it.

It is built from the history and the hole cards that the viewer may see, and nothing else. So
whatever draws it cannot show a hidden card.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gamelab.monkeystud.rules import history as codes
from gamelab.monkeystud.rules.hand_state import BET_INDEX, HandState, Move
from gamelab.monkeystud.rules.history import Event, events
from gamelab.monkeystud.rules.ranking import CARD_TEXT, best_value, name_hand
from gamelab.words import joined

YOU = "You"
ANTES, DEAL, MOVE, SHOWDOWN, PAYOUT = "antes", "deal", "move", "showdown", "payout"

_STEP_OF = {
    codes.SEAT: ANTES, codes.ANTE: ANTES, codes.DOWN: DEAL, codes.UP: DEAL,
    codes.CALL: MOVE, codes.BET: MOVE, codes.FOLD: MOVE,
    codes.REVEAL: SHOWDOWN, codes.WIN: PAYOUT, codes.ODD_CHIPS: PAYOUT,
}  # fmt: skip


@dataclass(frozen=True)
class SeatView:
    chips: int
    bet: int = 0
    """The chips put in since the last card, which have not yet been gathered into the pot."""
    cards: tuple[int | None, ...] = ()
    """The hole card first; None while it is hidden."""
    move: str = ""
    """The player's latest move, such as "Raise to 12"."""
    folded: bool = False
    shown: bool = False
    won: int = 0

    @property
    def seen(self) -> list[int]:
        return [card for card in self.cards if card is not None]


@dataclass(frozen=True)
class Scene:
    seats: Mapping[str, SeatView] = field(default_factory=dict)
    """Each player's seat by id, in playing order."""
    gathered: int = 0
    ante: int = 0

    @property
    def pot(self) -> int:
        return self.gathered + sum(seat.bet for seat in self.seats.values())

    @property
    def is_paid(self) -> bool:
        return any(seat.won for seat in self.seats.values())

    @property
    def live(self) -> dict[str, SeatView]:
        """The seats of the players who have not folded."""
        return {player: seat for player, seat in self.seats.items() if not seat.folded}

    def swept(self) -> "Scene":
        """The scene with the bets gathered into the pot, and the moves that made them forgotten."""
        seats = {
            player: replace(seat, bet=0, move=seat.move if seat.folded else "")
            for player, seat in self.seats.items()
        }
        return Scene(seats, self.pot, self.ante)

    def hand_name(self, player: str) -> str:
        """The name of a hand that can be seen, with its kicker if another shown hand has the same
        pair."""
        rivals = [seat.seen for each, seat in self.seats.items() if seat.shown and each != player]
        return name_hand(self.seats[player].seen, rivals)


class Step(NamedTuple):
    kind: str
    scene: Scene
    lines: list[str]
    tokens: int
    """How much of the history has been told once this step has."""
    player: str
    """The player whose token opens the step."""


def tell(history: str, names: Mapping[str, str], holes: Mapping[str, int]) -> list[Step]:
    """The steps of a whole or unfinished hand. An id with no name stands for itself."""
    steps, state = [], HandState()
    for kind, group in _groups(events(history)):
        if kind != MOVE:  # The bets are gathered into the pot, and their moves forgotten.
            gathered, earlier_moves = list(state.paid), len(state.moves)
        state.read(map(str, group))
        scene, pot = _scene(state, holes, gathered, earlier_moves), sum(state.paid)
        lines = (
            _outcome(group, scene, names, pot)
            if kind == PAYOUT
            else _lines(kind, group, scene, names)
        )
        steps.append(Step(kind, scene, lines, state.tokens, group[0].player))
    return steps


def does(name: str, verb: str) -> str:
    """A verb that agrees: You call, but Ann calls."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"


def listed(names: Sequence[str]) -> str:
    """Such as "Ann, Bo and you"."""
    first, *others = names
    return joined([first, *("you" if name == YOU else name for name in others)])


def sentences(lines: Iterable[str]) -> str:
    return " ".join(f"{line.rstrip('.')}." for line in lines)


def percent(share: float) -> str:
    """Only what is certain shows as 0% or 100%."""
    if 0 < share < 1 and round(100 * share) in (0, 100):
        return "<1%" if share < 0.5 else ">99%"
    return f"{round(100 * share)}%"


def _groups(told: list[Event]) -> Iterator[tuple[str, list[Event]]]:
    start = 0
    for place in range(1, len(told) + 1):
        if place == len(told) or not _belongs(told[place], told[start:place]):
            yield _STEP_OF[told[start].code], told[start:place]
            start = place


def _belongs(event: Event, group: list[Event]) -> bool:
    kind = _STEP_OF[event.code]
    if kind != _STEP_OF[group[0].code]:
        return False
    if kind == MOVE:  # A raise is one player's call and bet.
        return event.player == group[0].player
    # Two deals can follow each other with no token between, when everyone is all in.
    return not any(event[:2] == earlier[:2] for earlier in group)


def _scene(
    state: HandState, holes: Mapping[str, int], gathered: list[int], earlier_moves: int
) -> Scene:
    """`gathered` is what each seat had paid, and `earlier_moves` how many moves had been made,
    when the chips were last swept into the pot."""
    latest = {move.turn.seat: move for move in state.moves[earlier_moves:]}
    seats = {}
    for seat, player in enumerate(state.players):
        bet = state.paid[seat] - (gathered[seat] if gathered else 0)
        hole = [state.shown.get(seat, holes.get(player))] if seat < state.holes_dealt else []
        folded = seat not in state.live
        seats[player] = SeatView(
            chips=state.chips(seat),
            bet=bet,
            cards=(*hole, *state.ups[seat]),
            move="Fold" if folded else _move_words(latest[seat], bet) if seat in latest else "",
            folded=folded,
            shown=seat in state.shown,
            won=state.won[seat],
        )
    return Scene(seats, 0 if state.is_over else sum(gathered), state.ante)


def _move_words(move: Move, bet: int) -> str:
    """For a check, call, bet or raise that leaves `bet` in front of its player."""
    owed = move.turn.to_call
    if move.choice == BET_INDEX:
        return f"Raise to {bet:,}" if owed else f"Bet {bet:,}"
    return f"Call {owed:,}" if owed else "Check"


def _lines(kind: str, group: list[Event], scene: Scene, names: Mapping[str, str]) -> list[str]:
    if kind == ANTES:
        return [f"Everyone antes {scene.ante:,}"]
    lines = []
    for player in dict.fromkeys(event.player for event in group):
        name, seat = names.get(player, player), scene.seats[player]
        if kind == DEAL:
            up = [card for card in seat.cards[1:] if card is not None]
            lines += [f"{does(name, 'get')} {CARD_TEXT[card]}" for card in up[-1:]]
        elif kind == MOVE:
            verb, *amount = seat.move.lower().split()
            all_in = ["and", "are" if name == YOU else "is", "all in"] if not seat.chips else []
            lines.append(" ".join([does(name, verb), *amount, *(all_in if amount else [])]))
        else:
            cards = " ".join(CARD_TEXT[card] for card in seat.seen)
            lines.append(f"{does(name, 'show')} {cards}: {scene.hand_name(player).lower()}")
    return lines


def _outcome(group: list[Event], scene: Scene, names: Mapping[str, str], pot: int) -> list[str]:
    """Who won and with what, who got the odd chips, and who is out."""
    first, _, share = group[0]
    shown = {each: best_value(seat.seen) for each, seat in scene.seats.items() if seat.shown}
    winners = [each for each in shown if shown[each] == shown[first]] or [first]
    held = f" with {scene.hand_name(first).lower()}" if shown else ""
    if beaten := [each for each in shown if each not in winners]:
        held += f", over {scene.hand_name(max(beaten, key=shown.__getitem__)).lower()}"
    who = listed([names.get(each, each) for each in winners])
    if len(winners) == 1:
        lines = [f"{does(who, 'win')} {pot:,}{held}"]
    else:
        lines = [f"{who} split {pot:,}{held}: {int(share):,} each"]
    if (last := group[-1]).code == codes.ODD_CHIPS:
        odd = "the odd chip" if last.value == "1" else f"the {last.value} odd chips"
        lines.append(f"{does(names.get(last.player, last.player), 'get')} {odd}, by lot")
    broke = [each for each in beaten if not scene.seats[each].chips]
    if out := [names.get(each, each) for each in broke]:
        lines.append(f"{listed(out)} {'are' if out[1:] or out == [YOU] else 'is'} knocked out")
    return lines
