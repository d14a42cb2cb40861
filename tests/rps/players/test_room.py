from contextlib import closing

import pytest

from gamelab import players
from gamelab.players import GUEST, PlayerList
from gamelab.rps import FIVE, THREE
from gamelab.rps.match.score import Round
from gamelab.rps.match.two_players import TwoPlayerMatch
from gamelab.rps.players import records
from gamelab.rps.players.matches import Matches
from gamelab.rps.players.room import CORRECTED, Room
from gamelab.storage import Database

R, P, S = THREE
WIN, LOSS = (P, R), (R, P)


@pytest.fixture
def database():
    with closing(Database.open(records.NAME, records.SCHEMA)) as database:
        yield database


@pytest.fixture
def names():
    with closing(Database.open(players.NAME, players.SCHEMA)) as database:
        yield PlayerList(database)


@pytest.fixture
def room(database, names):
    return Room(Matches(database, THREE), names)


def finished(wins, losses, names=("You", "Computer")):
    match = TwoPlayerMatch(THREE, names, lambda: 0)
    match.score.first_to = max(wins, losses)
    for throws in sorted(([WIN] * wins, [LOSS] * losses), key=len):
        for each in throws:
            match.score.add(Round(*each))
    return match


def board(room, names, first_to=3):
    standings = room.matches.leaderboard(names.everyone(), "adaptive", first_to)
    return [(each.place, each.player.name, *each[2:]) for each in standings]


def test_players_rank_by_their_best_match_of_one_length_and_level(room, names, database):
    ada, bo, cy = map(names.add, ("Ada", "Bo", "Cy"))
    said = [
        room.keep_against_computer(finished(*score).score, player, "adaptive")
        for player, score in [
            (ada, (1, 3)),
            (bo, (3, 2)),
            (cy, (3, 2)),
            (ada, (3, 2)),
            (ada, (0, 3)),
        ]
    ]
    room.keep_against_computer(finished(5, 0).score, ada, "adaptive")
    room.keep_against_computer(finished(3, 0).score, ada, "classic")
    Matches(database, FIVE).save(finished(3, 0).score, ada, level="adaptive")
    assert board(room, names) == [
        (1, "Bo", (3, 2), 1, 1, 1),
        (1, "Cy", (3, 2), 1, 1, 1),
        (3, "Ada", (3, 2), 3, 1, pytest.approx(-4 / 3)),
    ]
    assert said[3:] == [
        "A personal best! Number 3 of 3 at first to 3.",
        "Your best is 3–2. Number 3 of 3 at first to 3.",
    ]


def test_a_match_is_kept_once_and_withdrawn_if_its_last_round_is_taken_out(room, names, database):
    score = finished(3, 1).score
    assert room.follow(score)
    room.keep_against_computer(score, GUEST, "adaptive")
    for score.first_to in (3, 1, 5, 3):
        assert not room.follow(score)
    assert len(board(room, names)) == 1
    score.take_out()
    assert not room.follow(score)
    score.add(Round(*WIN))
    assert room.follow(score)
    assert room.keep_against_computer(score, GUEST, "adaptive") == CORRECTED
    assert (board(room, names), database.read("SELECT corrected FROM matches")) == ([], [(1,)])


def test_two_peoples_matches_are_kept_whichever_side_they_take(room, names):
    def play(left, right, *score):
        return room.keep_between_two(finished(*score, (left, right)), (left, right))

    assert play("Ada", "Bo", 2, 0) == "Ada leads Bo 1–0 in matches."
    assert play("Bo", "Ada", 1, 2) == "Ada has won 2 in a row. Ada leads Bo 2–0 in matches."
    assert play("ada", "ADA", 2, 0) == play("", "Guest", 2, 0)
    assert play("Cy", "", 0, 2) == ""
    assert [each.name for each in names.everyone()] == ["Guest", "Ada", "Bo", "Cy"]
    assert [each.won for each in room.matches.rivalries(names.everyone())] == [(2, 0)]


def test_the_guests_matches_are_handed_over_and_a_forgotten_players_are_gone(room, names, database):
    ada = names.add("Ada")
    room.keep_against_computer(finished(3, 1).score, GUEST, "adaptive")
    room.keep_between_two(finished(2, 0), ("Ada", "Bo"))
    assert records.KEEPER.belongings(GUEST.id) == ["1 leaderboard result"]
    records.KEEPER.hand_over(GUEST.id, ada.id)
    assert [each[1] for each in board(room, names)] == ["Ada"]
    records.KEEPER.forget(ada.id)
    assert database.read("SELECT player, rival FROM matches") == [(None, names.with_name("Bo").id)]
