"""The unblocked attempts of skaters, a team or a goalie by patch of the rink, beside the league's rates."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.core.columns import Columns
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import whole_numbers
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.subjects import Subject
from models.season import UNBLOCKED, Season
from models.season.goaltending import goalie_facing
from models.season.on_ice import per60
from models.season.scope import Scope
from models.season.shot_patches import PATCH_X, PATCH_Y, UNPLACED, patch_of


class _Sample(NamedTuple):
    """Of a season's N unblocked attempts."""

    attempts: np.ndarray  # (N,) those that count
    is_timed: np.ndarray  # (N,) those that the time covers, which alone enter a rate
    seconds: float


class _Side(NamedTuple):
    name: str  # for, against or own
    own: _Sample
    league: _Sample


Sampler = Callable[[SeasonView, Scope], Iterator[_Side]]


def skaters_shots(
    library: Library, filters: Filters, label: str, cells: Callable[[SeasonView], np.ndarray]
) -> pd.DataFrame:
    """For and against, in the chosen `cells` (C,) of each season."""

    def sides(view: SeasonView, scope: Scope) -> Iterator[_Side]:
        season = view.season
        on_ice = cells(view)[view.cells.of_side] & scope.sides(season)
        anyone = _of_the_league(scope).sides(season)
        for name in ("for", "against"):
            yield _Side(name, _while_on(view, on_ice, name), _while_on(view, anyone, name))

    return _by_patch(library, filters, label, sides)


def skater_shots(library: Library, filters: Filters, label: str, skater: Subject) -> pd.DataFrame:
    """For, against and his own. The league's own are those of a skater in his position."""

    def own(view: SeasonView, scope: Scope) -> Iterator[_Side]:
        for row in skater.rows(view):
            group = view.players["group"]
            himself = _shot_by(view, group.index == row, replace(scope, team=skater.team))
            yield _Side(
                "own", himself, _shot_by(view, (group == group[row]).to_numpy(), _of_the_league(scope))
            )

    on_ice = skaters_shots(library, filters, label, skater.cells)
    return pd.concat([on_ice, _by_patch(library, filters, label, own)], ignore_index=True)


def team_shots(library: Library, filters: Filters, label: str, team: str) -> pd.DataFrame:
    def sides(view: SeasonView, scope: Scope) -> Iterator[_Side]:
        for name in ("for", "against"):
            own = _of_teams(view, replace(scope, team=team), name)
            yield _Side(name, own, _of_teams(view, _of_the_league(scope), name))

    return _by_patch(library, filters, label, sides)


def goalie_shots(library: Library, filters: Filters, label: str, goalie: Subject) -> pd.DataFrame:
    """Against only."""

    def against(view: SeasonView, scope: Scope) -> Iterator[_Side]:
        everyone = np.ones(len(view.players), bool)
        for row in goalie.rows(view):
            own = _faced_by(view, view.players.index == row, replace(scope, team=goalie.team))
            yield _Side("against", own, _faced_by(view, everyone, _of_the_league(scope)))

    return _by_patch(library, filters, label, against)


def _of_the_league(scope: Scope) -> Scope:
    """The whole season, in the same circumstances."""
    return Scope(scope.strength, scope.venue, scope.score)


def _attempts(view: SeasonView) -> pd.DataFrame:
    """(N,) indexed by event."""

    def build() -> pd.DataFrame:
        season = view.season
        rows = np.flatnonzero(season.is_type(*UNBLOCKED) & season.is_action)
        events = season.events.iloc[rows]
        return (
            events[["game", "player"]]
            .set_axis(rows)
            .assign(
                patch=patch_of(events["x"].to_numpy(), events["y"].to_numpy()),
                side=season.event_side[rows],
                goalie=goalie_facing(season)[rows],
                goal=season.is_type("goal")[rows],
                xg=np.nan if view.xg is None else np.nan_to_num(view.xg[rows]),
            )
        )

    return view.remember("unblocked attempts", build)


def _while_on(view: SeasonView, chosen: np.ndarray, name: str) -> _Sample:
    """In the `chosen` (2S,) sides."""
    shooting = chosen if name == "for" else np.roll(chosen, len(view.season.stints))
    counted = np.append(shooting, False)[_attempts(view)["side"]]  # the last answers for the side -1
    return _Sample(counted, counted, view.season.sides.seconds @ chosen)


