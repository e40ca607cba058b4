"""A goalie: the career, games, saves by danger and by strength, and comparables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers.gaps import gaps_of
from hockeytui.analysis.careers.outlook import outlook_lines, outlook_sentences, who_it_is
from hockeytui.analysis.common.form import form_charts, form_facts, form_of, form_sentences, rolling_saves
from hockeytui.analysis.common.scope_words import AT_STRENGTH, scope_details
from hockeytui.analysis.goalies.goalie_splits import (
    goalie_games,
    running_gsax_charts,
    saves_by_danger,
    saves_by_strength,
)
from hockeytui.analysis.goalies.goalies_table import all_goalies
from hockeytui.analysis.players.standing import Standing, percentiles
from hockeytui.analysis.shots.shot_maps import goalie_maps
from hockeytui.analysis.shots.shot_places import goalie_shots
from hockeytui.core.brief import Figure
from hockeytui.core.charts import Chart
from hockeytui.core.columns import row_with
from hockeytui.core.glossary import term
from hockeytui.core.marks import facts, heading
from hockeytui.core.small_samples import regulars
from hockeytui.core.text import counted
from hockeytui.questions.career import Career
from hockeytui.questions.links import game_link
from hockeytui.questions.part import Part
from hockeytui.questions.pictures import form_part, maps_figure, shots_part
from hockeytui.questions.question import Page

_SPLITS = (
    "attempt_kind", "shots_against", "goals_against", "save_pct", "league_save_pct", "xg_against", "gsax",
)  # fmt: skip
_GAMES = (
    "date", "opponent", "venue", "team_outcome", "shots_against", "goals_against", "save_pct", "xg_against",
    "gsax",
)  # fmt: skip
_RANKED = ("rating_goalie", "gsax", "gsax_per100", "save_pct", "high_danger_save_pct")
_FACED_NOTHING = "No attempt was faced in these games."
_NO_SHOTS = "No attempt was faced under these filters. Press s or f to widen them."
_DANGER = "Low danger is under 0.08 expected goals, and high is 0.20 or more."
_split = partial(
    Part, shown=_SPLITS, more=("unblocked_against", "gsax_per100"), half_width=True, empty=_NO_SHOTS
)


class GoalieQuestion(Career):
    NAME = "goalie"
    TITLE = "Goalie"

    @classmethod
    def opening_strength(cls, shown: str, chosen: str | None) -> str:
        return "all"

    @Part(
        "Games",
        _GAMES,
        more=("started", "running_gsax"),
        caption="Latest games",
        most_rows=10,
        hint="GSAx is the goals saved above expected. Enter opens the game.",
        link=lambda _, row, __: game_link(row),
        charts=running_gsax_charts,
        empty=_NO_SHOTS,
    )
    def games(self) -> pd.DataFrame:
        return goalie_games(self.library, self.filters, self.player_id)

    @_split("By danger", caption="Saves by danger", hint=_DANGER)
    def danger(self) -> pd.DataFrame:
        return saves_by_danger(self.library, self.filters, self.player_id)

    @_split("By strength", caption="Saves by strength", hint="By the goalie's own team's manpower.")
    def strength(self) -> pd.DataFrame:
        return saves_by_strength(self.library, self.filters, self.player_id)

    @shots_part(lambda asked: goalie_maps(asked.shots))
    def shots(self) -> pd.DataFrame:
        return goalie_shots(self.library, self.filters, self.title(), self.about)

    @form_part()
    def form(self) -> pd.DataFrame:
        return form_of(self.games, rolling_saves(self.games))

    def _pictures(self) -> list[Chart | None]:
        return [goalie_maps(self.shots), *form_charts(self.form)]

    TABS = (
        replace(Career.career, below=_pictures), games, shots, form, replace(danger, below=_pictures),
        replace(strength, below=_pictures), Career.comparables,
    )  # fmt: skip

    @cached_property
    def row(self) -> pd.Series | None:
        """His row of the goalies table; None if he only sat on the bench."""
        return row_with(all_goalies(self.library, self.filters), "player_id", self.player_id)

    def details(self) -> list[str]:
        return [*who_it_is(self.rated), *scope_details(self.library, self.filters, with_model=False)]

    def findings(self) -> Iterator[str]:
        outlook = outlook_sentences(self.rated, pd.DataFrame())
        yield from [_FACED_NOTHING] if self.row is None else _saves(self.row)
        yield from gaps_of(self.library, self.filters, self.player_id).missing_games()
        yield from outlook
        yield from form_sentences(self.form)

    def page(self) -> Page:
        yield from self.career_page()
        if self.row is not None:
            for split in (GoalieQuestion.danger, GoalieQuestion.strength):
                yield replace(split, headings={"attempt_kind": ""})
            yield self._standing(self.row).listing()
            yield maps_figure(goalie_maps(self.shots))
            yield from map(
                Figure, form_charts(self.form) if len(self.form) else running_gsax_charts(self.games)
            )
            yield GoalieQuestion.games.of(self.games[::-1])
        yield from self.comparables_page()

    def caveats(self) -> Iterator[str]:
        yield from super().caveats()
        yield "GSAx is expected goals faced minus goals allowed. Much of it is luck, which ratings discount."
        yield f"{_DANGER} Feeds show no screens or passes."

    def headline(self) -> RenderableType:
        top = heading(self.title(), *who_it_is(self.rated))
        row = self.row
        if row is None:
            return Group(top, facts([("Played", _FACED_NOTHING)]))
        played = (
            f"{counted(row['games'], 'game')}, {row['saves']:,} saves of {row['shots_against']:,}, "
            f"{row['goals_against']:,} GA, {row['xg_against']:.1f} expected"
        )
        lines = [("Played", played), ("Record", _record(row)), *outlook_lines(self.rated)]
        lines += form_facts(self.form)
        return Group(top, facts(lines), self._standing(row))

    def _standing(self, own: pd.Series) -> Standing:
        goalies = all_goalies(self.library, self.filters)
        peers = goalies[regulars(goalies["unblocked_against"])]
        strength = AT_STRENGTH[self.filters.strength]
        caption = f"Percentiles {strength} among regular goalies"
        if own.name not in peers.index:
            caption = f"Figures {strength}, too little play to be ranked"
        ranked = _RANKED if self.filters.strength == "all" else _RANKED[1:]  # his rating is of all strengths
        return Standing(percentiles(own, peers, ranked), caption)


def _saves(row: pd.Series) -> Iterator[str]:
    percentage = f" ({term('save_pct').show(row['save_pct'])})" if pd.notna(row["save_pct"]) else ""
    yield (
        f"In {counted(row['games'], 'game')} {row['label']} stopped {row['saves']:,} of "
        f"{counted(row['shots_against'], 'shot')}{percentage}."
    )
    yield (
        f"That is {counted(row['goals_against'], 'goal')} allowed, {abs(row['gsax']):.1f} "
        f"{'fewer' if row['gsax'] >= 0 else 'more'} than an average goalie would on those attempts."
    )
    yield f"The record is {_record(row)}."


def _record(row: pd.Series) -> str:
    """38-18-5, 2 shutouts, 3.02 GAA in about 3,637 minutes."""
    record = f"{row['wins']}-{row['losses']}-{row['overtime_losses']}, {counted(row['shutouts'], 'shutout')}"
    if pd.isna(row["goals_against_average"]):
        return record
    minutes = row["toi_seconds"] / 60
    return f"{record}, {row['goals_against_average']:.2f} GAA in about {minutes:,.0f} minutes"


QUESTION = GoalieQuestion
