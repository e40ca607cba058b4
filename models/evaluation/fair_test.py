"""The fair test's two splits of a season, and the figures that come of them."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from models.errors import ModelError
from models.evaluation.correlation import middle_95, pearson, resampled_correlations, straight_line
from models.evaluation.predictors import CORSI, Figures, Predictor
from models.evaluation.sample import PlayersAndPairs, Sample
from models.metrics import Run
from models.season import ATTEMPTS, Season
from models.season.player_scores import require_lineups
from models.season.positions import groups_of_players, kinds_of

MINUTES = 100  # at 5v5 in each half
_FULL_SEASON = 70  # games a team; the minutes shrink in proportion below it
FEWEST_GAMES = 4
COLUMNS = [
    "unit", "group", "metric", "role", "figure", "r", "r_low", "r_high", "n", "vs_corsi", "vs_corsi_low",
    "vs_corsi_high", "slope", "reliability", "reliability_low", "reliability_high", "reliability_n",
    "min_toi_seconds", "note",
]  # fmt: skip


class FairTest:
    """Halves by the order of the games with line-ups, and the same games taken alternately."""

    def __init__(self, season: Season) -> None:
        require_lineups(season, "The fair test")
        usable = np.bincount(season.stints["game"], minlength=len(season.games)) > 0
        if usable.sum() < FEWEST_GAMES:
            raise ModelError(f"The fair test needs {FEWEST_GAMES} games or more with ice time.")
        number = np.cumsum(usable) - 1
        early = number < usable.sum() // 2
        odd = number % 2 == 0
        self.first = Sample(season, usable & early)
        self.second = Sample(season, usable & ~early)
        self.odd = Sample(season, usable & odd)
        self.even = Sample(season, usable & ~odd)
        games_a_team = 2 * usable.sum() / len(np.unique(season.games[["home", "away"]][usable]))
        self.min_seconds = round(60 * MINUTES * min(games_a_team / _FULL_SEASON, 1))
        self.future = self.second.net(self.second.season.is_type("goal"))
        self._corsi = self.first.net(self.first.season.is_type(*ATTEMPTS))
        self._kind = _kinds(self.first)
        self._team = _teams(self.first)

    def run(self, predictors: list[Predictor], run: Run) -> pd.DataFrame:
        """A row for each unit, group, predictor and figure. One that cannot be fitted gets a `note`."""
        rows: list[dict[str, object]] = []
        for done, predictor in enumerate(predictors):
            run.stage(f"testing {predictor.name}", done, len(predictors))
            name = {"metric": predictor.name, "role": predictor.role}
            try:
                fitted = [predictor.figures(sample) for sample in (self.first, self.odd, self.even)]
                rows += [name | {"note": ""} | row for row in self._rows(*fitted)]
            except ModelError as error:
                blank = {"group": "all", "figure": "", "note": str(error)}
                rows += [name | blank | {"unit": unit} for unit in self.future]
        table = pd.DataFrame(rows, columns=COLUMNS).assign(min_toi_seconds=self.min_seconds)
        table = table.fillna({"n": 0, "reliability_n": 0}).astype({"n": int, "reliability_n": int})
        table.loc[table["metric"] == CORSI, ["vs_corsi", "vs_corsi_low", "vs_corsi_high"]] = np.nan
        return table

    def _rows(self, first: Figures, odd: Figures, even: Figures) -> Iterator[dict[str, object]]:
        for key, values in first.items():
            unit, figure = key
            kind = self._kind[unit]
            for group in ("all", *np.unique(kind[kind != ""]).tolist()):
                member = (kind == group) | (group == "all")
                yield (
                    {"unit": unit, "group": group, "figure": figure}
                    | self._prediction(unit, member, values)
                    | self._reliability(unit, member, odd[key], even[key])
                )

    def _regulars(self, unit: str, one_half: Sample, other_half: Sample) -> np.ndarray:
        """Which players or pairs have enough ice time in both halves."""
        return np.minimum(one_half.seconds[unit], other_half.seconds[unit]) >= max(self.min_seconds, 1)

    def _prediction(self, unit: str, member: np.ndarray, values: np.ndarray) -> dict[str, object]:
        """Intervals resample whole teams, since teammates share their goals."""
        rows = member & self._regulars(unit, self.first, self.second) & np.isfinite(values)
        x = values[rows]
        corsi = self._corsi[unit][rows]
        y = self.future[unit][rows]
        team = self._team[unit][rows]
        r = pearson(x, y)
        draws = resampled_correlations(x, y, team)
        corsi_draws = resampled_correlations(corsi, y, team)
        return (
            _estimate("r", r, draws)
            | _estimate("vs_corsi", r - pearson(corsi, y), draws - corsi_draws)
            | {"n": len(x), "slope": straight_line(x, y).slope}
        )

    def _reliability(
        self, unit: str, member: np.ndarray, odd: np.ndarray, even: np.ndarray
    ) -> dict[str, object]:
        """Within positions: that forwards shoot more than defencemen is no sign of a reliable metric."""
        rows = member & self._regulars(unit, self.odd, self.even) & np.isfinite(odd + even)
        halves = pd.DataFrame({"odd": odd[rows], "even": even[rows]})
        position_means = halves.groupby(self._kind[unit][rows]).transform("mean")
        x, y = (halves - position_means).to_numpy().T
        draws = resampled_correlations(x, y, self._team[unit][rows])
        return _estimate("reliability", pearson(x, y), draws) | {"reliability_n": len(x)}


def _estimate(name: str, value: float, draws: np.ndarray) -> dict[str, object]:
    low, high = (np.nan, np.nan) if np.isnan(value) else middle_95(draws)
    return {name: value, f"{name}_low": low, f"{name}_high": high}


def _kinds(sample: Sample) -> PlayersAndPairs:
    position = sample.season.players["position"]
    pairs = sample.on_ice.pair_members
    return {"players": groups_of_players(position), "pairs": kinds_of(position, pairs)}


def _teams(sample: Sample) -> PlayersAndPairs:
    """A player's team is the one that he played most for."""
    on_ice = sample.on_ice
    seconds_by_team = [
        on_ice.players @ (sample.unit_seconds * (on_ice.unit_team == team))
        for team in range(len(on_ice.teams))
    ]
    return {"players": np.argmax(seconds_by_team, axis=0), "pairs": on_ice.pair_team}
