"""Who could play with whom: any skaters in average company, and a player's best partners."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.filters import Filters
from hockeytui.queries.adjusted import named, ratings_of, skater_rows
from hockeytui.queries.library import Library
from hockeytui.queries.names import find_player
from hockeytui.queries.seasons import labelled
from hockeytui.queries.selection import resolve_team
from hockeytui.queries.view import SeasonView
from models.on_ice import SECONDS_PER_HOUR
from models.positions import group_numbers, kinds_of
from models.ratings.lifts import lifts
from models.ratings.result import verdicts


def in_average_company(library: Library, filters: Filters, player_ids: Sequence[str]) -> pd.DataFrame:
    """One row for any skaters, of whichever teams: their names, and neutral_net_per60 with its bounds."""
    view = library.view(filters)
    members = np.array([skater_rows(view, *player_ids)])
    return named(view, members).assign(**ratings_of(view).in_average_company(members))


def best_partners(
    library: Library, filters: Filters, player_id: str, league_wide: bool = False
) -> pd.DataFrame:
    """The rated skaters now on his team, or in the league, best forecast in average company first.

    Of the filters, `kind` and `min_toi` (the partner's own time at 5v5) apply.
    """
    view = library.view(filters)
    [player] = skater_rows(view, player_id)
    teams = view.players["latest_team"].to_numpy()
    others = np.flatnonzero((league_wide | (teams == teams[player])) & (np.arange(len(teams)) != player))
    return _partners(view, filters, np.full(len(others), player), others)


def partners_table(library: Library, filters: Filters) -> pd.DataFrame:
    """Every skater with each teammate; with `player`, him with the whole league, or with `team`."""
    view = library.view(filters)
    teams = view.players["latest_team"].to_numpy()
    wanted = teams[:, None] == teams
    if filters.player:
        skaters = view.players[view.players["position"] != "G"]
        wanted[:] = False
        wanted[find_player(skaters, filters.player).name] = True
    if filters.team:
        wanted &= teams == resolve_team(filters.team, sorted(set(teams)))
    np.fill_diagonal(wanted, False)
    return _partners(view, filters, *np.nonzero(wanted))


def _partners(view: SeasonView, filters: Filters, player: np.ndarray, partner: np.ndarray) -> pd.DataFrame:
    ratings, people = ratings_of(view), view.players
    hours = ratings.players["hours"].to_numpy()
    kind = kinds_of(people["position"], np.column_stack([player, partner]))
    keep = (hours[player] > 0) & (hours[partner] > 0) & (60 * hours[partner] >= filters.min_toi)
    keep &= (filters.kind == "all") | (kind == filters.kind)
    player, partner = player[keep], partner[keep]
    own, other = (people.iloc[rows].reset_index(drop=True) for rows in (player, partner))
    chemistry = {
        name: ratings.of_pairs(name, player, partner)
        for name in ("chemistry", "chemistry_low", "chemistry_high")
    }
    table = pd.DataFrame(
        {
            "player_id": own["player_id"],
            "label": own["label"],
            "team": own["latest_team"],
            "partner_id": other["player_id"],
            "partner": other["label"],
            "partner_team": other["latest_team"],
            "partner_position": other["position"],
            "kind": pd.array(kind[keep], dtype="str"),
            "together_seconds": (SECONDS_PER_HOUR * ratings.of_pairs("hours", player, partner, 0)).round(3),
            "partner_rating": ratings.net[partner],
            **ratings.in_average_company(np.column_stack([player, partner])),
            **lifts(ratings, group_numbers(people["position"]), player, partner),
            **chemistry,
            "chemistry_verdict": verdicts(chemistry["chemistry_low"], chemistry["chemistry_high"]),
        }
    )
    table = table.sort_values(["team", "label", "neutral_net_per60"], ascending=[True, True, False])
    return labelled(table, [view.entry], strength="5v5")
