"""The tutorial and the page on Python say what the demo really does."""

import re
import shutil
from pathlib import Path

import pytest

from hockeytui.core.paths import database_path
from tests.tutorial import BLOCK, PAGE, follow

_WORD = re.compile(r"(?P<number>(?P<sign>(?<!\w)[+-])?\d+(?:\.(?P<decimals>\d+))?)(?P<percent>%)?|\w+")


@pytest.fixture
def own_demo(demo_db, tmp_path, monkeypatch):
    """A copy, since the app remembers its filters and a fit would change what the next test sees."""
    db = tmp_path / "hockey.db"
    shutil.copy(database_path(demo_db, demo=True), database_path(db, demo=True))
    monkeypatch.setenv("HOCKEYTUI_DB", str(db))
    monkeypatch.chdir(tmp_path)
    return db


def words(text):
    """Without lines and charts, whose dots can move with a last digit."""
    return [float(word["number"]) if word["number"] else word[0] for word in _WORD.finditer(text)]


def words_within_a_digit(text):
    """Another machine may round an estimate the other way. Counts must be exact."""
    expected = []
    for word, value in zip(_WORD.finditer(text), words(text), strict=True):
        if word["decimals"] or word["sign"] or word["percent"]:
            expected.append(pytest.approx(value, abs=1.5 / 10 ** len(word["decimals"] or "")))
        else:
            expected.append(value)
    return expected


def test_only_the_last_digit_of_an_estimate_may_differ():
    expected = words_within_a_digit("Ek 25 +1.60 ┴─")
    assert words("Ek  25 +1.61 ┸─") == expected
    assert words("+20 57%") == words_within_a_digit("+19 58%")
    assert all(words(other) != expected for other in ("Ek 25 +1.62", "Ek 26 +1.60", "Ek 25 -1.60", "Ek 25"))


async def test_the_tutorial_shows_real_output(own_demo):
    text = PAGE.read_text("utf-8")
    blocks = list(BLOCK.finditer(text))
    assert len(blocks) == text.count("```text") + text.count("```console") > 5
    for block, output in zip(blocks, await follow(own_demo, blocks), strict=True):
        assert words(output), block["keys"]
        assert words(output) == words_within_a_digit(block["output"]), "Run `python -m tests.tutorial`."
    assert "Win chance" in Path("report/BRH-at-ALD.html").read_text("utf-8")


def test_the_examples_in_python_run(own_demo):
    examples = re.findall(r"```python\n(.*?)```", PAGE.with_name("python.md").read_text("utf-8"), re.DOTALL)
    assert len(examples) >= 4
    exec("\n".join(examples), {})
