"""A person's game in the terminal."""

import re
import sys

import click

from gamelab import terminal
from gamelab.monkeystud.arena.log import RunLog
from gamelab.monkeystud.hosting.lineup import Lineup
from gamelab.monkeystud.rules.hand import Hand, View
from gamelab.monkeystud.rules.history import BET, CALL, FOLD
from gamelab.monkeystud.rules.narration import ANTES, DEAL, PAYOUT, Scene, Step, does
from gamelab.monkeystud.rules.ranking import CARD_TEXT, CLASS_NAMES, name_hand
from gamelab.monkeystud.table.all_in import ALL_IN
from gamelab.monkeystud.table.dealer import Dealer, Phase
from gamelab.monkeystud.table.move_labels import offers
from gamelab.monkeystud.table.session import Session
from gamelab.words import counted

RULES = f"""\
MonkeyStud: 32 cards, 2 to 9. You get one card down and three up, with betting after each up card.
The best three cards win: {" > ".join(reversed(CLASS_NAMES)).lower()}.
A bet is the size of the pot, and the ante rises every hand. Win every chip."""

_QUIT = "Q"
_REPLIES = {
    "f": FOLD, "fold": FOLD, "c": CALL, "call": CALL, "check": CALL,
    "b": BET, "bet": BET, "r": BET, "raise": BET, "q": _QUIT, "quit": _QUIT, "exit": _QUIT,
}  # fmt: skip
_SUITS = {"c": ("♣", "green"), "d": ("♦", "blue"), "h": ("♥", "red"), "s": ("♠", None)}


def play_in_terminal(session: Session, lineup: Lineup, log: RunLog) -> None:
    """Play until the one person has won, is out of chips, or leaves."""
    [person] = session.people
    click.echo(RULES)
    dealer = Dealer(session)
    dealer.begin()
    while dealer.phase is not Phase.OVER:
        match dealer.advance():
            case Step() as step:
                _narrate(step, session.number)
            case View() as view:
                dealer.play(lineup.decide(*view))
            case Hand():
                _end_hand(session, lineup, log)
            case None if dealer.phase is Phase.SHOWDOWN:
                dealer.carry_on()
            case None if dealer.phase is Phase.TURN:
                _show_table(dealer.steps()[-1].scene, session)
                if (reply := _ask(session.hand)) == _QUIT:
                    _say(f"\nYou leave the table with {session.hand.chips[person]:,} chips.")
                    return
                dealer.play(reply)
    log.chips(session.game.chips)
    winner = session.game.winner
    ending = f"{does(session.names[winner], 'win')} the game" if winner else "You are out"
    _say(f"\n{ending} after {counted(session.number, 'hand')}.", bold=True)


def _narrate(step: Step, hand_number: int) -> None:
    if step.kind == ANTES:
        _say(f"\n── Hand {hand_number} ──", bold=True)
    for line in [", ".join(step.lines)] if step.kind == DEAL else step.lines:
        _say(line, bold=step.kind in (ALL_IN, PAYOUT))


def _end_hand(session: Session, lineup: Lineup, log: RunLog) -> None:
    lineup.end_hand(session.hand, list(session.entrants))
    log.hand(session.hand.history, session.entrants)
    # Neither a bot's output nor its whole fault is shown: both could hold its hole card.
    for fault in lineup.take_faults():
        name = session.names[fault.view.player_id]
        sits_out = " It sits out from here on." if fault.benched else ""
        terminal.warn(f"{name} had a fault ({fault.trouble.kind}).{sits_out}")


def _show_table(scene: Scene, session: Session) -> None:
    width = max(map(len, session.names.values()))
    click.echo()
    for player, seat in scene.seats.items():
        cards = " ".join("··" if card is None else CARD_TEXT[card] for card in seat.cards)
        mine = player in session.people
        note = "folded" if seat.folded else name_hand(seat.seen).lower() if mine else ""
        line = f"  {session.names[player]:<{width}}  {seat.chips:>6,}   {cards:<11}  {note}"
        _say(line.rstrip(), bold=mine)


def _ask(hand: Hand) -> str:
    choices = [f"[{move}] {offer.words}" for move, offer in offers(hand).items() if offer.is_open]
    while True:
        click.echo(f"Pot {hand.pot:,}.  {'  '.join(choices)}  [Q] Quit > ", nl=False)
        try:
            typed = input()
        except (EOFError, KeyboardInterrupt):
            return _QUIT
        except UnicodeDecodeError:
            typed = "?"
        word = typed.strip().lower()
        if word == "check" and hand.to_call:
            click.echo(f"You cannot check: staying in costs {hand.to_call:,}.")
        elif reply := _REPLIES.get(word):
            return reply
        else:
            click.echo("Type F, C, B or Q, then Enter.")


def _say(line: str, bold: bool = False) -> None:
    """Print a line, with suits as coloured signs where a terminal can show them."""

    def paint(card: re.Match[str]) -> str:
        sign, colour = _SUITS[card[2]]
        return click.style(card[1] + sign, fg=colour, bold=True) + click.style(
            "", bold=bold, reset=False
        )

    line = terminal.plain(line)
    if sys.stdout.isatty() and sys.stdout.encoding.lower().startswith("utf"):
        line = re.sub(r"(?<= )([2-9])([cdhs])\b", paint, line)
    click.secho(line, bold=bold)
