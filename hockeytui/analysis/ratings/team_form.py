"""Follows a league's teams through their stored shots and goals. It needs no fit."""

from collections.abc import Sequence

import pandas as pd
from sqlite_utils import Database

from models.ratings.team_form import TeamForm, follow_teams
from store.db.catalogue import SeasonEntry
from store.nhl_teams import club_of
from store.record import ATTEMPTS

_SEASONS_REMEMBERED = 2
# The attempts are summed before the join. An outer join to the view itself reads every season's events.
_GAMES = f"""
    SELECT game_id, coalesce(date, ''), away, home, away_goals, home_goals,
        coalesce(by_away, 0), coalesce(by_home, 0)
    FROM games LEFT JOIN (
        SELECT game, total(home = 0) AS by_away, total(home = 1) AS by_home FROM events
        WHERE game IN (SELECT id FROM games WHERE season = :id) AND type IN {tuple(sorted(ATTEMPTS))}
        GROUP BY game
    ) ON game = id
    WHERE season = :id AND (events > 0 OR winner != '') AND (:until IS NULL OR date BETWEEN '0' AND :until)
    ORDER BY date, length(game_id), game_id
"""
_COLUMNS = ["game_id", "date", "away", "home", "away_goals", "home_goals", "away_attempts", "home_attempts"]


def team_form(db: Database, entry: SeasonEntry, earlier: Sequence[SeasonEntry]) -> TeamForm:
    """Teams are named by `club_of`. The games are those of `entry`, by their ids."""
    seasons = [*earlier[-_SEASONS_REMEMBERED:], entry]
    frames = [
        pd.DataFrame(db.execute(_GAMES, {"id": one.id, "until": entry.as_of}).fetchall(), columns=_COLUMNS)
        for one in seasons
    ]
    games = pd.concat([frame.assign(year=one.year) for frame, one in zip(frames, seasons, strict=True)])
    for side in ("away", "home"):
        games[side] = [club_of(team, entry.key.league) for team in games[side]]
    form = follow_teams(games.reset_index(drop=True), entry.year)
    return form._replace(games=form.games.tail(len(frames[-1])).set_axis(frames[-1]["game_id"]))
