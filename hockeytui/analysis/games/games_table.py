"""The table `games`: each game's result, with both sides' shots, attempts and expected goals."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.names import resolve_team
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.season import ATTEMPTS
from store.db.catalogue import SeasonEntry, list_games

SIDES = ("away", "home")  # in the order of `Season.game_teams`
_ENDINGS = {"overtime": "OT", "shootout": "SO"}
_RESULT = ["game_id", "date", "away", "home", "away_goals", "home_goals", "winner", "decided_in"]


def games_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Oldest first. With a team, the venue, opponent and last games are that team's."""
    team = resolve_team(filters.team, library.teams(library.entries(filters))) if filters.team else None
    parts = []
    for view in library.views(filters):
        games = results(library, view.entry)
        in_scope = filters.scope.team_games(replace(view.season, games=games))
        if team:
            in_scope = in_scope & (games[list(SIDES)].to_numpy() == team)
        table = (
            games[_RESULT].iloc[np.flatnonzero(in_scope.any(axis=1))].merge(_totals(view), "left", "game_id")
        )
        table = table.assign(home_xg_pct=100 * table["home_xg"] / (table["home_xg"] + table["away_xg"]))
        parts.append(labelled(table, [view.entry]))
    return searched_games(library, pd.concat(parts, ignore_index=True), replace(filters, team=None))


def searched_games(library: Library, games: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    """`select_rows`, but a searched word such as 2014-01 is the start of a date, and not two numbers."""
    words = []
    for word in (filters.search or "").split():
        if re.fullmatch(r"\d{4}-[\d-]*", word):
            games = games[games["date"].str.startswith(word)].reset_index(drop=True)
        else:
            words.append(word)
    return select_rows(library, games, replace(filters, search=" ".join(words) or None))


def results(library: Library, entry: SeasonEntry) -> pd.DataFrame:
    """A season's games by date, also those with a score but no plays. It needs no fit.

    Goals leave out the shootout. `winner` is a team, or empty for a tie and where it is unknown.
    """

    def load() -> pd.DataFrame:
        with library.open() as db:
            games = pd.DataFrame(list_games(db, entry.id))
        games = games[(games["events"] > 0) | (games["winner"] != "")]
        won_by = [games["winner"] == side for side in SIDES]
        games = games.assign(
            date=games["date"].astype("str").fillna(""),
            away_goals=games["away_goals"].astype("Int64"),
            home_goals=games["home_goals"].astype("Int64"),
            has_plays=games["events"] > 0,
            winner=np.select(won_by, [games[side] for side in SIDES], ""),
        )
        return games.sort_values("date", kind="stable", ignore_index=True)[
            [*_RESULT, "toi_source", "has_plays", "reason"]
        ]

    games = library.cached(Filters(**entry.key._asdict()), "results", load, steps=())
    return games[games["date"] <= entry.as_of] if entry.as_of else games


def score_line(game: pd.Series) -> str:
    """`TOR 4 at BOS 3 (OT)`, from a row of `results`. A shootout's winner is named."""
    if pd.isna(game["away_goals"]) or pd.isna(game["home_goals"]):
        return f"{game['away']} at {game['home']}"
    score = f"{game['away']} {game['away_goals']} at {game['home']} {game['home_goals']}"
    ending = _ENDINGS.get(game["decided_in"], "")
    if game["decided_in"] == "shootout" and game["winner"]:
        ending = f"SO: {game['winner']}"
    return f"{score} ({ending})" if ending else score


def _totals(view: SeasonView) -> pd.DataFrame:
    """(G,) game_id, and each side's sums at all strengths."""

    def build() -> pd.DataFrame:
        season = view.season
        acted = season.is_action
        team_game = 2 * season.events["game"].to_numpy()[acted] + season.events["home"].to_numpy()[acted]

        def by_side(values: np.ndarray) -> np.ndarray:
            return np.bincount(team_game, np.nan_to_num(values[acted]), 2 * len(season.games)).reshape(-1, 2)

        table = season.games[["game_id"]].copy()
        for name, counted in (("shots", season.is_shot_on_goal), ("attempts", season.is_type(*ATTEMPTS))):
            for side, counts in zip(SIDES, by_side(counted).T, strict=True):
                table[f"{side}_{name}"] = pd.array(counts.astype(int), "Int64")
        table[["away_xg", "home_xg"]] = np.nan if view.xg is None else by_side(view.xg)
        return table

    return view.remember("game totals", build)


_TERMS = {
    "winner": Term(
        "Winner", "text", "The team that won, also after a shootout. Empty for a tie, or if unknown."
    ),
    "decided_in": Term("Ended in", "text", "Regulation, overtime or a shootout."),
    "away_shots": Term("Away SOG", "count", "The visitor's shots on goal, at all strengths."),
    "home_shots": Term("Home SOG", "count", "The home team's shots on goal, at all strengths."),
    "away_attempts": Term("Away CF", "count", "The visitor's shot attempts, at all strengths."),
    "home_attempts": Term("Home CF", "count", "The home team's shot attempts, at all strengths."),
    "away_xg": Term("Away xG", ".1f", "The visitor's expected goals, at all strengths."),
    "home_xg": Term("Home xG", ".1f", "The home team's expected goals, at all strengths."),
    "home_xg_pct": Term("Home xG%", ".0f", "Percent of the game's expected goals that were the home team's."),
}

TABLE = Table(
    "Games",
    "A row for each game: its result, and each side's shots, attempts and expected goals",
    games_table,
    shown=(
        "date", "away", "away_goals", "home", "home_goals", "winner", "decided_in", "away_xg", "home_xg",
        "away_attempts", "home_attempts", "away_shots", "home_shots", "game_id",
    ),
    needs=(CHOSEN_MODEL, "xg"),
    filters=("venue", "start", "end", "last", "opponent", "team", "search"),
    terms=_TERMS,
)  # fmt: skip
