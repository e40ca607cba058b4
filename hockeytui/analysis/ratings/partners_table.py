"""Who could play with whom: any skaters in average company, and a player's best partners."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import named, ratings_of, skater_rows
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.names import find_player, resolve_team
from hockeytui.core.scales import SIGNED
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.table import CHOSEN_MODEL, Table
from models.ratings.lifts import lifts
from models.ratings.result import verdicts
from models.season.on_ice import SECONDS_PER_HOUR
from models.season.positions import group_numbers, kinds_of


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
        wanted &= teams == resolve_team(filters.team, library.teams([view.entry]))
    np.fill_diagonal(wanted, False)
    return _partners(view, filters, *np.nonzero(wanted))


def _partners(view: SeasonView, filters: Filters, player: np.ndarray, partner: np.ndarray) -> pd.DataFrame:
    ratings = ratings_of(view)
    people = view.players
    hours = ratings.players["hours"].to_numpy()
    kind = kinds_of(people["position"], np.column_stack([player, partner]))
    keep = (hours[player] > 0) & (hours[partner] > 0) & (60 * hours[partner] >= filters.min_toi)
    keep &= (filters.kind == "all") | (kind == filters.kind)
    player = player[keep]
    partner = partner[keep]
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


_TERMS = {
    "partner_id": Term("Id", "text", "The partner's id in the source data."),
    "partner": Term("Partner", "text", "A skater to play with."),
    "partner_team": Term("Team", "text", "The partner's latest team."),
    "partner_position": Term("Pos", "text", "The partner's position."),
    "partner_rating": Term(
        "Rating", "+.2f", "The partner's adjusted rating, in goals per 60 at 5v5.", SIGNED
    ),
    "together_seconds": Term(
        "Together", "minutes", "Time together at 5v5: minutes on screen, seconds in exports."
    ),
    "lift_received": Term(
        "Gets",
        "+.2f",
        "How the player's goal difference per 60 would change with this partner for the usual linemates at"
        " that position.",
        SIGNED,
    ),
    "lift_received_low": Term(
        "Low", "+.2f", "Lower end of the 90% interval of the lift received, in goals per 60."
    ),
    "lift_received_high": Term(
        "High", "+.2f", "Upper end of the 90% interval of the lift received, in goals per 60."
    ),
    "lift_given": Term(
        "Gives",
        "+.2f",
        "How the partner's goal difference per 60 would change with this player in place of the usual "
        "linemates at that position.",
        SIGNED,
    ),
    "lift_given_low": Term(
        "Low", "+.2f", "Lower end of the 90% interval of the lift given, in goals per 60."
    ),
    "lift_given_high": Term(
        "High", "+.2f", "Upper end of the 90% interval of the lift given, in goals per 60."
    ),
}

TABLE = Table(
    "Partners",
    "Each skater with each teammate in average company; with --player, one skater with the whole league",
    partners_table,
    shown=(
        "label", "partner", "partner_team", "partner_position", "together_seconds", "neutral_net_per60",
        "lift_received", "lift_given", "chemistry",
    ),
    needs=(CHOSEN_MODEL, "ratings"),
    filters=("team", "player", "kind", "min_toi"),
    terms=_TERMS,
)  # fmt: skip
