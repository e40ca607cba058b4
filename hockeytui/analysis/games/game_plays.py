"""Plays as people read them."""

import numpy as np
import pandas as pd

from hockeytui.analysis.games.one_game import PlayedGame, game_of
from hockeytui.analysis.shots.chances import win_chances_of
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from models.season import STRENGTHS, UNBLOCKED
from models.season.rink import GOAL_LINE, ZONES, zone_of

_LEAST_SWING = 0.5  # percentage points
_NOTED = (
    "type",
    "home",
    "minutes",
    "completed",
    "penalty_shot",
    "home_goalie",
    "away_goalie",
    "home_skaters",
    "detail",
)
_OTHER_PLAYER = {"blocked_shot": "blocked by", "faceoff": "against", "hit": "on", "penalty": "on"}


def describe_plays(view: SeasonView, rows: np.ndarray, sign: int | None = None) -> pd.DataFrame:
    """These rows of the season's events, which must be actions.

    `net_impact` and `lead` are the home team's if `sign` is +1, the visitor's if -1, and else the actor's.
    """
    season = view.season
    events = season.events.iloc[rows].reset_index(drop=True)
    game = events["game"].to_numpy()
    home = events["home"].to_numpy()
    actor = season.actor_sign[rows]
    reader = actor if sign is None else np.full(len(rows), sign)
    impact = np.nan if view.impact is None else view.impact[rows]
    chances = win_chances_of(view)
    x = events["x"].to_numpy(float)
    y = events["y"].to_numpy(float)
    columns = {
        "game_id": season.games["game_id"].array.take(game),
        "date": season.games["date"].array.take(game),
        "period": events["period"],
        "clock": [f"{second // 60:02d}:{second % 60:02d}" for second in events["second"].astype(int)],
        "team": season.game_teams[game, home],
        "opponent": season.game_teams[game, 1 - home],
        "play": events["type"].astype("str").str.replace("_", " "),
        "player_id": _of_players(view, "player_id", events["player"]),
        "label": _of_players(view, "label", events["player"]),
        "short": _of_players(view, "short", events["player"]),
        "other": _of_players(view, "label", events["other"]),
        "play_note": _notes(view, events),
        "zone": np.where(np.isnan(x), "", np.array(ZONES)[zone_of(x)]),
        "x": x.round(3),
        "y": y.round(3),
        "distance": np.where(events["type"].isin(UNBLOCKED), np.hypot(GOAL_LINE - x, y), np.nan),
        "manpower": np.where(
            events["home_skaters"] < 0, "", np.array(STRENGTHS)[season.event_strength[rows]]
        ),
        "impact": impact,
        "net_for": season.game_teams[game, (reader > 0).astype(int)],
        "lead": events["home_lead"] * reader,
        "net_impact": impact * actor * reader,
        "xg": np.nan if view.xg is None else view.xg[rows],
        "swing_pct": np.where(
            events["type"].isin(["goal", "penalty"]), 100 * chances.swing[rows] * actor, np.nan
        ),
        "home_win_pct": 100 * chances.after[rows],
    }
    return labelled(pd.DataFrame(columns), [view.entry], model=view.model)


def _of_players(view: SeasonView, column: str, players: pd.Series) -> np.ndarray:
    """Empty for the player -1."""
    return np.append(view.players[column].to_numpy(object), "")[players.to_numpy()]


def _notes(view: SeasonView, events: pd.DataFrame) -> list[str]:
    roles = ("other", "assist1", "assist2", "receiver")
    columns = {name: events[name].tolist() for name in _NOTED}
    columns |= {role: _of_players(view, "short", events[role]).tolist() for role in roles}
    notes = []
    for values in zip(*columns.values(), strict=True):
        play = dict(zip(columns, values, strict=True))
        words = []
        if assists := [name for name in (play["assist1"], play["assist2"]) if name]:
            words.append(f"from {' and '.join(assists)}")
        if play["minutes"] > 0:
            words.append(f"{play['minutes']:g} min")
        if play["other"]:
            words.append(f"{_OTHER_PLAYER.get(play['type'], 'with')} {play['other']}")
        if play["receiver"]:
            words.append(f"to {play['receiver']}")
        if play["completed"] == 0:
            words.append("incomplete")
        if play["penalty_shot"]:
            words.append("penalty shot")
        guarded = play["away_goalie"] if play["home"] == 1 else play["home_goalie"]
        if play["type"] in UNBLOCKED and play["home_skaters"] >= 0 and not guarded:
            words.append("empty net")
        if isinstance(play["detail"], str) and play["detail"]:
            words.append(play["detail"])
        notes.append(", ".join(words))
    return notes


