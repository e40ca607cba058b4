"""A team's shares and rates, from its sums in each game."""

import pandas as pd

from hockeytui.core.measures import RATES, whole_numbers
from hockeytui.core.season_view import SeasonView
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shares import pdo, percent, save_percentage, share_of
from models.season.team_sums import team_game_sums

_SHARES = {
    "cf_pct": "attempts",
    "xgf_pct": "xg",
    "gf_pct": "goals",
    "cf_pct_adj": "adjusted_attempts",
    "xgf_pct_adj": "adjusted_xg",
}
_COUNTS = [f"{name}_{side}" for name in ("goals", "shots", "attempts") for side in ("for", "against")]


def game_sums(view: SeasonView, scope: Scope) -> pd.DataFrame:
    """`team_game_sums`, with each game's id in place of its row. It is shared: do not change it."""

    def build() -> pd.DataFrame:
        sums = team_game_sums(view.season, view.xg, scope)
        ids = view.season.games["game_id"].iloc[sums.pop("game")]
        return sums.assign(game_id=ids.array)

    return view.remember(("team game sums", scope), build)


def team_figures(by_game: pd.DataFrame, key: str = "team") -> pd.DataFrame:
    """A row for each value of `key`. Rates rest on the games with ice time, and the rest on all."""
    numbers = by_game.select_dtypes("number")
    sums = numbers.groupby(by_game[key]).sum(min_count=1)
    timed = numbers.where(by_game["toi_seconds"] > 0).groupby(by_game[key]).sum(min_count=1)
    columns = {
        label: share_of(sums[f"{name}_for"], sums[f"{name}_against"]) for label, name in _SHARES.items()
    }
    columns["pdo"] = pdo(sums["goals_for"], sums["shots_for"], sums["goals_against"], sums["shots_against"])
    columns["shooting_pct"] = percent(sums["goals_for"], sums["shots_for"])
    columns["save_pct"] = save_percentage(sums["goals_against"], sums["shots_against"])
    columns["toi_seconds"] = timed["toi_seconds"]
    columns |= {name: whole_numbers(sums[name].to_numpy()) for name in _COUNTS}
    columns |= {name: sums[name] for name in ("xg_for", "xg_against")}
    columns |= {rate: per60(timed[rate.removesuffix("_per60")], timed["toi_seconds"]) for rate in RATES}
    for special in ("pp", "pk"):
        goals = f"{special}_goals"
        chances = f"{special}_chances"
        seconds = f"{special}_seconds"
        scored = percent(sums[goals], sums[chances])
        in_time = numbers.where(by_game[seconds] > 0).groupby(by_game[key]).sum(min_count=1)
        columns[f"{special}_pct"] = scored if special == "pp" else 100 - scored
        columns |= {name: whole_numbers(sums[name].to_numpy()) for name in (goals, chances)}
        columns[seconds] = in_time[seconds]
        columns[f"{goals}_per60"] = per60(in_time[goals], in_time[seconds])
        columns[f"{special}_xg_per60"] = per60(in_time[f"{special}_xg"], in_time[seconds])
    return pd.DataFrame(columns, sums.index)
