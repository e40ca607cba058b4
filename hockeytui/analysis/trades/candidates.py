"""Who would fill a team's hole, ranked by what that team would gain."""

import pandas as pd

from hockeytui.analysis.trades.market import TeamDepth, market_of, priced_market
from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.outcome import gains
from hockeytui.analysis.trades.proposal import Offer
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.season_view import SeasonView


def candidates(view: SeasonView, filters: Filters, offer: Offer, need: Need, games: int) -> pd.DataFrame:
    """Other teams' players who meet the need. Each gain is that of getting him for the offer's players."""
    market = priced_market(view, filters)
    chosen = (market["team"] != offer.team) & (market["toi_seconds"] > 0)
    chosen &= market["toi_seconds"] >= 60 * filters.min_toi
    found = market[chosen & _meets(market, need, wanted_position(view, offer, need))]
    chart = TeamDepth(view, offer.team)
    shuffles = [chart.after(offer.players, [player]) for player in found.index]
    names = market["short"].to_numpy()
    table = found.reset_index(drop=True).join(gains(view, chart, shuffles, games))
    table["displaces"] = pd.array([", ".join(names[shuffle.displaced]) for shuffle in shuffles], dtype="str")
    return table.sort_values("trade_goals", ascending=False, kind="stable", ignore_index=True)


def wanted_position(view: SeasonView, offer: Offer, need: Need) -> str:
    """Unless one is asked for, that of the players who leave, if they share it."""
    if need.position:
        return need.position
    groups = set(market_of(view)["group"][list(offer.players)])
    return groups.pop() if len(groups) == 1 else "any"


def _meets(market: pd.DataFrame, need: Need, position: str) -> pd.Series:
    """A player of whom a wanted fact is unknown does not."""
    chosen = (market["group"] == position) | (market["position"] == position) | (position == "any")
    if need.shoots:
        _require(market["shoots"] != "", "shooting sides. Import the teams' rosters, or a table of players")
        chosen &= market["shoots"] == need.shoots
    if need.min_age is not None or need.max_age is not None:
        _require(market["age"].notna(), "birth dates. Import the teams' rosters, or a table of players")
        oldest = float("inf") if need.max_age is None else need.max_age
        chosen &= market["age"].astype(float).between(need.min_age or 0, oldest)
    if need.max_salary is not None:
        if "salary" not in market:
            raise QueryError("A salary limit needs a file of salaries: give --salaries FILE, or press f.")
        _require(market["salary"].notna(), "salaries in that file. `--table salaries` says why")
        chosen &= market["salary"] <= need.max_salary
    return chosen


def _require(known: pd.Series, what: str) -> None:
    if not known.any():
        raise QueryError(f"These players have no {what}.")
