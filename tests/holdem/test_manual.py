"""The Python examples in the Hold'em manual run, and give what their comments say."""

import ast
import doctest
import re
from pathlib import Path

import pytest

from gamelab import holdem
from gamelab.holdem.history.example import EXAMPLE

PAGES = sorted((Path(__file__).parents[2] / "docs").glob("*.md"))
EXAMPLES = [
    pytest.param(code, id=page.stem)
    for page in PAGES
    for code in re.findall(r"(?s)```python\n(.*?)```", page.read_text(encoding="utf-8"))
    if "gamelab.holdem" in code
]


@pytest.mark.parametrize("code", EXAMPLES)
def test_an_example_gives_what_its_comments_say(code, tmp_path, monkeypatch):
    """A comment after an expression is its value, in which ... stands for anything."""
    monkeypatch.chdir(tmp_path)
    Path("today.txt").write_text(EXAMPLE, encoding="utf-8")
    names, lines, checked = {}, code.splitlines(), 0
    for statement in ast.parse(code).body:
        source = ast.unparse(statement)
        comment = lines[statement.end_lineno - 1].partition("  # ")[2]
        if isinstance(statement, ast.Expr) and comment:
            value = repr(eval(source, names))
            assert doctest.OutputChecker().check_output(comment, value, doctest.ELLIPSIS), value
            checked += 1
        else:
            exec(source, names)
    assert checked


def test_every_public_function_has_an_example():
    shown = "".join(example.values[0] for example in EXAMPLES)
    assert [name for name in holdem.__all__ if name.islower() and f"{name}(" not in shown] == []


def test_hands_are_ranked_by_their_best_five():
    rank = holdem.rank_hand
    assert rank("Ah2d 3c4d5hKc9s") > rank("KsKd 3c4d5hKc9s")
    assert rank("AhKd Ad9c7s4h2c") == rank("AsKc Ad9c7s4h2c")


@pytest.mark.parametrize(
    ("function", "given", "words"),
    [
        (holdem.rank_hand, "AhKd", "5 to 7"),
        (holdem.rank_hand, "AhAhKd2c3c", "Ah"),
        (holdem.read_range, "QQ+,zz", "zz"),
        (holdem.read_range, " ", "empty"),
        (holdem.read_histories, EXAMPLE, "text="),
    ],
    ids=["too few", "twice", "junk", "blank", "text as a path"],
)
def test_bad_input_is_a_value_error_that_names_the_cause(function, given, words):
    with pytest.raises(ValueError, match=words):
        function(given)


def test_histories_name_what_was_not_read():
    hands, (unread,) = holdem.read_histories(text=EXAMPLE + EXAMPLE[:300])
    assert (hands[0].hero, "is cut short" in unread) == ("Hero", True)
