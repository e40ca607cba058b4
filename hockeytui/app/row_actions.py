"""What the keys do with the row under the cursor."""

import asyncio
import os

import pandas as pd
import pyperclip
from textual.app import App

from hockeytui.app.shell import Shell
from hockeytui.app.widgets.grid import Grid
from hockeytui.core.errors import QueryError
from hockeytui.core.names import split_teams
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, matchup_link, text_in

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


def toggle_watch(app: Shell, league: str, subject: Subject) -> None:
    session = app.session
    item = [league, *sorted(subject.ids)]
    wanted = item not in session.memory.watched
    app.tell("Watching. W shows the list." if wanted else "Taken off the watch list.")
    saved = session.memory.watch(item, wanted)

    async def show_when_saved() -> None:
        await asyncio.shield(saved)
        session.changed.publish(None)

    app.in_background(app, show_when_saved)


def mark_or_compare(app: Shell, subject: Subject) -> None:
    marked = app.session.marked
    if len(subject.ids) > 2:
        raise QueryError("Players and pairs can be compared. Choose one of those.")
    if marked and marked != subject and len(marked.ids) == len(subject.ids):
        app.session.marked = None
        app.open_link(Link("compare", (marked, subject)))
    else:
        app.session.marked = subject
        kind = "pair" if len(subject.ids) == 2 else "player"
        app.tell(f"Marked. Press c on another {kind} to compare.")


async def copy_row(app: Shell, grid: Grid) -> None:
    if grid.current is not None:
        headings = [about.heading for about in grid.columns.values()]
        text = "\n".join("\t".join(row) for row in (headings, grid.cells(grid.row)))
        app.tell(await copy_text(app, text, "this row and its headings"))


def matchup_of(row: pd.Series | None, team: str | None, teams: list[str]) -> Link:
    """Of the row's game, or else with `team`, or the row's, at home."""
    if home := text_in(row, "home"):
        return matchup_link(text_in(row, "away"), home)
    if not team and (cell := text_in(row, "team")):
        team = split_teams(cell, teams)[-1]  # a traded player's latest
    opponent = text_in(row, "opponent") if text_in(row, "game_id") else None
    is_visitor = text_in(row, "venue") == "away"
    return matchup_link(team, opponent) if opponent and is_visitor else matchup_link(opponent, team)
