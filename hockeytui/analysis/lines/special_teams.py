"""A team's first and second power-play and penalty-kill units."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.lines_table import described_groups, group_rows
from hockeytui.analysis.lines.units_table import joined_units, whole_units
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from models.ratings.groups import Groups
from models.season.shares import percent


class _SpecialTeam(NamedTuple):
    name: str
    strength: str
    size: int


_SPECIAL_TEAMS = (_SpecialTeam("PP", "pp", 5), _SpecialTeam("PK", "sh", 4))
_PLACES = {"L": 0, "C": 1, "F": 1, "R": 2, "D": 4}
_UNKNOWN_PLACE = 3
LEAST_UNIT_SECONDS = 20  # less is a line change


def first_and_second(longest_first: Sequence[Collection[int]]) -> list[int]:
    """Their places among a team's units of one kind, in a game or a season.

    The first unit is the one that played longest. The second is the longest of those that are mostly other
    skaters, since a star may stay out with both.
    """
    if not len(longest_first):
        return []
    first = set(longest_first[0])
    others = (
        place for place, unit in enumerate(longest_first) if len(first.intersection(unit)) < len(unit) / 2
    )
    return [0, *islice(others, 1)]


def special_teams(
    library: Library, filters: Filters, team: str, absent: Collection[str] = ()
) -> pd.DataFrame:
    """PP1, PP2, PK1 and PK2 in the chosen games of the latest chosen season, as rows of the table `units`.

    No unit holds a player whose id is in `absent`.
    """
    view = library.view(filters)
    latest = replace(filters, season=view.entry.key.season)
    parts = []
    for special in _SPECIAL_TEAMS:
        scope = replace(filters.scope, strength=special.strength, team=team)
        seconds = view.on_ice.unit_seconds(scope.sides(view.season))
        units = _most_used(view, seconds, special.size, absent)
        described = described_groups(view, scope, _forwards_first(view, units), forecast=False)
        rows = group_rows(library, replace(latest, strength=special.strength), [described], special.size)
        parts.append(
            rows.assign(
                skaters=special.size,
                special_unit=[f"{special.name}{number + 1}" for number in range(len(rows))],
                special_time_pct=percent(rows["toi_seconds"], seconds.sum()),
            )
        )
    return joined_units(parts)


def _most_used(view: SeasonView, seconds: np.ndarray, size: int, absent: Collection[str]) -> Groups:
    longest_first = np.argsort(-seconds, kind="stable")
    units = whole_units(view.on_ice, longest_first[seconds[longest_first] >= LEAST_UNIT_SECONDS], size)
    is_absent = view.players["player_id"].isin(absent).to_numpy()
    units = units.only(np.flatnonzero(~is_absent[units.members].any(axis=1)))
    return units.only(np.array(first_and_second(units.members.tolist()), int))


def _forwards_first(view: SeasonView, units: Groups) -> Groups:
    place = view.players["position"].map(_PLACES).fillna(_UNKNOWN_PLACE).to_numpy()
    order = np.argsort(place[units.members], axis=1, kind="stable")
    return units._replace(members=np.take_along_axis(units.members, order, axis=1))
