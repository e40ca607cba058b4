"""Who has skated for a team this season, and who of them is there now."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import ABSENT_AFTER, DEFENCE_PAIRS, FORWARD_LINES
from hockeytui.analysis.lines.usual_time import USUAL_GAMES, usual_seconds_now
from hockeytui.analysis.ratings.stored_ratings import ratings_of
from hockeytui.core.columns import columns_of, pick, repeated, take
from hockeytui.core.names import resolve_team
from hockeytui.core.season_view import SeasonView
from hockeytui.core.text import counted
from models.season.positions import GROUPS

RECENT_GAMES = 10
AVAILABLE = "available"
INJURED = "injured"  # by the user's word
ADDED = "added"  # likewise
ABSENT = "absent"  # a regular who has missed the last few games
DEPARTED = "departed"  # has played for another team since
FORMER = "not recent"  # no regular, and not seen in the last ten games
_REGULAR_SPAN = 20  # games, up to his last
_REGULAR_SHARE = 0.6  # of them that a regular played
_REGULAR_LEAST_GAMES = 5
_REGULAR_DEPTH = {
    FORWARD_LINES.group: 9,
    DEFENCE_PAIRS.group: 5,
}  # by ice time; below it, scratches are usual


def team_code(view: SeasonView, text: str) -> str:
    return resolve_team(text, sorted(set(view.season.game_teams.ravel())))


def team_roster(view: SeasonView, team: str) -> pd.DataFrame:
    """A team's skaters of the season, indexed by their row in `view.players`.

    `games` counts the team's last ten. `availability` is AVAILABLE, ABSENT, DEPARTED or FORMER.
    """
    team = team_code(view, team)
    team_games = np.flatnonzero(view.season.game_teams.ravel() == team)
    dressed = view.on_ice.player_games[:, team_games].toarray() > 0
    listed = dressed.any(axis=0)  # a game without a list of players says nothing of who missed it
    skaters = np.flatnonzero(dressed.any(axis=1) & (view.players["position"] != "G"))
    dressed = dressed[skaters][:, listed]
    dates = view.season.games["date"].to_numpy()[team_games[listed] // 2]
    missed = dressed[:, ::-1].argmax(axis=1) if len(skaters) else np.zeros(0, int)

    players = take(columns_of(view.players), skaters)
    columns = {
        **pick(players, ["player_id", "label", "short", "position", "group"]),
        "team": repeated(team, len(skaters)),
        "shoots": view.season.players["shoots"].array[skaters],
        "games": dressed[:, -RECENT_GAMES:].sum(axis=1),
        "games_missed": missed,
        "last_played": dates[len(dates) - 1 - missed],
        "rating_net": ratings_of(view).net[skaters],
    }
    group = np.asarray(players["group"])
    regular = _dressed_regularly(dressed, missed) & _high_in_the_order(
        usual_seconds_now(view, skaters), group, missed
    )
    states = {
        DEPARTED: np.asarray(players["latest_team"] != team),
        ABSENT: regular & (missed >= ABSENT_AFTER),
        FORMER: missed >= RECENT_GAMES,
    }
    columns["availability"] = np.select(list(states.values()), list(states), AVAILABLE)
    order = np.lexsort((-columns["rating_net"], [GROUPS.index(name) for name in group]))
    return pd.DataFrame(take(columns, order), skaters[order], copy=False)


def with_states(roster: pd.DataFrame, states: Mapping[str, str]) -> pd.DataFrame:
    """A roster with the availability that the user gives to some ids. Those who are long gone come last."""
    known = dict(zip(roster["player_id"], roster["availability"], strict=True))
    marked = roster.assign(availability=roster["player_id"].map(known | dict(states)))
    gone = roster["availability"].isin([DEPARTED, FORMER])
    return pd.concat([marked[~gone], marked[gone]])


def _dressed_regularly(dressed: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """(n,) from whether each dressed for each game (n, games), and how many he has `missed` (n,) since."""
    regular = np.zeros(len(dressed), bool)
    for row, (games, since) in enumerate(zip(dressed, missed, strict=True)):
        his_time = games[games.argmax() : len(games) - since]
        regular[row] = (
            his_time.sum() >= _REGULAR_LEAST_GAMES and his_time[-_REGULAR_SPAN:].mean() >= _REGULAR_SHARE
        )
    return regular


def _high_in_the_order(seconds: np.ndarray, group: np.ndarray, missed: np.ndarray) -> np.ndarray:
    """(n,) whether each one's usual `seconds` put him high among those who dressed for the last game."""
    ahead = (seconds > seconds[:, None]) & (group == group[:, None]) & (missed == 0)
    return ahead.sum(axis=1) < np.array([_REGULAR_DEPTH.get(name, 0) for name in group])


def newly_absent(absent: pd.DataFrame) -> pd.DataFrame:
    """A longer absence is no news, as the team's usual lines and figures are already without the skater."""
    return absent[absent["games_missed"] < USUAL_GAMES]


def absence_words(absent: pd.DataFrame) -> str:
    missed = zip(absent["short"], absent["games_missed"], strict=True)
    return ", ".join(f"{name} ({counted(games, 'game')})" for name, games in missed)
