"""A goalie's card, with his career, games, saves by danger and by strength, and comparables."""

from dataclasses import replace
from functools import partial

from textual.screen import Screen

from hockeytui.analysis.careers.career_layout import GOALIE_COLUMNS
from hockeytui.analysis.goalies.goalie_brief import GAME_COLUMNS, SPLIT_COLUMNS, goalie_brief
from hockeytui.analysis.goalies.goalie_card import goalie_card
from hockeytui.analysis.goalies.goalie_splits import (
    goalie_games,
    running_gsax_charts,
    saves_by_danger,
    saves_by_strength,
)
from hockeytui.app.career_sheets import career_sheet, comparables_sheet
from hockeytui.app.links import GameLink, GoalieLink, season_of
from hockeytui.app.sheet import Sheet
from hockeytui.app.subject_screen import SubjectScreen
from hockeytui.app.tabbed_screen import TabbedScreen
from hockeytui.core.subjects import Subject
from store.labels import SeasonKey

_NO_SHOTS = "No attempt was faced under these filters. Press s or f to widen them."


class GoalieScreen(SubjectScreen):
    def opening_strength(self, parent: Screen) -> str:
        """Goalies are judged at all strengths, unless the table of goalies was narrowed."""
        from_goalies = isinstance(parent, TabbedScreen) and parent.sheet.name == "goalies"
        return self.own["strength"] if from_goalies else "all"


def _card_link(player_id: str, season: SeasonKey) -> GoalieLink:
    return GoalieLink(player_id, season=season)


def create(link: GoalieLink) -> SubjectScreen:
    player_id = link.player_id
    games = Sheet(
        "Games",
        "goalie-games",
        partial(goalie_games, player_id=player_id),
        (*GAME_COLUMNS, "started", "running_gsax"),
        link=lambda row, _: GameLink(season_of(row), row["game_id"]),
        charts=running_gsax_charts,
        needs=("xg", "ratings"),
        empty=_NO_SHOTS,
        note="GSAx is the goals saved above expected. Enter opens the game.",
    )
    danger = Sheet(
        "By danger",
        "saves-by-danger",
        partial(saves_by_danger, player_id=player_id),
        (*SPLIT_COLUMNS, "unblocked_against", "gsax_per100"),
        needs=games.needs,
        empty=_NO_SHOTS,
        note="Low danger is under 0.08 expected goals, and high is 0.20 or more.",
    )
    strength = replace(
        danger,
        title="By strength",
        name="saves-by-strength",
        load=partial(saves_by_strength, player_id=player_id),
        note="By the goalie's own team's manpower.",
    )
    career = career_sheet(player_id, GOALIE_COLUMNS, _card_link)
    return GoalieScreen(
        Subject((player_id,)),
        partial(goalie_card, player_id=player_id),
        [career, games, danger, strength, comparables_sheet(player_id, _card_link)],
        partial(goalie_brief, player_id=player_id),
    )
