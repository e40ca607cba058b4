"""All that the ratings read from a season. No game's figures depend on a later game."""

import numpy as np
import pandas as pd

from models.metrics.eg.forward import forward_expected_goals
from models.ratings.calibration import schedule_of
from models.ratings.components import at_even_strength, on_special_teams
from models.ratings.design import Evidence
from models.ratings.league import ORDINARY
from models.ratings.memory import Memory
from models.ratings.player_games import guarded_shots, minors, player_games, timed_games
from models.ratings.stints import COUNTS, HOURS, Stints, even_sides, power_play_sides, side_counts
from models.season.on_ice import OnIce

HALVES = ("volume_a", "volume_b")  # the volume regression on each half of the games
_GOLDEN_RATIO = (1 + 5**0.5) / 2  # deals games to the halves in an order that no schedule shares


class Observed:
    """A season that starts in `year`, and the `memory` of those before it."""

    def __init__(
        self, on_ice: OnIce, memory: Memory | None = None, year: int = 0, xg: np.ndarray | None = None
    ) -> None:
        """Each shot's expected goals come from earlier days' shots, unless `xg` (E,) is given."""
        season = on_ice.season
        self.on_ice = on_ice
        self.year = year
        self.memory = memory or Memory()
        self.recalled = self.memory.recall(season.players, year)
        self.shots = self.memory.shots
        if xg is None:
            years = self.memory.years_before(year)
            xg, self.shots = forward_expected_goals(season, self.shots, years)
        counts = side_counts(season, xg)
        self.stints = Stints.of(on_ice, counts, even_sides(season) & season.sides.home)
        self.power_plays = Stints.of(on_ice, counts, power_play_sides(season))
        self.regressions = at_even_strength(self.stints) | on_special_teams(self.power_plays)
        self.player_games = player_games(on_ice, xg)
        self.schedule = schedule_of(season)
        self.game_totals = self._game_totals(counts, xg)

    def evidence(self, start: int, stop: int) -> dict[str, Evidence]:
        """Each regression's evidence from the games numbered `start` up to `stop`, and that of the HALVES."""
        number = np.arange(len(self.game_totals))
        games = (start <= number) & (number < stop)
        half_of_game = (number * _GOLDEN_RATIO).astype(int) % 2
        halves = [games & (half_of_game == half) for half in range(len(HALVES))]
        # The three regressions at 5v5 have the same skaters, so their grams share these.
        opposed = [self.stints.hours_opposed(half) for half in halves]
        together = [self.stints.hours_together(half, [0, 1]) for half in halves]
        special = {
            name: self.regressions[name].evidence(games, self.power_plays.hours_together(games, [side]))
            for side, name in enumerate(("pp", "pk"))
        }
        grams = {"pace": np.add(*together) + np.add(*opposed), "conversion": np.add(*together)}
        found = {name: self.regressions[name].evidence(games, gram) for name, gram in grams.items()}
        for name, half, same, other in zip(HALVES, halves, together, opposed, strict=True):
            found[name] = self.regressions["volume"].evidence(half, same - other)
        return found | special | {"volume": found[HALVES[0]] + found[HALVES[1]]}

    def _game_totals(self, counts: np.ndarray, xg: np.ndarray) -> pd.DataFrame:
        """A row for each game, with both teams' sums under the names of `league.ORDINARY`."""
        season = self.on_ice.season
        event_game = season.events["game"].to_numpy()
        timed = timed_games(season)

        def by_game(game: np.ndarray, values: np.ndarray) -> np.ndarray:
            return np.bincount(game, values, len(season.games))

        chance, scored = guarded_shots(season, xg)
        totals = {
            "games": np.full(len(timed), 2),
            "goals": by_game(event_game, season.is_type("goal")),
            "guarded_goals": by_game(event_game, scored),
            "guarded_xg": by_game(event_game, chance),
            "timed_games": 2 * timed,
            "hours": by_game(season.sides.game, counts[:, HOURS]),
            "minors": by_game(event_game, minors(season)) * timed,
        }
        even = self.stints.counts.sum(axis=0)
        power_play = self.regressions["pp"].counts
        for column, name in enumerate(COUNTS):
            totals[f"even_{name}"] = by_game(self.stints.game, even[:, column])
            totals[f"pp_{name}"] = by_game(self.power_plays.game, power_play[:, column])
        return pd.DataFrame(totals, dtype=float)[ORDINARY.index]
