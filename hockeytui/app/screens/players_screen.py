"""Screen 1: the leaderboards."""

from dataclasses import replace

import pandas as pd
from rich.console import RenderableType

from hockeytui.analysis.players.players_table import all_players
from hockeytui.analysis.players.salary_matching import salary_note, with_salaries
from hockeytui.analysis.ratings.stored_ratings import VALUE_PARTS
from hockeytui.app.explorer import Explorer
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, player_link
from hockeytui.questions.part import of_season, table_part
from hockeytui.questions.player_question import PlayerQuestion
from hockeytui.questions.question import Question
from store.errors import ReadError

_WHO = ("label", "team", "position", "games", "toi_seconds")
_RATINGS = ("rating_net", "rating_offence", "rating_defence")


def _card_link(asked: Question[None], row: pd.Series, column: str) -> Link:
    """A total opens to the games that add up to it, as does a player without partners on record."""
    link = player_link(row["player_id"])
    if (term(column).is_number and not column.startswith("rating")) or pd.isna(row["toi_seconds"]):
        return replace(link, filters={"strength": asked.filters.strength}, tab="games")
    return link


def _goalie_link(asked: Question[None], row: pd.Series, _: str) -> Link:
    """Elsewhere, a goalie opens at all strengths."""
    return Link("goalie", Subject((row["player_id"],)), {"strength": asked.filters.strength})


def _side(asked: Question[None], row: pd.Series) -> RenderableType:
    player = PlayerQuestion(asked.library, asked.filters, Subject((row["player_id"],)))
    return player.at_usual_strength().beside_a_table()


def _own_strengths(players: pd.DataFrame) -> dict[str, Term]:
    """Values and ratings do not follow the chosen strength, so a heading names its own if it differs."""
    strengths = dict.fromkeys(("value_goals", "value_wins"), "All") | dict.fromkeys(_RATINGS, "5v5")
    return {
        name: term(name)._replace(heading=f"{strength} {term(name).heading}")
        for name, strength in strengths.items()
        if not (players["strength"] == strength.lower()).all()
    }


def _unrated(library: Library, filters: Filters) -> str:
    rated = all_players(library, filters)["value_goals"].notna().any()
    return "" if rated else "By direct impact: there are no values, which need ice time and a finished fit."


def _everyone(library: Library, filters: Filters) -> pd.DataFrame:
    """A salary file that cannot be read costs only its own columns."""
    players = with_team_figures(library, filters, all_players)
    try:
        return with_salaries(players, filters)
    except ReadError:
        return players


def _about_salaries(library: Library, filters: Filters) -> str:
    try:
        return salary_note(all_players(library, filters), filters)
    except ReadError as error:
        return f"No salaries; f changes the file. {error}"


def create() -> Explorer:
    value = table_part(
        "players",
        "Value",
        shown=(
            *_WHO, "value_goals", "goals", "assists", "rating_net", "value_wins", *VALUE_PARTS,
            *_RATINGS[1:], "direct_impact",
        ),
        ignoring=["salaries"],
        sort="value_goals",
        terms=_own_strengths,
        notice=of_season(_unrated),
        query=of_season(_everyone),
        has_everyone=True,
        charts=lambda _: (),  # the table's are for a page, and slow to make
        link=_card_link,
        side=_side,
        guide="the goals a skater's season was worth over a replacement.",
        note="Value is what happened; Rating is how good a skater is. Enter opens a card.",
    )  # fmt: skip
    papers = replace(
        value,
        title="Papers' ranking",
        shown=(
            *_WHO, "rank", "direct_impact", "direct_impact_per60", "goals", "assists", "points", "shots",
            "salary", "direct_per_million", "net_per_million",
        ),
        filters=(*value.filters, "salaries"),
        sort="direct_impact",
        notice=of_season(_about_salaries),
        guide="the goals that a skater's own actions were worth; mostly shots.",
        note="The impact of a skater's own actions. Rank is within the position; K splits them.",
    )  # fmt: skip
    on_ice = replace(
        value,
        title="On ice",
        own={"strength": "5v5"},  # or the shares would mostly tell who plays on the power play
        shown=(
            "label", "team", "toi_seconds", "impact_for", "impact_against", "impact_net", "impact_net_per60",
            "cf_pct", "cf_pct_rel", "xgf_pct", "xgf_pct_rel", "gf_pct", "gf_pct_rel", "pdo", "pdo_rel",
            "high_danger_for", "high_danger_against", "high_danger_pct", "offensive_start_pct",
            "plus_minus", "impact_total",
        ),
        sort="impact_net",
        notice=lambda _: "",
        needs_ice_time=True,
        guide="what the play was worth with a skater on, for less against.",
        note="What happened with each player on the ice. Not adjusted for company.",
    )  # fmt: skip
    credits = replace(
        papers,
        title="Credits",
        filters=value.filters,
        notice=lambda _: "",
        shown=(
            "label", "team", "direct_impact", "points_per60", "ixg", "finishing", "primary_assists",
            "assist_xg", "hits", "giveaways", "takeaways", "blocks", "block_xg", "penalties_drawn",
            "drawn_impact", "faceoffs_lost", "faceoff_loss_impact",
        ),
        note="Scoring, finishing, assists, hits, turnovers, blocks, penalties, faceoffs.",
    )  # fmt: skip
    goalies = table_part(
        "goalies",
        ignoring=["player"],
        sort="gsax",
        guide="the goals saved beyond an average goalie.",
        link=_goalie_link,
    )
    next_season = table_part("projections", "Next season", sort="value_goals")
    playmakers = table_part("playmakers", needs_passes=True)
    return Explorer([value, papers, on_ice, credits, goalies, next_season, playmakers], "players")
