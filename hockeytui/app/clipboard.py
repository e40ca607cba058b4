"""Copying, and saying no more about it than is known."""

import asyncio
import os

import pyperclip
from textual.app import App

_SENT = "Sent {what} to the terminal, but not every terminal copies. If nothing pastes, e exports the view."


async def copy_text(app: App[None], text: str, what: str) -> str:
    """Returns what to tell the user. A terminal never says whether it copied; the system's clipboard does."""
    if _shares_the_users_clipboard(app) and await asyncio.to_thread(_copy_to_system, text):
        return f"Copied {what}."
    app.copy_to_clipboard(text)
    return _SENT.format(what=what)


def _shares_the_users_clipboard(app: App[None]) -> bool:
    return not app.is_headless and "SSH_CONNECTION" not in os.environ


def _copy_to_system(text: str) -> bool:
    try:
        pyperclip.copy(text)
        return bool(pyperclip.paste().splitlines() == text.splitlines())
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return False
