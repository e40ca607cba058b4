"""What the line-up builder is asked for, and whom it may choose from."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hockeytui.errors import QueryError
from hockeytui.queries.adjusted import player_columns
from hockeytui.queries.selection import resolve_team
from hockeytui.queries.view import SeasonView
from models.scope import Scope

RECENT_GAMES = 10
FORWARD_LINES, DEFENCE_PAIRS = 4, 3


@dataclass(frozen=True)
class LineupRequest:
    """Players are ids. Shares may be in any unit: they are scaled to add up to the whole game."""

    team: str
    pins: tuple[tuple[str, ...], ...] = ()  # each group plays together; a lone player simply plays
    injured: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # skaters from elsewhere who may be chosen too
    forward_shares: tuple[float, ...] = (31, 27, 23, 19)
    defence_shares: tuple[float, ...] = (38, 34, 28)
    sides: bool = False  # keep wingers on their wing, and pair a left shot with a right shot


def scaled_shares(shares: tuple[float, ...], count: int, lines: str) -> list[float]:
    if len(shares) != count or not all(share > 0 for share in shares) or not math.isfinite(sum(shares)):
        raise QueryError(f"Give {count} ice-time shares for the {lines}, each above 0.")
    return [share / sum(shares) for share in shares]


def team_roster(view: SeasonView, team: str) -> pd.DataFrame:
    """The skaters dressed in the team's last ten games, indexed by their row in `view.players`.

    `games` counts those games; `departed` marks whoever has played for another team since.
    """
    season = view.season
    team = resolve_team(team, sorted(set(season.appearance_team)))
    recent = Scope(last=RECENT_GAMES).appearances(season) & (season.appearance_team == team)
    games = np.bincount(season.appearances["player"][recent], minlength=len(view.players))
    roster = view.players[["player_id", "label", "position", "group"]].assign(
        team=team,
        shoots=season.players["shoots"],
        games=games,
        rating_net=player_columns(view)["rating_net"],
        departed=view.players["latest_team"] != team,
    )
    roster = roster[(games > 0) & (roster["position"] != "G")]
    return roster.sort_values(["group", "rating_net"], ascending=False)


def faceoffs_taken(view: SeasonView) -> np.ndarray:
    """(P,) over the season."""
    takers = view.season.events[["player", "other"]].to_numpy()[view.season.is_type("faceoff")].ravel()
    return np.bincount(takers[takers >= 0], minlength=len(view.players))


def merged_pins(pins: list[list[int]]) -> list[list[int]]:
    """Pinning A to B and B to C pins all three."""
    merged: list[set[int]] = []
    for pin in filter(None, map(set, pins)):
        merged = [other for other in merged if not other & pin] + [pin.union(*(o for o in merged if o & pin))]
    return [sorted(pin) for pin in merged]
