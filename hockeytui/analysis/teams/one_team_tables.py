"""The tables of a team's card. Each counts only that team's games, in the latest chosen season."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.analysis.common.form import form_of, rolling_share
from hockeytui.analysis.common.outcomes import UNKNOWN_SHOOTOUT, WIN
from hockeytui.analysis.goalies.goalies_table import goalies_table
from hockeytui.analysis.lines.special_teams import special_teams
from hockeytui.analysis.lines.used_lines import current_lines, members_of, used_lines
from hockeytui.analysis.players.players_table import all_players
from hockeytui.analysis.ratings.stored_ratings import forecasts
from hockeytui.analysis.shots.shot_places import team_shots
from hockeytui.analysis.teams.standings import team_results
from hockeytui.analysis.teams.team_figures import game_sums, team_figures
from hockeytui.analysis.teams.teams_table import all_teams
from hockeytui.core.columns import pick
from hockeytui.core.filters import SEASON_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.core.measures import measure_columns, whole_numbers
from hockeytui.core.names import resolve_team
from hockeytui.core.one_team import own_games
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.small_samples import without_short_rates
from models.ratings.groups import Groups

GAME_FILTERS = ("venue", "start", "end", "last", "opponent")
_SHARES = ["cf_pct", "xgf_pct"]
_OF_LINES = ["toi_seconds", *_SHARES, "goals_for", "goals_against", "xg_for", "xg_against"]
_AFTER_THE_TEAM = {"all": "", "5v5": " 5v5", "pp": " PP", "sh": " PK"}  # in a shot map's title
_ENDINGS = {"overtime": " OT", "shootout": " SO"}


@dataclass(frozen=True)
class TeamTables:
    library: Library
    filters: Filters  # of one season, and choosing nothing but games
    team: str

    @classmethod
    def of(cls, library: Library, filters: Filters, team: str) -> "TeamTables":
        """`team` is as typed."""
        entry = library.entries(filters)[-1]
        kept = {name: getattr(filters, name) for name in (*SEASON_FILTERS, "model", *GAME_FILTERS)}
        one_season = Filters(**kept | entry.key._asdict())
        return cls(library, one_season, resolve_team(team, library.teams([entry])))

    @property
    def view(self) -> SeasonView:
        return self.library.view(self.filters)

    @property
    def has_all_games(self) -> bool:
        return self.filters.given().keys().isdisjoint(GAME_FILTERS)

    def _own(self, strength: str = "all") -> Filters:
        return own_games(self.library, replace(self.filters, strength=strength), self.team)

    def league(self) -> pd.DataFrame:
        """The table `teams` at 5v5."""
        return all_teams(self.library, replace(self.filters, strength="5v5"))

    def lines(self) -> pd.DataFrame:
        """The latest lines; where games are chosen, the most used in those."""
        if not self.has_all_games:
            return self.most_used_lines()
        return self._with_results(current_lines(self.view, self.team))

    def most_used_lines(self) -> pd.DataFrame:
        games = np.flatnonzero(self._own().scope.team_games(self.view.season).any(axis=1))
        return self._with_results(used_lines(self.view, self.team, games))

    def _with_results(self, lines: pd.DataFrame) -> pd.DataFrame:
        """Each line's figures at 5v5 over all of the chosen games, and its forecast."""
        view = self.view
        members = members_of(view, lines)
        parts = []
        for size in sorted({len(line) for line in members}):
            rows = [row for row, line in enumerate(members) if len(line) == size]
            groups = self._groups(np.sort([members[row] for row in rows]))
            measures = measure_columns(view.on_ice_columns(self._own("5v5").scope, groups.units))
            figures = pd.DataFrame(pick(measures, _OF_LINES))
            figures["projected_net_per60"] = forecasts(view, groups)["projected_net_per60"]
            parts.append(without_short_rates(figures).set_axis(rows))
        figures = pd.concat(parts) if parts else pd.DataFrame(columns=_OF_LINES, dtype=float)
        table = lines.drop(columns="together_seconds").assign(team=self.team).join(figures)
        return labelled(table, [view.entry], strength="5v5")

    def _groups(self, members: np.ndarray) -> Groups:
        on_ice = self.view.on_ice
        team = on_ice.teams.get_indexer(pd.Index([self.team]))[0]
        units = np.array([on_ice.units_with(*line) & (on_ice.unit_team == team) for line in members], float)
        return Groups(np.full(len(members), team), members, sparse.csr_array(units))

    def special_teams(self) -> pd.DataFrame:
        return without_short_rates(special_teams(self.library, self.filters, self.team))

    def goalies(self) -> pd.DataFrame:
        """The busiest first."""
        goalies = goalies_table(self.library, self._own()).assign(position="G")
        return goalies.sort_values("shots_against", ascending=False, kind="stable", ignore_index=True)

    def skaters(self) -> pd.DataFrame:
        """The most used first. CF% and xGF% are at 5v5, and the rest at all strengths."""
        skaters = all_players(self.library, self._own())
        at_even = all_players(self.library, self._own("5v5")).set_index("player_id")
        at_even = without_short_rates(at_even[["toi_seconds", *_SHARES]])
        counts = ["games", "toi_seconds", "goals", "assists", "points", "shots", "plus_minus"]
        ratings = [name for name in ("age", "rating_net") if name in skaters]
        table = skaters[["player_id", "label", "position", "group", *counts, *ratings]].assign(
            team=self.team,
            minutes_per_game=skaters["toi_seconds"] / 60 / self._timed_games(skaters["player_id"]),
        )
        table = table.join(at_even[_SHARES], on="player_id")
        table = table.sort_values(["toi_seconds", "games"], ascending=False, kind="stable")
        return labelled(table, [self.view.entry])

    def _timed_games(self, ids: pd.Series) -> pd.Series:
        view = self.view
        games = view.on_ice.player_games @ self._own().scope.timed_team_games(view.season)
        return ids.map(pd.Series(games, view.players["player_id"])).astype(float).replace(0, np.nan)

    def games(self) -> pd.DataFrame:
        """The latest first. Shares and expected goals are at 5v5."""
        return self.library.cached(self.filters, ("team's games", self.team, self.filters.scope), self._games)

    def _games(self) -> pd.DataFrame:
        games = team_results(self.library, self.view, self._own().scope)
        figures = team_figures(game_sums(self.view, self._own("5v5").scope), "game_id")
        shown = [*_SHARES, "xg_for", "xg_against", "pp_goals", "pp_chances", "pk_goals", "pk_chances"]
        games = games.join(figures[shown], on="game_id")
        games["own_score"] = pd.array([_score(game) for _, game in games.iterrows()], dtype="str")
        for name in ("goals_scored", "goals_allowed"):
            games[name] = whole_numbers(games[name].to_numpy())
        return labelled(games.drop(columns="has_plays").iloc[::-1], [self.view.entry])

    def form(self) -> pd.DataFrame:
        games = self.games().iloc[::-1]
        return form_of(games, rolling_share(games))

    def shots(self) -> pd.DataFrame:
        """For and against at 5v5, for on the power play, and against on the penalty kill."""
        if not self.view.season.has_ice_time.any():
            return self.shots_at("all")
        power_play = self.shots_at("pp").query("side == 'for'")
        kill = self.shots_at("sh").query("side == 'against'")
        return pd.concat([self.shots_at("5v5"), power_play, kill], ignore_index=True)

    def shots_at(self, strength: str) -> pd.DataFrame:
        filters = replace(self.filters, strength=strength)
        label = self.team + _AFTER_THE_TEAM[strength]
        key = "shots", self.team, filters.scope
        return self.library.cached(filters, key, lambda: team_shots(self.library, filters, label, self.team))


def _score(game: pd.Series) -> str:
    if pd.isna(game["goals_scored"]) or pd.isna(game["goals_allowed"]):
        return ""
    score = f"{game['goals_scored']:.0f}-{game['goals_allowed']:.0f}{_ENDINGS.get(game['decided_in'], '')}"
    if game["decided_in"] != "shootout" or game["outcome"] == UNKNOWN_SHOOTOUT:
        return score
    return f"{score} {'win' if game['outcome'] == WIN else 'loss'}"
