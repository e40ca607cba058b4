"""Screen 7: what the database holds, and how games get in and out."""

from typing import ClassVar

import pandas as pd
from rich.console import Group, RenderableType
from textual.binding import BindingType

from hockeytui.analysis.games.coverage_table import seasons_table
from hockeytui.app.dialogs.data_forms import download_form, import_form
from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.core.errors import QueryError
from hockeytui.core.glossary import term
from hockeytui.core.marks import facts, heading
from hockeytui.engine.jobs import RemoveJob
from hockeytui.questions.links import game_link, season_of
from hockeytui.questions.part import Part, table_part


def _game_details(_: object, row: pd.Series) -> RenderableType:
    names = ("status", "reason", "sources", "events", "toi_source", "manpower_agreement_pct")
    lines = [(term(name).heading, term(name).show(row[name])) for name in names]
    lines += [("Repaired", repair) for repair in row["repairs"].split("; ")]
    return Group(
        heading(f"{row['away']} at {row['home']}", row["game_id"]),
        "",
        facts([(label, text) for label, text in lines if text]),
    )


class DataScreen(Explorer):
    ROW_ACTIONS = (*Explorer.ROW_ACTIONS, "remove")
    BINDINGS: ClassVar[list[BindingType]] = [
        key("d", "download", "Download a season from the NHL", "download"),
        key("i", "import", "Import files, folders or archives", "import"),
        key("X", "remove", "Remove this season from the database", "remove"),
    ]

    def action_download(self) -> None:
        self.session.require_real_database()
        self.app.push_screen(download_form(self.session))

    def action_import(self) -> None:
        self.session.require_real_database()
        self.app.push_screen(import_form(self.session))

    def action_remove(self) -> None:
        row = self.grid.current
        by_key = {entry.key: entry for entry in self.session.seasons}
        entry = None if row is None else by_key.get(season_of(row))
        if entry is None:
            raise QueryError("Put the cursor on a season first.")

        def submit(values: dict[str, str]) -> None:
            if values["remove"] == "yes":
                self.session.work.start(RemoveJob(entry.id))

        question = Field(
            "remove", "Remove", "no", ("no", "yes"), "Its games and fits are deleted. Your files stay."
        )
        self.app.push_screen(Form(f"Remove {entry.key}?", [question], submit))

    def action_open(self) -> None:
        if self.tab == 0 and (row := self.grid.current) is not None:
            self.tab = 1
            self.change(**season_of(row)._asdict())
        else:
            super().action_open()


def create() -> Explorer:
    seasons = Part(
        "Seasons",
        (
            "season", "league", "playoffs", "games_listed", "games_with_plays", "games_with_ice_time",
            "games_estimated", "manpower_agreement_pct",
        ),
        name="seasons",
        query=lambda asked: seasons_table(asked.library),
        note="Enter chooses a season and lists its games.",
    )  # fmt: skip
    games = table_part("coverage", "Games", link=lambda _, row, __: game_link(row), side=_game_details)
    return DataScreen([seasons, games])
