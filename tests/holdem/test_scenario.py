import random

import pytest

from gamelab.cards import read_cards
from gamelab.errors import BadInput
from gamelab.holdem import calculate
from gamelab.holdem.editor import Editor
from gamelab.holdem.scenario import Scenario, Seat

MANY = "".join(rank + suit for rank in "23456789TJQ" for suit in "cdhs")


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AcAc", "KK"], {}, "Seat 1: Ac is used twice"),
        (["AcKd", "Ac2d"], {}, "Seat 2: Ac is already in seat 1"),
        (["AcKd", "QQ"], {"board": "2c Kd 3h"}, "Board: Kd is already in seat 1"),
        (
            ["AcKd", "QQ"],
            {"board": "2c3c4c", "dead": "3c"},
            "Dead cards: 3c is already on the board",
        ),
        (["AcKd", "QQ"], {"board": "2c3c4c5c6c7c"}, "at most five cards, not 6"),
        (["AcKd", "QQ"], {"board": "2c3x"}, "Board: “3x” is not a card"),
        (["KK", "AA"], {"board": "AhAdAc"}, "Seat 2: no hand .* because of the board"),
        (["AA", "AsKd", "AhKc", "Ad??"], {}, "no hand .* because of seat"),
        (["AA", "KK"], {"dead": MANY}, "Dead cards: 1 too many"),
        (["AA"], {}, "2 to 10 players, not 1"),
        (["random"] * 11, {}, "2 to 10 players, not 11"),
        (["AA", " "], {}, "Seat 2: the hand is empty"),
        ("AA KK", {}, "as a list"),
        (["AA", "KK"], {"trials": 0}, "number of trials"),
        (["AA", "KK"], {"trials": 2.5}, "number of trials"),
        (["AA", "KK"], {"threads": 0}, "number of threads"),
        (["AA", "KK"], {"seed": -1}, "seed"),
        (["AA", "KK"], {"error": float("nan")}, "error"),
        (["AA", "KK"], {"exact": True, "trials": 5}, "one or the other"),
    ],
)
def test_bad_input_is_named(players, options, message):
    with pytest.raises(ValueError, match=message):
        calculate(players, **options)


def test_a_folded_seats_known_cards_turn_dead():
    seats = (Seat("AhKh"), Seat("2c2d", True), Seat("Qs??", True), Seat("JJ+", True), Seat())
    spot = Scenario(seats, dead="3s").spot()
    assert (spot.seats, set(spot.dead)) == ((0, 4), set(read_cards("3s2c2dQs")))
    with pytest.raises(BadInput, match="two players must stay"):
        Scenario(seats[:2]).spot()


def test_lists_of_cards_are_taken_as_text():
    assert calculate([["Ah", "Kd"], "QQ"], ["2c", "3c", "4d"]) == calculate(
        ["AhKd", "QQ"], "2c3c4d"
    )


def editor_with(*picked):
    editor = Editor(Scenario(), random.Random(1))
    for card in picked:
        editor.pick(*read_cards(card))
    return editor


def test_picked_cards_fill_the_hand_then_the_board_then_the_next_seat():
    assert editor_with("Ah").scenario.text(0) == "Ah ??"
    editor = editor_with("Ah", "Kd", "2c", "3c", "4c", "5c", "6c", "Qs", "Qd")
    assert editor.scenario == Scenario((Seat("Ah Kd"), Seat("Qs Qd")), "2c 3c 4c 5c 6c")


def test_picking_a_used_card_takes_it_back_to_be_replaced():
    assert editor_with("Ah", "Kd", "2c", "Ah", "Js").scenario.text(0) == "Kd Js"


def test_one_gesture_is_one_undo():
    editor = editor_with("Ah", "Kd")
    for text in ("Q", "QQ", "QQ+"):
        editor.write(1, text, gesture="typing")
    editor.undo()
    assert editor.scenario == Scenario((Seat("Ah Kd"), Seat()))
    editor.redo()
    assert editor.scenario.text(1) == "QQ+"


def test_dealing_goes_street_by_street_and_starts_again():
    editor, sizes = editor_with(), []
    for _ in range(6):
        editor.deal()
        spot = editor.scenario.spot()
        assert list(spot.known) == [0]
        sizes.append(len(spot.board))
    assert sizes == [0, 3, 4, 5, 0, 3]


def test_a_fold_is_on_the_street_that_shows_and_a_position_is_held_once():
    editor = editor_with("Ah", "Kd", "2c", "3c", "4c", "5c")
    editor.add_seat()
    editor.point_at(2)
    editor.toggle_fold()
    assert editor.scenario.folded == [2]
    editor.pick(*read_cards("5c"))
    assert editor.scenario.folded == []
    editor.name_seat(1, " Zoë ", "BB")
    editor.name_seat(2, "", "BB")
    assert [editor.scenario.name(seat) for seat in range(3)] == ["You", "Zoë", "BB"]
    assert [seat.position for seat in editor.scenario.seats] == ["", "", "BB"]


def test_undo_advises_the_same_player():
    editor = Editor(Scenario.of(["AA", "KK", "QQ", "JJ"]), random.Random(1))
    editor.set_table(advised=2)
    editor.remove_seat(1)
    assert editor.scenario.text(editor.advised) == "QQ"
    editor.undo()
    assert (len(editor.scenario.seats), editor.scenario.text(editor.advised)) == (4, "QQ")


@pytest.mark.parametrize(
    ("typed", "seats"),
    [
        ("AK VS. QQ v 15%", ["AK", "QQ", "15%"]),
        ("A♥ K♥  10♠ 10♦", ["A♥ K♥", "10♠ 10♦"]),
        ("AhKh,QsQd", ["AhKh,QsQd", ""]),
        ("AhKh AhQh", ["AhKh AhQh", ""]),
        ("AK QQ", ["AK QQ", ""]),
    ],
)
def test_a_line_holds_several_seats_or_one_range(typed, seats):
    editor = Editor(Scenario(), random.Random(1))
    editor.type_at(0, typed)
    assert [seat.text for seat in editor.scenario.seats] == seats


def test_the_first_position_places_the_whole_table():
    editor = Editor(Scenario().with_players(4), random.Random(1))
    editor.place_seat(1, "BB")
    assert [seat.position for seat in editor.scenario.seats] == ["SB", "BB", "CO", "BTN"]
