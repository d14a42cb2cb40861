import textwrap

import pytest


@pytest.fixture
def bot(tmp_path):
    """Write a bot, and return its folder."""

    def bot(source, name="mine"):
        folder = tmp_path / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "bot.py").write_text(textwrap.dedent(source), encoding="utf-8")
        return str(folder)

    return bot
