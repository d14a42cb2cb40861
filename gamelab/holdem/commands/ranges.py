"""`gamelab holdem range`, `compare` and `outs`."""

import click

from gamelab import terminal
from gamelab.errors import BadInput
from gamelab.holdem.commands.table_options import (
    cards_options,
    print_table_read,
    read_table,
    readings,
    table_options,
)
from gamelab.holdem.games import SIZE_WORDS

_CURVE_POINTS = 101


@click.command("range")
@click.argument("text", metavar="RANGE", nargs=-1, required=True)
@cards_options
@click.option("--keep", multiple=True, metavar="[STREET:]HIT", help="Keep only these hits.")
@click.option("--drop", multiple=True, metavar="[STREET:]HIT", help="Drop these hits.")
@terminal.json_option
def show_range(
    text: tuple[str, ...],
    board: str,
    dead: str,
    keep: tuple[str, ...],
    drop: tuple[str, ...],
    as_json: bool,
) -> None:
    """How a range is read, what it flops or hits on a board, and what is left once it is narrowed.

    \b
    gamelab holdem range "{100:QQ+,AKs,50:JJ}"
    gamelab holdem range 20% --board Kh9h4c2s --keep "flop:top pair+, flush draw"
    """
    from gamelab.holdem import report
    from gamelab.holdem.hits.filters import count_hits, read_filters
    from gamelab.holdem.hits.flops import flop_chances
    from gamelab.holdem.ranges.format import size_words, write_live
    from gamelab.holdem.scenario import Scenario, Seat

    scenario = read_table(text, board, dead)
    street = scenario.street
    if len(text) > 1:
        raise BadInput("Give one range, in quotes if it holds spaces.")
    filters = [each for hits in keep for each in read_filters(hits, street, True)]
    filters += [each for hits in drop for each in read_filters(hits, street, False)]
    seat = Seat(text[0], filters=tuple(filters))
    spot = Scenario((seat, Seat()), board, dead).spot()
    left, hands = spot.weights[0], write_live(spot.weights[0], spot.board + spot.dead)
    total, hits = float(left.sum()), count_hits(left, spot.board) if street else {}
    flops = {} if spot.board else flop_chances(left)
    if as_json:
        [read_as] = readings(scenario)
        found = {"read_as": read_as, "range": hands, "combos": total, "hits": hits, "flops": flops}
        terminal.print_json(found)
        return
    rest = [f"Left: {size_words(left)}: {hands}"] if spot.board or spot.dead else []
    print_table_read(Scenario((seat,), board, dead), rest)
    if hits:
        rows = (
            (hit, f"{round(count, 2):g}", report.percent(round(count / total, 12), most=1))
            for hit, count in hits.items()
        )
        terminal.print_table(("Hit", "Combos", "Share"), rows)
    if flops:
        chances = [(hit, report.percent(chance)) for hit, chance in flops.items()]
        terminal.print_table(("On the flop", "Chance"), chances)


@click.command()
@click.argument("hands", metavar="RANGE RANGE", nargs=-1, required=True)
@cards_options
@terminal.json_option
def compare(hands: tuple[str, ...], board: str, dead: str, as_json: bool) -> None:
    """Two ranges side by side: their equity, and how it is spread over their hands.

    \b
    gamelab holdem compare "77+,AJ+,KQ" 40% --board Kh9h4c
    """
    from gamelab.holdem import report
    from gamelab.holdem.ranges import combos
    from gamelab.holdem.study.distribution import BANDS, distribution, hand_by_hand

    scenario = read_table(hands, board, dead)
    if len(hands) != 2:
        raise BadInput(f"Give two ranges, not {len(hands)}. Quote each that holds spaces.")
    *_, updates = hand_by_hand(scenario.spot(), (0, 1))
    result, spreads = updates[0].result, [distribution(update) for update in updates]
    if as_json:
        players = [
            {
                "equity": odds.equity,
                "std_error": odds.std_error,
                "bands": spread.bands(),
                "curve": spread.curve(_CURVE_POINTS),
                "combos": {
                    combos.combo_name(combo): equity
                    for combo, equity in zip(
                        spread.combos.tolist(), spread.equities.tolist(), strict=True
                    )
                },
                "read_as": read_as,
            }
            for odds, spread, read_as in zip(
                result.players, spreads, readings(scenario), strict=True
            )
        ]
        terminal.print_json({"method": result.method, "players": players})
        return
    print_table_read(scenario)
    rows = [("Equity", *map(report.equity, result.players))]
    rows += [
        (f"Hands with {band.lower()}", *(report.percent(s.bands()[band], most=1) for s in spreads))
        for band in BANDS
    ]
    terminal.print_table(("", "Seat 1", "Seat 2"), rows)


@click.command()
@table_options
@terminal.json_option
def outs(
    hands: tuple[str, ...], game: str, board: str, dead: str, seat: int, as_json: bool
) -> None:
    """The cards that help a hand on the flop or the turn, and its equity after each card.

    \b
    gamelab holdem outs 6h5h "JJ+,77,AJs" --board 2h7hJd
    """
    from gamelab import cards
    from gamelab.holdem import report

    scenario, player = read_table(hands, board, dead, game), seat - 1
    spot = scenario.any_spot()
    if len(spot.board) not in (3, 4) or player not in spot.hands:
        known = SIZE_WORDS[scenario.rules.hand_size]
        raise BadInput(f"Outs need a flop or a turn, and {known} known cards in seat {seat}.")

    from gamelab.holdem.engine.equity import Options, answer
    from gamelab.holdem.study.outs import outs as find_outs
    from gamelab.holdem.study.streets import next_cards

    now = answer(spot, Options(seed=1)).players[player]
    *_, results = next_cards(spot)
    after = {card: result.players[player] for card, result in results.items()}
    found = find_outs(spot, player, now, after)
    assert found is not None
    if as_json:
        listed = list(map(cards.name, found.cards))
        terminal.print_json(
            {
                "equity": now.equity,
                "outs": listed if found.wanted else [],
                "threats": [] if found.wanted else listed,
                "next_cards": {
                    cards.name(card): {"equity": odds.equity, "std_error": odds.std_error}
                    for card, odds in after.items()
                },
                "read_as": readings(scenario),
            }
        )
        return
    print_table_read(scenario)
    click.echo(f"Equity {report.equity(now)}. {found.title}.\n{found.detail(spot)}\n")
    rows = [(cards.name(card), report.equity(after[card])) for card in reversed(found.cards)]
    if rows:
        terminal.print_table(("Card", "Equity after it"), rows)
