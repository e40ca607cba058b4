"""What the line-up builder is asked for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import pandas as pd

from hockeytui.analysis.lines.ice_time import FORWARD_LINES, LineKind
from hockeytui.analysis.lines.roster import ABSENT, DEPARTED, FORMER, team_roster
from hockeytui.core.errors import UsageError
from hockeytui.core.names import find_player, matching_players
from hockeytui.core.season_view import SeasonView

_LARGEST_SHARE = 1e9  # in any unit; their sum must not overflow


@dataclass(frozen=True)
class LineupRequest:
    """Players are ids. Shares may be in any unit; without them, the lines keep the shares that they have."""

    team: str
    pins: tuple[tuple[str, ...], ...] = ()  # each group plays together; a lone player simply plays
    injured: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # skaters who return, or come from elsewhere
    forward_shares: tuple[float, ...] = ()
    defence_shares: tuple[float, ...] = ()
    sides: bool = False  # go by listed wings and by shots, and not by the side that each really plays

    def shares(self, kind: LineKind) -> tuple[float, ...]:
        shares = self.forward_shares if kind is FORWARD_LINES else self.defence_shares
        if len(shares) > kind.most_lines or not all(0 < share < _LARGEST_SHARE for share in shares):
            raise UsageError(
                f"Give up to {kind.most_lines} ice-time shares for the {kind.noun}, each above 0."
            )
        return shares


def toggled(
    player: str, availability: str, injured: tuple[str, ...], added: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """`injured` and `added`, once a player who is playing has gone out, or one who is out has come in."""
    if player in injured:
        return tuple(other for other in injured if other != player), added
    if player in added:
        return injured, tuple(other for other in added if other != player)
    if availability in (ABSENT, DEPARTED, FORMER):
        return injured, (*added, player)
    return (*injured, player), added


def find_among(players: pd.DataFrame, at_hand: Collection[str], name: str) -> str:
    """A player's id. A surname is enough if only one `at_hand` has it, unless another's name fits better."""
    fitting = matching_players(players, name)
    own = fitting[fitting["player_id"].isin(at_hand)]
    return find_player(own if len(own) else players, name)["player_id"]


def named_request(
    view: SeasonView, team: str, pins: Sequence[str], injured: Sequence[str], targets: Sequence[str]
) -> LineupRequest:
    """From names as people type them. A pin is names with `+` between them."""
    roster = team_roster(view, team)["player_id"].tolist()
    added = tuple(find_among(view.players, roster, name) for name in targets)

    def ids(names: Sequence[str]) -> tuple[str, ...]:
        return tuple(find_among(view.players, [*roster, *added], name) for name in names)

    return LineupRequest(team, tuple(ids(pin.split("+")) for pin in pins), ids(injured), added)
