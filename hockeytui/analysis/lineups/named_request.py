"""A line-up request from names as people type them."""

from collections.abc import Sequence

from hockeytui.analysis.lineups.squad import LineupRequest, team_roster
from hockeytui.core.names import find_player, matching_players
from hockeytui.core.season_view import SeasonView


def named_request(
    view: SeasonView, team: str, pins: Sequence[str], injured: Sequence[str], targets: Sequence[str]
) -> LineupRequest:
    """A pin is names with `+` between them."""
    added = tuple(find_player(view.players, name)["player_id"] for name in targets)
    at_hand = view.players["player_id"].isin([*team_roster(view, team)["player_id"], *added])

    def player(name: str) -> str:
        """A surname is enough if only one on the team has it, unless someone else's name fits better."""
        fitting = matching_players(view.players, name)
        own = fitting[at_hand[fitting.index]]
        return find_player(own if len(own) else view.players, name)["player_id"]

    pinned = tuple(tuple(map(player, pin.split("+"))) for pin in pins)
    return LineupRequest(team, pinned, tuple(map(player, injured)), added)
