"""Each team's results, and the points that they earn."""

import numpy as np
import pandas as pd

from hockeytui.analysis.common.outcomes import LOSS, OVERTIME_LOSS, TIE, UNKNOWN_SHOOTOUT, WIN, outcomes_of
from hockeytui.analysis.games.games_table import SIDES, results
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.text import counted
from models.season.scope import Scope
from store.db.catalogue import SeasonEntry
from store.league_rules import Points

_COUNTED_AS = {
    "wins": WIN,
    "losses": LOSS,
    "overtime_losses": OVERTIME_LOSS,
    "ties": TIE,
    "unknown_shootouts": UNKNOWN_SHOOTOUT,
}


def team_results(library: Library, view: SeasonView, scope: Scope) -> pd.DataFrame:
    """A row for each team in each finished game of the scope, by date, also where there are no plays.

    game_id, date, decided_in, team, opponent, venue, goals_scored, goals_allowed, outcome, has_plays
    and points, which playoff games do not earn.
    """
    games = finished(results(library, view.entry), view.entry)
    teams = games[list(SIDES)].to_numpy(object)
    game, side = np.nonzero(scope.among(games["date"], teams))
    goals = games[[f"{name}_goals" for name in SIDES]].to_numpy(float, na_value=np.nan)
    rows = games.iloc[game].reset_index(drop=True)
    rows = rows.assign(
        team=pd.array(teams[game, side], dtype="str"),
        opponent=pd.array(teams[game, 1 - side], dtype="str"),
        venue=pd.array(np.array(SIDES)[side], dtype="str"),
        goals_scored=goals[game, side],
        goals_allowed=goals[game, 1 - side],
        has_plays=rows["game_id"].isin(view.season.games["game_id"]),
    )
    rows["outcome"] = pd.array(outcomes_of(rows, view), dtype="str")
    rows["points"] = np.nan if view.entry.key.playoffs else _points(rows, view.entry.rules.points)
    return rows.drop(columns=[*SIDES, "away_goals", "home_goals", "winner", "toi_source"])


def no_results() -> pd.DataFrame:
    """`team_results` before the first game."""
    words = ["game_id", "date", "decided_in", "team", "opponent", "venue", "outcome"]
    numbers = ["goals_scored", "goals_allowed", "has_plays", "points"]
    return pd.DataFrame(columns=words, dtype="str").assign(**dict.fromkeys(numbers, 0.0))


def finished(games: pd.DataFrame, entry: SeasonEntry) -> pd.DataFrame:
    """Of `results`. In a league without ties, a level score is a game that is unfinished, or cut short."""
    has_ended = (games["winner"] != "") | (games["decided_in"] == "shootout")
    return games if entry.rules.allows_ties else games[has_ended]


def _points(rows: pd.DataFrame, points: Points) -> pd.Series:
    """Until a shootout's winner is known, each team has what it is sure of."""
    beyond_regulation = dict.fromkeys((OVERTIME_LOSS, UNKNOWN_SHOOTOUT), points.overtime_loss)
    earned = rows["outcome"].map({WIN: points.win, LOSS: 0, TIE: points.tie} | beyond_regulation)
    won_late = (rows["outcome"] == WIN) & rows["decided_in"].isin(["overtime", "shootout"])
    return earned.astype(int).mask(won_late, points.overtime_win)


def standings(rows: pd.DataFrame) -> pd.DataFrame:
    """`team_results` summed by team."""
    result = rows["outcome"]
    counts = pd.DataFrame({name: result == outcome for name, outcome in _COUNTED_AS.items()})
    counts.insert(0, "games", 1)
    counts["points"] = rows["points"].astype(float)
    counts["regulation_wins"] = (result == WIN) & (rows["decided_in"] == "regulation")
    counts["wins_without_shootout"] = (result == WIN) & (rows["decided_in"] != "shootout")
    counts[["goals_scored", "goals_allowed"]] = rows[["goals_scored", "goals_allowed"]]
    counts["games_with_plays"] = rows["has_plays"]
    counts["goal_difference"] = rows["goals_scored"] - rows["goals_allowed"]
    return counts.groupby(rows["team"]).sum(min_count=1).astype(float)


def in_order(record: pd.DataFrame, rows: pd.DataFrame, entry: SeasonEntry) -> pd.Index:
    """The teams of `standings`, first place first, by the tie-breaks of that league and season."""
    if entry.key.playoffs:
        return record.sort_values(["wins", "losses", "goal_difference"], ascending=[False, True, False]).index
    table = record.assign(
        fewer_games=-record["games"], points_per_game=record["points"] / record["games"], head_to_head=0.0
    )
    first = list(entry.rules.ranked_by)
    for _, tied in table.groupby(first):
        if len(tied) > 1:
            table.loc[tied.index, "head_to_head"] = _head_to_head(rows, tied.index)
    margin = 1 * (rows["outcome"] == WIN) - 1 * (rows["outcome"] == OVERTIME_LOSS)
    shootouts = margin * (rows["decided_in"] == "shootout")  # the league counts each as a goal
    table["goal_difference"] += shootouts.groupby(rows["team"]).sum().reindex(table.index, fill_value=0)
    return table.sort_values(
        [*first, "head_to_head", "goal_difference", "goals_scored"], ascending=False
    ).index


def _head_to_head(rows: pd.DataFrame, teams: pd.Index) -> pd.Series:
    """Each team's points a game against the others. A city with a game more does not count its first."""
    games = rows[rows["team"].isin(teams) & rows["opponent"].isin(teams)]
    at_venue = games.groupby(["team", "opponent", "venue"])["game_id"]
    here = at_venue.transform("size")
    in_all = games.groupby(["team", "opponent"])["game_id"].transform("size")
    counted = games[~((at_venue.cumcount() == 0) & (2 * here > in_all))]
    return counted.groupby("team")["points"].mean().reindex(teams).fillna(1.0)


def record_of(team: pd.Series) -> str:
    """`38-36-8`, from a row of the standings. Playoffs have two figures, and any ties make a fourth."""
    counts = [team["wins"], team["losses"]]
    if pd.notna(team["points"]):
        counts.append(team["overtime_losses"])
    if team["ties"]:
        counts.append(team["ties"])
    return "-".join(f"{count:.0f}" for count in counts)


def result_notes(rows: pd.DataFrame) -> list[str]:
    """What a reader of the standings of these `team_results` must know."""

    def games(chosen: pd.Series) -> int:
        return rows.loc[chosen, ["date", "game_id"]].drop_duplicates().shape[0]

    notes = []
    if without_plays := games(~rows["has_plays"]):
        notes.append(
            f"The record counts {counted(without_plays, 'game')} without plays; shares and rates do not."
        )
    if unknown := games(rows["outcome"] == UNKNOWN_SHOOTOUT):
        notes.append(
            f"The winner of {counted(unknown, 'shootout')} is unknown, so each team has 1 point for it."
        )
    return notes
