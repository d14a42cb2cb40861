import random
from contextlib import closing

import pytest

from gamelab.monkeystud.hosting.entrants import PERSON, enter
from gamelab.monkeystud.master.player import Master
from gamelab.monkeystud.table.records import Records
from gamelab.monkeystud.table.schema import SCHEMA
from gamelab.monkeystud.table.seated_bots import SeatedBots
from gamelab.monkeystud.table.session import Session
from gamelab.storage import Database
from tests.monkeystud.spots import dealt


def test_the_master_remembers_a_game_that_was_left_and_resumed(monkeypatch):
    mixes, mix = [], Master.mix
    monkeypatch.setattr(Master, "mix", lambda *call: mixes.append(mix(*call)) or mixes[-1])

    def answer(bots):
        with closing(bots):
            bots.decide(dealt("3d 7d", "2h 5c", moves="C", ante=60, chips=900).view("b"))
        return mixes[-1]

    session = Session.new(enter([("Zoë", PERSON), ("p_master", "p_master")]), random.Random(1))
    bots, game = SeatedBots(session.bots, 1), None
    with closing(Database.open("monkeystud", SCHEMA)) as database:
        records = Records(database)
        for _ in range(10):
            while (player := session.hand.to_act) is not None:
                session.act("F" if player == "a" else bots.decide(session.hand.view(player)).move)
            game = records.save(game, session, now=0)
            bots.end_hand(session.hand, list(session.entrants))
            session.next_hand()
        assert all(list(hand.holes) == ["a"] for hand in records.hands(game))
        resumed = SeatedBots(session.bots, 2, records.hands_as_dealt(game))
    never_left = answer(bots)
    assert answer(resumed) == pytest.approx(never_left)
    assert answer(SeatedBots(session.bots, 1)) != pytest.approx(never_left, abs=0.02)
