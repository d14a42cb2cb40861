import json
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelab.errors import BadInput
from gamelab.rps import THREE, Move, Tells
from gamelab.rps.match.played import Played
from gamelab.rps.opponents.adaptive.prior import shipped_prior
from gamelab.rps.players.csv_games import MAX_MEGABYTES, read_games, write_game
from tests.commands import gamelab
from tests.rps.players.in_process import rps

R, P, S = THREE
CLEAN = "game,round,player,opponent\n1,1,R,P\n1,2,S,S\n2,1,P,R\n"
GAMES = [[Played(R, P), Played(S, S)], [Played(P, R)]]


@pytest.fixture
def file(tmp_path):
    def file(text, encoding="utf-8"):
        path = tmp_path / "my games.csv"
        path.write_bytes(text.encode(encoding))
        return path

    return file


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        "\ufeffMy games;;;\r\n\r\nGame;Round;PLAYER;Opponent\r\n1;1;Rock;paper\r\n;;;\r\n"
        "1;2; s ;SCISSORS\r\n2;1;p;r\r\n",
        "Notes,Computer move,Player move,Round,Game\nx,P,R,1,a 1\n,S,S,2,a\xa0１\n,R,P,1,b\n",
        'game,round,player,opponent\n1,"1,000",S,S\n2,1.0,P,R\n1,999,R,P\n',
        "game,round,player,opponent\n1,1,R,P\n,2,S,S\ngame,round,player,opponent\n2,1,P,R\nSum,4\n",
    ],
    ids=["clean", "no header", "spreadsheet", "other columns", "sorted", "merged and pasted"],
)
def test_a_file_reads_the_same_however_it_was_saved(file, text):
    assert read_games(file(text)) == GAMES


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (CLEAN + "\n2,2,well,R\n", "line 6: 'well' is not a move"),
        (CLEAN + "2,2,R,lizard\n", "line 5: 'lizard' is not a move"),
        (CLEAN + "2,2,R\n", "line 5: the opponent's move is missing"),
        ("player,opponent,hand\nR,P,lots\n", "line 2: hand is 'lots'"),
        ("game,round,player,opponent\n", "holds no rounds"),
        ("name,age\nAda,36\n", "needs the columns game, round, player, opponent"),
    ],
)
def test_a_bad_file_names_its_line(file, text, complaint):
    with pytest.raises(BadInput, match=complaint):
        read_games(file(text))


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as big:
        big.truncate(MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(BadInput, match="larger than the limit"):
        read_games(tmp_path / "big.csv")


CELLS = st.sampled_from(["game", "round", "player", "opponent", "hand", "R", "p", "1", "", "1e999"])


@given(st.lists(st.lists(CELLS | st.text(max_size=4), max_size=5), max_size=6), st.booleans())
def test_any_file_gives_games_or_a_clear_error(file, rows, with_header):
    text = CLEAN * with_header + "\n".join(map(",".join, rows))
    try:
        games = read_games(file(text))
    except BadInput as error:
        assert "my games.csv" in str(error)  # noqa: PT017
    else:
        assert all(isinstance(played.player, Move) for game in games for played in game)


def test_an_export_reads_back_and_its_name_is_no_formula(tmp_path):
    game = [Played(R, P, Tells(0.25, None, 1.0, weights=(0.5, 0.25, 0.25))), Played(S, R)]
    write_game(tmp_path / "out.csv", '=HYPERLINK("x");1', game)
    assert read_games(tmp_path / "out.csv") == [game]
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[1].startswith("\"'=")


def test_replay_scores_from_the_computers_side(file):
    always_wins_with_rock = file("player,opponent\n" + "rock,scissors\n" * 50)
    for level in ("classic", "adaptive"):
        result = json.loads(rps("replay", always_wins_with_rock, "--level", level, "--json"))
        assert result["rounds"] == 50
        assert result["score"] == 2 * (result["wins"] - result["losses"]) > 80


def test_replay_takes_five_moves_only_when_told(file):
    five = file("player,opponent\n" + "Spock,lizard\n" * 20)
    assert "line 2" in gamelab("rps", "replay", five, status=2).stderr
    assert "overstates" in rps("replay", five, "--five")


def test_refitting_is_seeded_and_gives_weights_like_those_shipped(file, tmp_path):
    luck = Random(0)
    games = file("".join(f"{luck.choice('RPS')},{luck.choice('RPS')}\n" for _ in range(60)))
    for name in ("a.npz", "b.npz"):
        rps("fit-prior", games, "--out", tmp_path / name, "--seed", 3)
    with np.load(tmp_path / "a.npz") as first, np.load(tmp_path / "b.npz") as second:
        for name, shipped in shipped_prior()._asdict().items():
            assert first[name].shape == shipped.shape
            assert np.array_equal(first[name], second[name])


def sides(tmp_path, text):
    path = tmp_path / "games.csv"
    path.write_text(text, "utf-8")
    return [(x.player[0], x.computer[0]) for game in read_games(path) for x in game]


@pytest.mark.parametrize("header", ["Computer,Me", "opponent,me", "Opp,Human", "CPU,User"])
def test_a_header_in_other_words_keeps_the_sides(tmp_path, header):
    assert sides(tmp_path, f"{header}\nR,P\nS,P\n") == [("p", "r"), ("p", "s")]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Ada,Bo\nR,P\n", "line 1: which of 'Ada' and 'Bo' is the person"),
        ("game,round,opponent,you\n1,1,R,P\n", "which of 'opponent' and 'you'"),
        ("me,player,computer\nR,P,S\n", "me and player could each be the player's move"),
        ('round,player,opponent,note\n1,R,P,"lucky\n2,S,R,\n3,P,P,\n', "line 2: a quote is opened"),
        ('player,opponent,note\nR,P,"6 tall\nS,R,\nP,P,5" short\n', "line 2: a quote is opened"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(tmp_path, text, why):
    with pytest.raises(BadInput, match=why):
        sides(tmp_path, text)


def test_a_round_that_names_its_winner_and_loser_is_no_header(tmp_path):
    text = 'player,opponent,winner,loser\nR,R,,\nS,P,player,opponent\nP,P,"a long\nnote",\n'
    assert sides(tmp_path, text) == [("r", "r"), ("s", "p"), ("p", "p")]
