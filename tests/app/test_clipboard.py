"""Only what is known to be on the clipboard is called copied."""

from types import SimpleNamespace

import pyperclip
import pytest

from hockeytui.app.row_actions import copy_text
from tests.app.driving import driving


@pytest.mark.parametrize("clipboard", ["works", "is missing", "drops the text", "is another computer's"])
async def test_copied_is_said_only_when_the_text_can_be_pasted(monkeypatch, clipboard):
    system = [""]
    terminal = []

    def copy(text):
        if clipboard == "is missing":
            raise pyperclip.PyperclipException
        if clipboard != "drops the text":
            system.append(text)

    monkeypatch.setattr(pyperclip, "copy", copy)
    monkeypatch.setattr(pyperclip, "paste", lambda: system[-1])
    monkeypatch.delenv("SSH_CONNECTION", raising=False)
    if clipboard == "is another computer's":
        monkeypatch.setenv("SSH_CONNECTION", "set")
    app = SimpleNamespace(is_headless=False, copy_to_clipboard=terminal.append)
    message = await copy_text(app, "a\tb", "this row")
    if clipboard == "works":
        assert (message, system[-1]) == ("Copied this row.", "a\tb")
    else:
        assert "Copied" not in message and "e exports" in message
        assert (terminal, system) == (["a\tb"], [""])


async def test_y_hands_the_terminal_a_row_with_its_headings(db_copy):
    async with driving(db_copy) as driver:
        await driver.press("y")
        headings, row = (line.split("\t") for line in driver.app.clipboard.splitlines())
        assert len(headings) == len(row) and driver.frame["name"][0] in row
        assert driver.messages[-1].startswith("Sent this row")
