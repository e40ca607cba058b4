"""`p`: find a player, a goalie, a team or a pair by typing fragments of names."""

from dataclasses import replace
from typing import ClassVar

import pandas as pd
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from hockeytui.analysis.pairs.finder import Finder, finder_of
from hockeytui.app.shell import Shell
from hockeytui.app.widgets.grid import Grid
from hockeytui.app.widgets.text_box import TextBox
from hockeytui.core.glossary import Term, term
from hockeytui.core.subjects import Subject
from hockeytui.core.text import printable_lines
from hockeytui.questions.links import Link, link_of, link_to, season_of, subject_of
from models.ratings.forecast import SKATERS

_TIMES = "Times are at all strengths. Tab keeps skaters, to add more to them."
_NOBODY = "Nobody in any season matches. Try fewer letters."
_SHOWN = ("match", "position", "team", "found_in", "toi_seconds")


def _term(column: str) -> Term:
    return term("season" if column == "found_in" else column)


class LookupDialog(ModalScreen[Link | None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("tab", "keep"),
        Binding("shift+tab", "drop"),
    ]
    app: Shell

    def __init__(self) -> None:
        super().__init__()
        self.grid = Grid()
        self.grid.can_focus = False
        self._finder: Finder | None = None
        self._kept: list[pd.Series] = []  # rows of skaters and pairs, to open as one group

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = "Find a player, goalie, team or pair"
            yield TextBox(
                placeholder="Parts of one or two names, in any order; add a year for another season"
            )
            yield Static(id="hint")
            yield self.grid

    def on_mount(self) -> None:
        self.app.in_background(self, self._prepare)

    async def _prepare(self) -> None:
        session = self.app.session
        try:
            self._finder = await session.ask(finder_of, session.library, session.filters())
        except Exception as error:
            self._say(self.app.explain(error))
        self.on_input_changed()

    def _say(self, hint: str) -> None:
        self.query_one("#hint", Static).update(Text(printable_lines(hint)), layout=False)

    def on_input_changed(self) -> None:
        if self._finder:
            found = self._finder.find(self.query_one(Input).value)
            self.grid.row = 0
            self.grid.show(found, _SHOWN if len(found) else (), _term)
            kept = " + ".join(row["match"] for row in self._kept)
            hint = f"{kept} · Shift+Tab drops one" if kept else _TIMES
            self._say(hint if len(found) else _NOBODY)

    def action_move(self, step: int) -> None:
        self.grid.action_move(step, 0)

    def _group_with(self, *rows: pd.Series) -> Subject:
        subjects = filter(None, map(subject_of, [*self._kept, *rows]))
        return Subject(tuple(dict.fromkeys(one for subject in subjects for one in subject.ids)))

    def _can_join(self, row: pd.Series) -> bool:
        """If not, the hint says why."""
        can = (
            subject_of(row) is not None
            and row["position"] != "G"
            and len(self._group_with(row).ids) <= SKATERS
        )
        if not can:
            self._say("A group has up to five skaters, and no goalie or team.")
        return can

    async def action_keep(self) -> None:
        if self._finder is None:
            await self._prepare()
        if (row := self.grid.current) is not None and self._can_join(row):
            self._kept.append(row)
            self.query_one(Input).value = ""
            self.on_input_changed()

    def action_drop(self) -> None:
        self._kept = self._kept[:-1]
        self.on_input_changed()

    async def on_input_submitted(self) -> None:
        if self._finder is None:  # Enter came before the names were loaded
            await self._prepare()
        self.on_grid_selected()

    def on_grid_selected(self) -> None:
        row = self.grid.current
        if row is None or self._finder is None:
            return
        link = link_of(row)
        if self._kept:
            typed = [row] if self.query_one(Input).value else []
            if not all(map(self._can_join, typed)):
                return
            link = link_to(self._group_with(*typed))
            row = self._kept[0]
        if link and not self._finder.is_looked_at(season_of(row)):
            link = replace(link, filters=season_of(row)._asdict())
        self.dismiss(link)
