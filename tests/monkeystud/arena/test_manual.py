import json
import re
from pathlib import Path

from tests.monkeystud.running import run

PAGE = Path(__file__).parents[3] / "docs" / "writing-a-bot.md"


def test_each_bot_in_the_manual_is_better_than_the_last(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new-bot", "v1")
    steps = re.findall(r"`(v\d)/bot.py`:\s+```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    for folder, source in steps:
        Path(folder).mkdir()
        Path(folder, "bot.py").write_text(source)
    for bots in (["v2", "v1", "--against", "p_odds"], ["v3", "p_odds"]):
        assert json.loads(run("-s", 1, "compare", *bots, "--json").stdout)["verdict"] == "better"