def game_plays(game: PlayedGame, sign: int = 1) -> pd.DataFrame:
    """Every action, in order, with the score. The index is that of `game.season.events`."""

    def describe() -> pd.DataFrame:
        season = game.season
        actions = np.flatnonzero(season.is_action)
        plays = describe_plays(game.view, game.events.start + actions, sign).set_index(actions)
        scored = season.is_type("goal")[actions] * season.actor_sign[actions]
        scores = zip(np.cumsum(scored < 0), np.cumsum(scored > 0), strict=True)
        return plays.assign(game_score=[f"{away}-{home}" for away, home in scores])

    return game.remember(("plays", sign), describe)


def biggest_swings(game: PlayedGame) -> pd.DataFrame:
    """The goals and penalties, by how far they moved the chance of winning."""

    def rank() -> pd.DataFrame:
        plays = game_plays(game)
        size = plays["swing_pct"].abs().to_numpy()
        is_goal = game.season.is_type("goal")[plays.index]
        rows = np.flatnonzero(is_goal | ((size >= _LEAST_SWING) & ~_matched_penalties(game)[plays.index]))
        return plays.iloc[rows[np.argsort(-size[rows], kind="stable")]]

    return game.remember("swings", rank)


def _matched_penalties(game: PlayedGame) -> np.ndarray:
    """(E,) those that one of the other team's, as long and at the same whistle, cancels out."""
    events = game.season.events
    penalties = np.flatnonzero(game.season.is_type("penalty"))
    when = game.elapsed(events["period"], events["second"])[penalties]
    minutes = game.season.minutes_short[penalties]
    home = events["home"].to_numpy()[penalties]
    alike = (when[:, None] == when) & (minutes[:, None] == minutes)
    same_team = home[:, None] == home
    own_so_far = np.tril(alike & same_team).sum(axis=1)
    matched = np.zeros(len(events), bool)
    matched[penalties] = own_so_far <= (alike & ~same_team).sum(axis=1)
    return matched


def attempts(game: PlayedGame, filters: Filters) -> pd.DataFrame:
    """Goals, shots, misses and blocked shots at the filters' strength, the best chances first."""
    plays = game_plays(game)
    chosen = game.season.is_type(*UNBLOCKED, "blocked_shot") & filters.scope.events(game.season)
    return plays[chosen[plays.index]].sort_values("xg", ascending=False, kind="stable")


def events_table(
    library: Library, filters: Filters, game_id: str, subject: Subject | None, part: str
) -> pd.DataFrame:
    """One game's actions: `all`, the subject's `own`, or those with the subject `on ice`.

    Net impact is from the subject's side, or else the home team's. `net_for` names that team.
    """
    game = game_of(library, filters, game_id)
    view = game.view
    sign = -1 if subject and subject.dressed(view)[2 * game.row] else 1
    plays = game_plays(game, sign)
    if subject and part != "all":
        # The scope may count games, such as the last ten, so it is read from the whole season.
        ours = filters.scope.events(view.season)[game.events]
        theirs = filters.scope.events(view.season, opponent=True)[game.events]
        chosen = np.where(game.season.actor_sign == sign, ours, theirs)
        if part == "own":
            chosen &= subject.own_events(view)[game.events]
        else:
            on_ice = np.append(subject.on_ice(view).reshape(2, -1).any(axis=0), False)
            chosen &= on_ice[view.season.events["stint"].to_numpy()[game.events]]
        plays = plays[chosen[plays.index]]
    return plays.reset_index(drop=True)
