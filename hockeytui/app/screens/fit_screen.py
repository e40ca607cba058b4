"""Screen 4: what the engine is doing, how well the rewards imitate play, and runs with other settings."""

from dataclasses import fields, replace
from typing import ClassVar

import pandas as pd
from rich.text import Text
from textual.binding import BindingType

from hockeytui.analysis.research.runs import objective_curve, ranking_changes, runs_table, steps_table
from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.explorer import Explorer
from hockeytui.app.navigation import key
from hockeytui.app.widgets.bars import progress_text
from hockeytui.core.charts import Curve, Curves
from hockeytui.core.freshness import settings_of
from hockeytui.core.step import DEFAULT_STEPS
from hockeytui.core.table import get_table
from hockeytui.questions.part import SEASON, Part, of_season, table_part
from models.settings import Settings

_SECONDS_BETWEEN_FRAMES = 0.25


def _objective_chart(values: list[float], stage: str) -> Curves:
    iterations = pd.Series(range(1, len(values) + 1))
    curve = Curve("objective", iterations, pd.Series(values, dtype=float))
    title = stage if values else "The objective appears here during a fit"
    return Curves(title, "", [curve], "iteration", "objective", whole_x=True)


class FitScreen(Explorer):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("o", "settings", "Change the model settings, and fit again", "settings"),
        key("r", "refit", "Fit this season again from scratch", "refit"),
        key("x", "app.cancel_job", "Cancel the running fit, import or download", "cancel"),
    ]
    DEFAULT_CLASSES = "live"

    def on_mount(self) -> None:
        self.curve: list[float] = []
        self._stored_curve: list[float] = []
        self.set_interval(_SECONDS_BETWEEN_FRAMES, self._follow_engine)

    def reload(self) -> None:
        super().reload()
        if self.is_current and self.is_mounted:
            self.app.in_background(self, self._load_stored_curve)

    async def _load_stored_curve(self) -> None:
        try:
            self._stored_curve = await self.session.ask(objective_curve, self.session.library, self.filters)
        except Exception:  # the table beside it says what is wrong
            self._stored_curve = []
        self._follow_engine()

    def _follow_engine(self) -> None:
        """Drawn on a timer, as the optimiser reports far more often than a plot can be redrawn."""
        work = self.session.work
        curve = work.curve if work.progress and work.curve else self._stored_curve
        if self.is_current and curve != self.curve:
            self.curve = curve
            title = work.curve_title if curve is work.curve else "The stored fit"
            self.view.draw([_objective_chart(curve, title)])

    def show_progress(self) -> None:
        super().show_progress()
        work = self.session.work
        idle = "Stopped. Press r to fit." if work.paused else "Idle. Press o to change the settings."
        self.view.put("#stage", progress_text(work.progress) if work.progress else Text(idle))

    def action_turn_to(self, tab: int) -> None:
        self.set_class(tab == 0, "live")  # the other tables need the room
        super().action_turn_to(tab)

    def _steps(self) -> list[str]:
        return list(dict.fromkeys([self.filters.model, *DEFAULT_STEPS]))

    def action_refit(self) -> None:
        self.fit(self._steps(), force=True)

    def action_settings(self) -> None:
        current = settings_of(self.playable_seasons()[-1])

        def submit(values: dict[str, str]) -> None:
            current.updated(values)
            self.session.library = self.session.library.trying({})  # these replace any of the command line
            self.fit(self._steps(), values)

        controls = [
            Field(
                one.name,
                one.metadata["flag"],
                str(getattr(current, one.name)),
                one.metadata["choices"],
                one.metadata["help"],
            )
            for one in fields(Settings)
        ]
        self.app.push_screen(Form("Settings", controls, submit))


def create() -> Explorer:
    shown = get_table("fit").shown
    held_out = table_part(
        "fit", "Held out", shown=lambda rows: ("season", *shown) if rows["season"].nunique() > 1 else shown
    )
    runs = Part(
        "Runs",
        ("run", "nll", "mhd", "beta", "r_points_forwards", "r_points_defence", "r_latest", "settings"),
        name="runs",
        query=of_season(runs_table),
        filters=SEASON,
        empty="This model has not been fitted yet. Press r.",
        note="This model's last runs with different settings. Press o to add one.",
    )
    rankings = Part(
        "Rankings of two runs",
        (
            "name",
            "team",
            "position",
            "direct_impact",
            "previous_direct_impact",
            "rank",
            "previous_rank",
            "rank_change",
        ),
        name="ranking_changes",
        query=of_season(ranking_changes),
        filters=(*SEASON, "strength"),
        empty="There is one run so far. Press o to fit another with other settings.",
        note="The latest run against the one before.",
    )
    stored = replace(
        runs,
        title="Stored fits",
        name="fits",
        query=of_season(steps_table),
        shown=("step_label", "current", "fit_seconds", "summary", "settings"),
        note="Everything that has been fitted for this season.",
    )
    return FitScreen([held_out, runs, rankings, stored])
