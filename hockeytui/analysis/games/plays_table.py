"""The table `plays`: every event as the view `v_events` has it, with what the models make of it."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hockeytui.analysis.shots.chances import win_chances_of
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import BY_NAME, CHOSEN_MODEL, Table
from models.season import Season
from models.season.scope import Scope


def plays_table(library: Library, filters: Filters) -> pd.DataFrame:
    """In order of play. The scope, the team and the player are those of whoever made the play."""
    parts = []
    for view in library.views(filters):
        plays = _plays(view)[_within(view.season, filters.scope)]
        parts.append(labelled(plays, [view.entry], model=view.model))
    return select_rows(library, pd.concat(parts, ignore_index=True), filters)


def _within(season: Season, scope: Scope) -> np.ndarray:
    """(E,) A whistle is nobody's, so it stays unless the scope takes a side: a strength, venue or score."""
    chosen = scope.events(season)
    if scope != replace(scope, strength="all", venue="all", score="all"):
        return chosen
    in_games = scope.team_games(season)[season.events["game"].to_numpy()].any(axis=1)
    return chosen | (in_games & ~season.is_action)


def _plays(view: SeasonView) -> pd.DataFrame:
    season = view.season
    events = season.events
    game = events["game"].to_numpy()
    games = season.games[["game_id", "date", "home", "away"]].iloc[game].reset_index(drop=True)
    first_stint = np.searchsorted(season.stints["game"].to_numpy(), game)
    chances = win_chances_of(view)
    return pd.DataFrame(
        {
            "game_id": games["game_id"],
            "date": games["date"],
            "event": events.groupby("game").cumcount(),
            "period": events["period"].astype(int),
            "second": _exact(events["second"]),
            "type": events["type"].astype("str"),
            "team": games["home"].where(events["home"] == 1, games["away"]).where(events["home"] >= 0),
            "is_home": _known(events["home"]).astype("boolean"),
            **_people(season, "player", "other", "assist1", "assist2", "goalie"),
            "x": _exact(events["x"]),
            "y": _exact(events["y"]),
            "detail": events["detail"].astype("str").where(events["detail"] != ""),
            "penalty_minutes": _exact(events["minutes"]).where(events["minutes"] > 0),
            "penalty_shot": events["penalty_shot"],
            "home_lead": events["home_lead"].astype(int),
            "home_skaters": _known(events["home_skaters"]),
            "away_skaters": _known(events["away_skaters"]),
            "home_goalie": events["home_goalie"].astype("boolean").where(events["home_skaters"] >= 0),
            "away_goalie": events["away_goalie"].astype("boolean").where(events["away_skaters"] >= 0),
            "stint": _known(events["stint"]) - first_stint,
            **_people(season, "receiver"),
            "target_x": _exact(events["target_x"]),
            "target_y": _exact(events["target_y"]),
            "completed": _known(events["completed"]).astype("boolean"),
            "xg": np.nan if view.xg is None else view.xg,
            "impact": np.nan if view.impact is None else view.impact,
            "win_probability": chances.after,
            "win_swing": chances.swing,
        }
    )


def _people(season: Season, *roles: str) -> dict[str, pd.Series]:
    """The id and the name of the player in each role."""
    columns = {}
    for role in roles:
        rows = season.events[role].to_numpy()
        people = season.players[["player_id", "name"]].reindex(rows).reset_index(drop=True)
        columns[f"{role}_id"] = people["player_id"]
        columns[role] = people["name"]
    return columns


def _known(numbers: pd.Series) -> pd.Series:
    """With -1 as unknown."""
    return numbers.astype("Int64").where(numbers >= 0)


def _exact(numbers: pd.Series) -> pd.Series:
    """Without the noise that widening a 32-bit number adds: 0.1, and not 0.10000000149."""
    return numbers.astype(float).round(3)


_TERMS = {
    "event": Term("No.", ".0f", "The play's place in its game, from 0."),
    "second": Term("Second", ".0f", "Seconds since the period began."),
    "type": Term("Play", "text", "What was recorded, such as goal, shot, blocked_shot, faceoff or hit."),
    "is_home": Term("At home", "flag", "Whether the home team made the play."),
    "player": Term("Player", "text", "The shooter, faceoff winner, hitter or offender."),
    "other_id": Term("Id", "text", "The source's id of the play's other player."),
    "assist1_id": Term("Id", "text", "The source's id of whoever had the primary assist."),
    "assist1": Term("Assist", "text", "Who had the primary assist."),
    "assist2_id": Term("Id", "text", "The source's id of whoever had the secondary assist."),
    "assist2": Term("Second assist", "text", "Who had the secondary assist."),
    "goalie_id": Term("Id", "text", "The source's id of the goalie who faced the attempt."),
    "goalie": Term("Goalie", "text", "Who faced the attempt."),
    "x": Term("x", ".0f", "Feet along the rink from centre ice. The acting team attacks the net at 89."),
    "y": Term("y", ".0f", "Feet across the rink from centre ice."),
    "detail": Term("Detail", "text", "The kind of shot, or a club's own note."),
    "penalty_minutes": Term("PIM", ".0f", "The length of a penalty, in minutes."),
    "penalty_shot": Term("Penalty shot", "flag", "Whether the attempt was a penalty shot."),
    "home_lead": Term("Home lead", "+.0f", "Home goals minus away goals, before the play."),
    "home_skaters": Term("Home skaters", "count", "The home team's skaters on the ice."),
    "away_skaters": Term("Away skaters", "count", "The visitor's skaters on the ice."),
    "home_goalie": Term("Home G in", "flag", "Whether the home team's goalie was in."),
    "away_goalie": Term("Away G in", "flag", "Whether the visitor's goalie was in."),
    "stint": Term("Stint", ".0f", "The game's stretch without a change, a faceoff or a goal, from 0."),
    "receiver_id": Term("Id", "text", "The source's id of the pass's receiver."),
    "receiver": Term("Receiver", "text", "Whom the pass was meant for."),
    "target_x": Term("To x", ".0f", "Where the pass was aimed, in feet along the rink."),
    "target_y": Term("To y", ".0f", "Where the pass was aimed, in feet across the rink."),
    "completed": Term("Completed", "count", "Passes that arrived; for a single pass, 1 or 0."),
    "win_probability": Term(
        "Home wins",
        ".3f",
        "The home team's estimated chance of winning just after the play. A game's last play has its result.",
    ),
    "win_swing": Term(
        "Home swing", "+.3f", "How much the goal or penalty changed the home team's chance of winning."
    ),
}

TABLE = Table(
    "Plays",
    "A row for each recorded play, with its expected goals, its impact and the chance of winning",
    plays_table,
    shown=(
        *("date", "game_id", "period", "second", "team", "type", "player", "other"),
        *("xg", "impact", "win_probability"),
    ),
    needs=(CHOSEN_MODEL, "xg", "predictions"),
    filters=(*SCOPE_FILTERS, *BY_NAME),
    terms=_TERMS,
)
