"""Every player who could be traded, and whom each team dresses before and after a trade."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.goalies.goalie_record import games_in_net
from hockeytui.analysis.players.salary_matching import MATCHED, match_salaries
from hockeytui.analysis.ratings.stored_ratings import game_model_of, player_columns
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.season.scope import Scope

GOALIES = "goalies"
_GOALIES_USED = 2


def market_of(view: SeasonView) -> pd.DataFrame:
    """A row for each row of `view.players`, with the team that he last played for.

    A goalie's `games` are those that he played, and his ice time is an estimate.
    """
    return view.remember("market", lambda: _market(view))


def _market(view: SeasonView) -> pd.DataFrame:
    season = view.season
    players = view.players
    in_goal = (players["position"] == "G").to_numpy()
    dressed = np.bincount(season.appearances["player"], minlength=len(players))
    in_net = games_in_net(view, Scope()).groupby("player")["seconds"].agg(["size", "sum"])
    in_net = in_net.reindex(players.index, fill_value=0)
    seconds = view.on_ice.players @ view.on_ice.unit_seconds(Scope().sides(season))
    rated = player_columns(view, ["age", "value_goals"])
    market = players[["player_id", "name", "label", "short", "position"]].assign(
        team=players["latest_team"],
        group=players["group"].mask(in_goal, GOALIES),
        shoots=season.players["shoots"],
        age=whole_numbers(rated["age"].to_numpy()),
        games=np.where(in_goal, in_net["size"], dressed),
        toi_seconds=np.where(in_goal, in_net["sum"], seconds),
        value_goals=rated["value_goals"],
    )
    return labelled(market, [view.entry])


def priced_market(view: SeasonView, filters: Filters) -> pd.DataFrame:
    """With `salary`, where the filters name a file of them."""
    market = market_of(view)
    if not filters.salaries:
        return market
    lines = match_salaries(market.assign(team=view.players["team"]), filters.salaries)
    salaries = lines[lines["salary_match"] == MATCHED].groupby("player_id")["salary"].first()
    return market.assign(salary=market["player_id"].map(salaries).astype(float))


class Shuffle(NamedTuple):
    """What a trade does to one team's line-up. Players are rows of the market."""

    dressed: list[int]
    promoted: list[int]  # spare players who fill a place that was left open
    displaced: list[int]  # regulars who lose their place to a newcomer


class TeamDepth:
    """A team's regulars and spares. Its regulars are those with the most ice time in the season."""

    def __init__(self, view: SeasonView, team: str) -> None:
        market = market_of(view)
        usage = game_model_of(view).players
        self.team = team
        self._group = market["group"].to_numpy()
        self._role = np.where(self._group == GOALIES, usage["starts"], usage["hours"])
        own = market[market["team"] == team].sort_values("toi_seconds", ascending=False, kind="stable")
        places = _places(view, team, market["group"])
        is_regular = own.groupby("group").cumcount() < own["group"].map(places)
        self.regulars: list[int] = own.index[is_regular].tolist()
        self._spares: list[int] = own.index[~is_regular].tolist()

    def after(self, leaving: Sequence[int], arriving: Sequence[int]) -> Shuffle:
        """Newcomers always dress, in place of whoever left, and then of the least-used at their position."""
        staying = [player for player in self.regulars if player not in leaving]
        spares = [player for player in self._spares if player not in leaving]
        promoted: list[int] = []
        displaced: list[int] = []
        for group in dict.fromkeys(self._group[[*leaving, *arriving]]):
            places = len(self._among(self.regulars, group))
            kept = self._among(staying, group)
            open_places = places - len(kept) - len(self._among(arriving, group))
            promoted += self._among(spares, group)[: max(open_places, 0)]
            displaced += sorted(kept, key=self._role.item)[: max(-open_places, 0)]
        dressed = [player for player in (*staying, *arriving, *promoted) if player not in displaced]
        for group in dict.fromkeys(self._group[self.regulars]):
            if not self._among(dressed, group):
                raise QueryError(f"That would leave {self.team} with no {group}.")
        return Shuffle(dressed, promoted, displaced)

    def _among(self, players: Sequence[int], group: str) -> list[int]:
        return [player for player in players if self._group[player] == group]


def _places(view: SeasonView, team: str, group: pd.Series) -> pd.Series:
    """How many of each group the team usually dresses: 12 forwards and 6 defencemen in the NHL."""
    dressed = view.season.appearances[view.season.appearance_team == team]
    by_game = pd.crosstab(dressed["game"], dressed["player"].map(group))
    places = by_game.mean().round()
    places[GOALIES] = _GOALIES_USED
    return places
