"""Each goalie's games: how long he was in net, and whether the result was his.

Without line-ups, only attempts show who was in net, and the moment of a change is an estimate.
"""

import numpy as np
import pandas as pd

from models.season import PERIOD, REGULATION_PERIODS, Season
from models.season.by_appearance import IN_GOAL
from models.season.goaltending import goalie_facing


def goalie_games(season: Season) -> pd.DataFrame:
    """A row for each game in which a goalie started, was on the ice or faced an attempt.

    game, home, player, team
    seconds      in net
    of_record    he was his team's goalie at the winning goal, or else at the end
    shutout      he played alone, and his team allowed no goal
    """
    goals = season.events[["game", "home"]].assign(clock=season.elapsed)[season.is_type("goal")]
    spells = _spells(season)
    decided = _winning_goals(goals).reindex(spells["game"]).to_numpy()
    is_last = ~spells.duplicated("side", keep="last")
    was_in_net = (spells["start"] < decided) & (decided <= spells["end"])
    spells["of_record"] = np.where(np.isnan(decided), is_last, was_in_net)
    spells["seconds"] = spells["end"] - spells["start"] - _on_the_bench(season, spells)
    rows = spells.groupby(["side", "player"], as_index=False)
    played = rows.agg(seconds=("seconds", "sum"), of_record=("of_record", "any"))
    game, home = np.divmod(played["side"].to_numpy(), 2)
    was_beaten = played["side"].isin(2 * goals["game"].astype(int) + 1 - goals["home"])
    shutout = ~was_beaten & ~played.duplicated("side", keep=False)
    return played.drop(columns="side").assign(
        game=game, home=home, team=season.game_teams[game, home], shutout=shutout
    )


def _goalies(appearances: pd.DataFrame) -> pd.DataFrame:
    """`side` is 2 · game, and 1 more for the home team."""
    side = 2 * appearances["game"].astype(int) + appearances["home"]
    return pd.DataFrame({"side": side, "player": appearances["player"].astype(int)})


def _sightings(season: Season) -> pd.DataFrame:
    """side, player and clock, in order: each start, attempt faced (`beaten` by a goal) and `timed` stint."""
    events = season.events
    starts = _goalies(season.appearances.query("starter")).assign(clock=0.0, beaten=False, timed=False)
    faced = _goalies(events.assign(home=1 - events["home"], player=goalie_facing(season)))
    faced = faced.assign(clock=season.elapsed, beaten=season.is_type("goal"), timed=False)
    stints = season.stints[["game"]]
    on_ice = [
        _goalies(stints.assign(home=home, player=season.stints[column])).assign(
            clock=_stint_clock(season), beaten=False, timed=True
        )
        for home, column in enumerate(IN_GOAL)
    ]
    seen = pd.concat([starts, faced, *on_ice]).query("player >= 0")
    return seen.sort_values(["side", "clock"], kind="stable", ignore_index=True)


def _stint_clock(season: Season) -> pd.Series:
    return (season.stints["period"] - 1.0) * PERIOD + season.stints["start"]


def _spells(season: Season) -> pd.DataFrame:
    """side, game, player, start and end, in order: a row for each unbroken turn as a team's goalie."""
    seen = _sightings(season)
    before = seen.groupby("side")[["player", "clock", "beaten"]].shift()
    # A goalie is mostly relieved at an intermission, or right after a goal.
    intermission = seen["clock"] // PERIOD * PERIOD
    change = np.select(
        [before["player"].isna(), seen["timed"], intermission >= before["clock"], before["beaten"].eq(True)],
        [0, seen["clock"], intermission, before["clock"]],
        (before["clock"] + seen["clock"]) / 2,
    )
    spells = seen[["side", "player"]].assign(game=seen["side"] // 2, start=change)
    spells = spells[seen["player"] != before["player"]].reset_index(drop=True)
    final = pd.Series(_game_lengths(season)[spells["game"]])
    return spells.assign(end=spells.groupby("side")["start"].shift(-1).fillna(final))


def _game_lengths(season: Season) -> np.ndarray:
    """(G,) in seconds."""
    lengths = np.where(season.games["winner"] != "", REGULATION_PERIODS * PERIOD, 0.0)
    np.maximum.at(lengths, season.events["game"].to_numpy(), season.elapsed)
    return lengths


def _on_the_bench(season: Season, spells: pd.DataFrame) -> np.ndarray:
    """(n,) each spell's seconds with the net empty: by the stints, or else from one play to the next."""
    columns = ["game", "away_goalie", "home_goalie"]
    plays = season.events[columns].assign(clock=season.elapsed)
    plays["seconds"] = -plays.groupby("game")["clock"].diff(-1).fillna(0)
    timed = season.stints[[*columns, "seconds"]].assign(clock=_stint_clock(season))
    pieces = pd.concat([timed, plays[~season.has_ice_time[plays["game"]]]])
    piece, home = np.nonzero(~pieces[columns[1:]].to_numpy(bool))
    empty = pieces.iloc[piece].assign(side=2 * pieces["game"].to_numpy(int)[piece] + home)
    met = spells.reset_index(names="spell").merge(empty[["side", "clock", "seconds"]], on="side")
    within = met[met["clock"].between(met["start"], met["end"], inclusive="left")]
    return np.bincount(within["spell"], within["seconds"], len(spells))


def _winning_goals(goals: pd.DataFrame) -> pd.Series:
    """By game, the clock of the goal that put the winner one above the loser's final score."""
    own = goals.groupby(["game", "home"])
    other_total = goals.groupby("game")["home"].transform("size") - own["home"].transform("size")
    return goals[own.cumcount() == other_total].set_index("game")["clock"].astype(float)
