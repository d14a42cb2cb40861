import re

import pytest

from gamelab.errors import BadInput
from gamelab.monkeystud.arena.contest.hand_ins import list_hand_ins, unpack
from tests.monkeystud.arena.hand_ins import CALLER, FOLDER, write
from tests.zips import zipped

ENTERED = {
    "a folder": {"ana/bot.py": CALLER},
    "nested, beside an old copy": {"ana/hw/bot.py": CALLER, "ana/hw/old/bot.py": FOLDER},
    "a lone file": {"ana.py": CALLER},
    "another name": {"ana/My Bot (1).py": CALLER, "ana/cards.py": "x = 1"},
    "from Notepad": {"ana/bot.py.txt": CALLER, "ana/readme.txt": "Have fun"},
    "in capitals": {"ana/Bot.PY": CALLER},
    "a Mac's zip": {"ana.zip": zipped({"hw/bot.py": CALLER, "__MACOSX/bot.py": FOLDER})},
    "PowerShell's zip": {"ana.ZIP": zipped({"hw\\src\\bot.py": CALLER})},
    "a zip in a zip": {"ana.zip": zipped({"final.zip": zipped({"bot.py": CALLER})})},
    "a zip in a folder": {"ana/a.zip": zipped({"bot.py": CALLER}), "ana/essay.pdf": "%PDF"},
    "a whole clone": {
        "ana/mine/bot.py": CALLER,
        "ana/p_random/bot.py": FOLDER,
        "ana/.venv/bot.py": FOLDER,
    },
}
REJECTED = {
    "more than one bot: v1/bot.py and v2/bot.py": {"a/v1/bot.py": CALLER, "a/v2/bot.py": FOLDER},
    "bot.ipynb is a notebook": {"a/bot.ipynb": "{}"},
    "a.rar cannot be unpacked": {"a.rar": "Rar!"},
    "no Python file, only essay.pdf": {"a/essay.pdf": "%PDF"},
    "It is empty": {"a/.DS_Store": ""},
    "a.zip is damaged": {"a.zip": zipped({"bot.py": CALLER})[:40]},
    "outside its own folder": {"a.zip": zipped({"bot.py": CALLER, "..\\..\\b.py": ""})},
    "over the limit of 50 MB": {"a.zip": zipped({"bot.py": CALLER, "big": bytes(50_000_001)})},
}


@pytest.mark.parametrize("how", ENTERED)
def test_the_bot_is_found_however_it_was_packed(tmp_path, how):
    folder = write(tmp_path / "class", ENTERED[how] | {".DS_Store": "", "Thumbs.db": ""})
    before = sorted(folder.rglob("*"))
    [hand_in] = list_hand_ins(folder)
    files = unpack(hand_in, tmp_path / "copy")
    assert hand_in.name == "ana"
    assert (files.root / files.bot / "bot.py").read_text() == CALLER
    assert sorted(folder.rglob("*")) == before


@pytest.mark.parametrize("reason", REJECTED)
def test_the_rest_are_given_their_reason(tmp_path, reason):
    [hand_in] = list_hand_ins(write(tmp_path / "class", REJECTED[reason]))
    with pytest.raises(BadInput, match=re.escape(reason)):
        unpack(hand_in, tmp_path / "copy")
    assert {each.name for each in tmp_path.iterdir()} == {"class", "copy"}


def test_namesakes_keep_their_endings(tmp_path):
    write(tmp_path, {"ana/bot.py": CALLER, "ana.zip": "", "bo.zip": "", "old/marks.csv": ""})
    assert [each.name for each in list_hand_ins(tmp_path)] == ["ana", "ana.zip", "bo"]
