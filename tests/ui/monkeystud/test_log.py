import pytest

from gamelab.monkeystud.rules.narration import DEAL, tell
from gamelab.ui.monkeystud.log import Log


@pytest.mark.parametrize("name", ["Dana", "דנה", "ليلى"])
def test_a_rank_is_drawn_just_left_of_its_suit_after_any_name(lab, qtbot, name):
    log = Log("")
    qtbot.addWidget(log)
    log.show()
    history = "a:S:20 b:S:20 a:A:1 b:A:1 a:D:xx b:D:xx a:U:7h b:U:9s"
    for step in tell(history, {"a": name, "b": name}, {}):
        if step.kind == DEAL:
            log.add_step(step, "")
    block = log.document().lastBlock()
    line = block.layout().lineAt(0)
    for card in ("7♥", "9♠"):
        start = block.text().index(card)
        rank, suit = (line.glyphRuns(start + n, 1)[0].positions()[0].x() for n in (0, 1))
        assert 0 < suit - rank < 15
