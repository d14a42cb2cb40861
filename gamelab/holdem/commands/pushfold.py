"""`gamelab holdem pushfold`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from gamelab import terminal, work
from gamelab.errors import BadInput

if TYPE_CHECKING:
    from gamelab.holdem.pushfold.solution import Solution


@click.command()
@click.option(
    "--stacks", required=True, metavar="A,B,...", help="In the order of acting; the blinds last."
)
@click.option("--blinds", default="0.5,1", metavar="SMALL,BIG", show_default=True)
@click.option("--ante", default="0", metavar="N", help="What each seat pays.")
@click.option("--bb-ante", default="0", metavar="N", help="What the big blind pays for all.")
@click.option("--payouts", default="", metavar="A,B,...", help="Play for these prizes, not chips.")
@click.option(
    "--lock", "locks", multiple=True, metavar="TURN=RANGE", help='Such as "BB vs SB=22+,A2+".'
)
@click.option("--hand", metavar="HAND", help="Give this hand's verdict at every turn.")
@terminal.json_option
def pushfold(
    stacks: str,
    blinds: str,
    ante: str,
    bb_ante: str,
    payouts: str,
    locks: tuple[str, ...],
    hand: str | None,
    as_json: bool,
) -> None:
    """Every seat's shoving and calling ranges, where each goes all in or folds.

    \b
    gamelab holdem pushfold --stacks 10,10 --hand 76s
    gamelab holdem pushfold --stacks 6000,3000,500,3000 --blinds 200,400 --payouts 50,30,20
    gamelab holdem pushfold --stacks 10,10 --lock "SB=random"
    """
    from gamelab.holdem.amounts import split_list
    from gamelab.holdem.pushfold.solution import read_hand
    from gamelab.holdem.pushfold.solver import solve
    from gamelab.holdem.pushfold.table import Table

    table = Table.read(split_list(stacks), blinds, ante, payouts, bb_ante)
    locked = {}
    for lock in locks:
        turn, _, hands = lock.partition("=")
        if not hands.strip():
            raise BadInput(f'“{lock}” is not a turn and its range, like "BB vs SB=22+,A2+".')
        locked[table.read_turn(turn)] = hands
    if hand is not None:
        read_hand(hand)
    with terminal.progress_bar("Solving") as show:
        solution = work.finish(solve(table, locked), show)
    if as_json:
        terminal.print_json(_as_json(solution))
    else:
        _print(solution, hand)


def _as_json(solution: Solution) -> dict[str, object]:
    spots = [
        {
            "seat": spot.seat,
            "after": spot.after,
            "hands": {name: play._asdict() for name, play in spot.hands.items()},
        }
        for spot in solution.spots
    ]
    return {"exploitability": solution.exploitability, "spots": spots}


def _print(solution: Solution, hand: str | None) -> None:
    for spot in solution.spots:
        click.echo(solution.heading(spot.turn))
        said = spot.range if hand is None else solution.verdict(hand, *spot.turn).sentence
        click.echo(f"    {said or 'no hand'}")
    click.echo(f"\n{solution.summary}")
    deepest = max((spot.turn for spot in solution.spots), key=solution.table.depth)
    if caveat := solution.caveat(deepest):
        click.echo(caveat)
