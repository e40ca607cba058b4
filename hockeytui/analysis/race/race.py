"""A season as it stands, ready to be played out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from hockeytui.analysis.common.outcomes import TIE
from hockeytui.analysis.teams.divisions import divisions_of, places_of
from hockeytui.analysis.teams.standings import in_order, standings
from hockeytui.analysis.teams.strengths import Strengths
from models.race.places import Places
from models.race.playoffs import Playoffs, Series
from models.race.regular_season import POINT, Played, RestOfSeason, short_of_certain
from store.db.catalogue import SeasonEntry
from store.league_rules import Rules

SEASONS = 10_000
ROUNDS = ("playoff_pct", "round2_pct", "round3_pct", "round4_pct", "final_pct", "title_pct")
_SEED = 0
_COUNTS_AS = {
    "regulation_wins": (0,),
    "wins_without_shootout": (0, 1),
    "wins": (0, 1, 2),
}  # places in ENDINGS
_USUAL_CLOSE_GAMES = np.array([0, 0.095, 0.14])  # ties, shootouts and overtime wins: 23.5% of games in all


@dataclass(frozen=True, eq=False)
class Race:
    entry: SeasonEntry
    results: pd.DataFrame  # as `team_results` gives them
    left: pd.DataFrame  # the regular season's games: away, home, away_tired and home_tired
    strengths: Strengths  # of every team
    playoff_games: pd.DataFrame  # of the series that are known: away, home and winner
    end_is_known: bool = True  # or else nothing can be projected
    n_seasons: int = SEASONS
    kept_games: int = 0  # the first of `left`, whose stakes can be asked for

    @cached_property
    def record(self) -> pd.DataFrame:
        """By team, in the league's order."""
        record = standings(self.results).reindex(self.strengths.teams.index).fillna(0.0)
        return record.loc[in_order(record, self.results, self.entry)]

    @cached_property
    def groups(self) -> pd.DataFrame:
        return divisions_of(self.record.index.tolist(), self.entry)

    @cached_property
    def places(self) -> Places | None:
        return places_of(self.groups, self.entry) if self.end_is_known else None

    @cached_property
    def unlisted(self) -> np.ndarray:
        """(T,) the games that each team has to play besides those that are known."""
        rules = self.entry.rules
        listed = pd.concat([self.left["away"], self.left["home"]]).value_counts()
        known = (self.record["games"] + listed.reindex(self.record.index, fill_value=0)).to_numpy(int)
        return np.maximum(rules.games - known, 0) if rules.games and not rules.was_cut_short else 0 * known

    @cached_property
    def rest(self) -> RestOfSeason:
        rules = self.entry.rules
        n_teams = len(self.record)
        teams = np.column_stack(
            [self.record.index.get_indexer(pd.Index(self.left[side])) for side in ("away", "home")]
        )
        stand_ins = np.column_stack(
            [np.repeat(np.arange(n_teams), self.unlisted), np.full(self.unlisted.sum(), -1)]
        )
        stand_ins[::2] = stand_ins[::2, ::-1]  # every other one is at home
        teams = np.vstack([teams, stand_ins]) % (n_teams + 1)
        tired = np.vstack(
            [self.left[["away_tired", "home_tired"]].to_numpy(bool), np.zeros_like(stand_ins, bool)]
        )
        weights = _tie_break_weights(rules)
        tally = self.record["points"] * POINT + sum(self.record[name] * weights[name] for name in weights)
        games = self.record["games"].to_numpy(int) + np.bincount(teams.ravel(), minlength=n_teams)[:n_teams]
        points_per = np.maximum(games, 1) if "points_per_game" in rules.ranked_by else np.ones(n_teams, int)
        return RestOfSeason(
            tally.to_numpy(np.int64), points_per, teams, tired, _gains(rules), self._close_games()
        )

    def _close_games(self) -> np.ndarray:
        """A league whose way of ending games is unknown is soon judged by its own."""
        games = self.results[self.results["venue"] == "home"]
        counts = [
            (games["outcome"] == TIE).sum(),
            *((games["decided_in"] == end).sum() for end in ("shootout", "overtime")),
        ]
        usual_games = 300 if self.entry.rules.always_has_shootout else 10
        return (counts + usual_games * _USUAL_CLOSE_GAMES) / (len(games) + usual_games)

    @cached_property
    def played(self) -> Played:
        """The same draws every time, so that two races differ only by what was changed."""
        teams = self.strengths.teams.loc[self.record.index]
        strength, doubt = teams["strength"].to_numpy(float), teams["doubt"].to_numpy(float)
        random = np.random.default_rng(_SEED)
        return self.rest.play(strength, doubt, self.strengths.edges, self.n_seasons, random, self.kept_games)

    @cached_property
    def chances(self) -> np.ndarray | None:
        """(T, rounds + 1) of reaching each round, and of the title. None if the playoffs are unknown."""
        if self.places is None or self.entry.rules.playoffs is None:
            return None
        playoffs = Playoffs(self.places, self.entry.rules.playoffs.best_of, self._series())
        merit = self.rest.merit(self.played.tally)
        chances = playoffs.chances(
            merit, self.played.strength, self.strengths.edges, np.random.default_rng(_SEED + 1)
        )
        if not len(self.rest.teams):
            return chances
        return short_of_certain(
            chances, *self.rest.certainties(self.places), self.places.pool, self.n_seasons
        )

    def _series(self) -> list[Series]:
        wins: dict[tuple[str, str], list[int]] = {}
        for away, home, winner in self.playoff_games[["away", "home", "winner"]].itertuples(index=False):
            pair = min(away, home), max(away, home)
            score = wins.setdefault(pair, [0, 0])
            if winner:
                score[pair.index(winner)] += 1
        number = self.record.index.tolist().index
        return [Series((number(a), number(b)), (won, lost)) for (a, b), (won, lost) in wins.items()]

    @cached_property
    def outlook(self) -> pd.DataFrame:
        """A row for each team, in the league's order. Chances are in percent."""
        points = self.played.tally // POINT
        table = self.groups.assign(
            games=self.record["games"].to_numpy(int),
            points=self.record["points"].to_numpy(int),
            projected_points=points.mean(axis=0),
            projected_points_low=np.quantile(points, 0.05, axis=0, method="lower"),
            projected_points_high=np.quantile(points, 0.95, axis=0, method="higher"),
            rating=self.strengths.teams["strength"][self.record.index].to_numpy(),
        )
        table.insert(0, "team", self.record.index)
        if not self.end_is_known:
            table[table.filter(like="projected").columns] = np.nan
        return table.assign(**dict.fromkeys(ROUNDS, np.nan) | _by_round(self.chances))


def _by_round(chances: np.ndarray | None) -> dict[str, np.ndarray]:
    if chances is None:
        return {}
    in_playoffs, *later, title = 100 * chances.T
    columns = {f"round{number}_pct": one for number, one in enumerate(later[:-1], 2)}
    return {"playoff_pct": in_playoffs, "final_pct": [in_playoffs, *later][-1], "title_pct": title} | columns


def _tie_break_weights(rules: Rules) -> dict[str, int]:
    kinds = [name for name in rules.ranked_by if name in _COUNTS_AS]
    return {name: POINT >> 8 * place for place, name in enumerate(kinds, 1)}


def _gains(rules: Rules) -> np.ndarray:
    """(7,) what each of the ENDINGS adds to a tally."""
    win, overtime_win, overtime_loss, tie = rules.points
    gains = POINT * np.array([win, overtime_win, overtime_win, tie, overtime_loss, overtime_loss, 0])
    for name, weight in _tie_break_weights(rules).items():
        gains[list(_COUNTS_AS[name])] += weight
    return gains
