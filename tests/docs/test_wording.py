import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_nothing_that_a_user_reads_gives_a_player_a_pronoun():
    found = []
    for file in (
        file for package in ("hockeytui", "models", "store") for file in (ROOT / package).rglob("*.py")
    ):
        nodes = list(ast.walk(ast.parse(file.read_text("utf-8"))))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        texts = [
            str(node.value) for node in nodes if isinstance(node, ast.Constant) and id(node) not in docstrings
        ]
        found += [text for text in texts if re.search(r"(?i)\b(he|his|him|himself|she|her)\b", text)]
    assert found == []
