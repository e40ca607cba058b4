"""The table `shot-map`: where a team's or a player's attempts come from, for and against."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.analysis.shots.shot_places import goalie_shots, skater_shots, team_shots
from hockeytui.core.charts import Chart, charts_from
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.names import find_player, resolve_team
from hockeytui.core.subjects import Subject
from hockeytui.core.table import CHOSEN_MODEL, Table


def shot_map_table(library: Library, filters: Filters) -> pd.DataFrame:
    """With both a player and a team, it counts his games for that team. With neither, it has every team."""
    teams = library.teams(library.entries(filters))
    team = resolve_team(filters.team, teams) if filters.team else None
    if filters.player:
        player = find_player(library.players(filters), filters.player)
        shots = goalie_shots if player["position"] == "G" else skater_shots
        return shots(library, filters, player["label"], Subject((player["player_id"],), team))
    chosen = [team] if team else teams
    return pd.concat([team_shots(library, filters, one, one) for one in chosen], ignore_index=True)


@charts_from("whose", "side", "league_unblocked_per60")
def _charts(shots: pd.DataFrame) -> Iterator[Chart]:
    if shots["whose"].nunique() == 1 and (chart := shot_maps(shots, f"Shot maps: {shots['whose'][0]}")):
        yield chart


_OF_THE_LEAGUE = "from the same patch, at the same strength, score and venue. Own shots are by position."
_TERMS = {
    "whose": Term("Whose", "text", "The player, the players or the team that a shot map is of."),
    "side": Term("Shots", "text", "The team's attempts (for), the opponents' (against), or a skater's own."),
    "unblocked": Term("Unblocked", "count", "Goals, shots on goal and misses."),
    "xg_per60": Term("xG/60", ".3f", "Expected goals from a patch of the rink, per 60 minutes."),
    "league_xg_per60": Term("Lg xG/60", ".3f", f"The league's expected goals per 60 {_OF_THE_LEAGUE}"),
    "unblocked_per60": Term("Unbl/60", ".2f", "Unblocked attempts from a patch of the rink, per 60 minutes."),
    "league_unblocked_per60": Term(
        "Lg Unbl/60", ".2f", f"The league's unblocked attempts per 60 {_OF_THE_LEAGUE}"
    ),
}

TABLE = Table(
    "Shot map",
    "A row for each patch of the rink, for and against: of --player, --team or else every team",
    shot_map_table,
    shown=("whose", "side", "x", "y", "unblocked", "goals", "xg", "xg_per60", "league_xg_per60"),
    needs=(CHOSEN_MODEL, "xg"),
    filters=(*SCOPE_FILTERS, "team", "player"),
    terms=_TERMS,
    charts=_charts,
)