def _shot_by(view: SeasonView, skaters: np.ndarray, scope: Scope) -> _Sample:
    """By any of the `skaters` (P,), over the sum of their times."""
    attempts = _attempts(view)
    counted = np.append(skaters, False)[attempts["player"]] & scope.events(view.season)[attempts.index]
    seconds = view.on_ice.players @ view.on_ice.unit_seconds(scope.sides(view.season))
    return _Sample(counted, view.season.has_ice_time[attempts["game"]], seconds @ skaters)


def _faced_by(view: SeasonView, goalies: np.ndarray, scope: Scope) -> _Sample:
    """By any of the `goalies` (P,). Each one's time is the team's, by his share of the game in the net."""
    games = view.goalie_games[goalies[view.goalie_games["player"]]]
    team_game = 2 * games["game"].to_numpy(int) + games["home"].to_numpy(int)
    whole = np.maximum(_team_seconds(view.season, Scope()), 1)
    seconds = games["seconds"] @ (_team_seconds(view.season, scope) / whole)[team_game]
    team = _of_teams(view, scope, "against")
    return _Sample(
        team.attempts & np.append(goalies, False)[_attempts(view)["goalie"]], team.is_timed, seconds
    )


def _of_teams(view: SeasonView, scope: Scope, name: str) -> _Sample:
    attempts = _attempts(view)
    seconds = _team_seconds(view.season, scope)
    counted = scope.events(view.season, opponent=name == "against")[attempts.index]
    return _Sample(counted, seconds.reshape(-1, 2).sum(axis=1)[attempts["game"]] > 0, seconds.sum())


def _team_seconds(season: Season, scope: Scope) -> np.ndarray:
    """(2G,) within the scope. The length of a whole game is known even without its shifts."""
    sides = season.sides
    seconds = np.bincount(
        2 * sides.game + sides.home, sides.seconds * scope.sides(season), 2 * len(season.games)
    )
    if scope.strength != "all" or scope.score != "all" or season.has_ice_time.all():
        return seconds
    length = np.zeros(len(season.games))
    np.maximum.at(length, season.events["game"].to_numpy(), season.elapsed)
    untimed = scope.team_games(season) & ~season.has_ice_time[:, None]
    return seconds + (untimed * length[:, None]).ravel()


def _sums(view: SeasonView, sample: _Sample) -> Columns:
    """(patches + 1,) all that adds up over seasons."""
    rows = np.flatnonzero(sample.attempts)
    patch, goal, xg = (_attempts(view)[name].to_numpy()[rows] for name in ("patch", "goal", "xg"))
    is_timed = sample.is_timed[rows]
    amounts = {
        "unblocked": None,
        "goals": goal,
        "xg": xg,
        "timed_unblocked": is_timed,
        "timed_xg": xg * is_timed,
    }
    sums = {name: np.bincount(patch, values, UNPLACED + 1).astype(float) for name, values in amounts.items()}
    if view.xg is None:
        sums["xg"][:] = sums["timed_xg"][:] = np.nan
    return sums | {"seconds": np.full(UNPLACED + 1, sample.seconds)}


def _by_patch(library: Library, filters: Filters, label: str, sampler: Sampler) -> pd.DataFrame:
    seasons: dict[str, list[pd.DataFrame]] = {}
    for view in library.views(filters):
        for side in sampler(view, filters.scope):
            league = {f"league_{name}": sums for name, sums in _sums(view, side.league).items()}
            seasons.setdefault(side.name, []).append(pd.DataFrame(_sums(view, side.own) | league))
    sides = [_rows(label, name, reduce(pd.DataFrame.add, sums)) for name, sums in seasons.items()]
    return labelled(pd.concat(sides, ignore_index=True), library.entries(filters), strength=filters.strength)


def _rows(label: str, side: str, sums: pd.DataFrame) -> pd.DataFrame:
    """Of the patches from which anyone in the league shot."""
    columns = {
        "whose": label,
        "side": side,
        "x": np.append(np.repeat(PATCH_X, len(PATCH_Y)), np.nan),
        "y": np.append(np.tile(PATCH_Y, len(PATCH_X)), np.nan),
        "unblocked": whole_numbers(sums["unblocked"]),
        "goals": whole_numbers(sums["goals"]),
        "xg": sums["xg"],
    }
    for name in ("xg", "unblocked"):
        columns[f"{name}_per60"] = per60(sums[f"timed_{name}"], sums["seconds"])
        columns[f"league_{name}_per60"] = per60(sums[f"league_timed_{name}"], sums["league_seconds"])
    rows = pd.DataFrame(columns).assign(toi_seconds=sums["seconds"].where(sums["league_seconds"] > 0))
    return rows[sums["league_unblocked"] + sums["unblocked"] > 0]
