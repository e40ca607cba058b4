"""One season under one model."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.queries.measures import TEAM_SUMS
from hockeytui.queries.recent import Recent
from hockeytui.queries.roster import pair_identities, player_identities
from models.box_score import plus_minus_goals
from models.on_ice import Lineups, build_ledger, sum_over
from models.scope import Scope
from store.catalogue import SeasonEntry
from store.fits import Fit

T = TypeVar("T")


class Games:
    """A season's games as a fit saw them, and who played in them. It outlasts any one fit."""

    def __init__(self, lineups: Lineups) -> None:
        self.lineups = lineups

    @cached_property
    def players(self) -> pd.DataFrame:
        return player_identities(self.lineups.season)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return pair_identities(self.lineups, self.players)


class SeasonView:
    """A model's fit, the games as it saw them, and the other fits to those same games."""

    def __init__(
        self,
        entry: SeasonEntry,
        model: str,
        games: Games,
        fits: dict[str, Fit],
        load_frame: Callable[[Fit, str], pd.DataFrame | None],
    ) -> None:
        self.entry, self.model, self.fits = entry, model, fits
        self.lineups, self.season = games.lineups, games.lineups.season
        self._games, self._load_frame = games, load_frame
        self._remembered, self._ledger_sums = Recent(16), Recent(1)

    def frame(self, step: str, name: str) -> pd.DataFrame | None:
        """A stored frame of any step; None if that has not been fitted to these games."""
        return self._load_frame(self.fits[step], name) if step in self.fits else None

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept for as long as this view."""
        return self._remembered.get(key, compute)

    def _event_values(self, step: str, column: str) -> np.ndarray | None:
        events = self.frame(step, "events")
        return None if events is None else events[column].to_numpy("f8")

    def impact_of(self, model: str) -> np.ndarray | None:
        """(E,) a model's impacts; None if it is not fitted or does not value actions."""
        return self._event_values(model, "impact")

    @cached_property
    def impact(self) -> np.ndarray | None:
        return self.impact_of(self.model)

    @cached_property
    def xg(self) -> np.ndarray | None:
        """(E,) expected goals of unblocked attempts."""
        return self._event_values("xg", "xg")

    @cached_property
    def ledger(self) -> pd.DataFrame:
        """(2S,) see `build_ledger`; also impact, xg and plus_minus, for and against, NaN where not fitted."""
        values = {"impact": self.impact, "xg": self.xg, "plus_minus": plus_minus_goals(self.season)}
        return build_ledger(self.season, values)

    def on_ice_sums(self, scope: Scope, units: sparse.sparray, dressed: sparse.sparray) -> pd.DataFrame:
        """(n,) the ledger's sums for players or groups in `units` (n, U).

        The `team_` columns are their whole team's, in the team games for which they `dressed` (n, 2G).
        """

        def of_the_scope() -> tuple[pd.DataFrame, pd.DataFrame]:
            lineups, chosen = self.lineups, scope.sides(self.season)
            by_team_game = lineups.by_team_game(self.ledger, chosen)[TEAM_SUMS].add_prefix("team_")
            return lineups.by_unit(self.ledger, chosen), by_team_game

        by_unit, by_team_game = self._ledger_sums.get(scope, of_the_scope)
        own = self.blank_unfitted(sum_over(units, by_unit))
        return pd.concat([own, sum_over(dressed, by_team_game)], axis=1)

    def blank_unfitted(self, sums: pd.DataFrame) -> pd.DataFrame:
        """Sums of the ledger, with what is not fitted left unknown also where no row was summed."""
        unfitted = [name for name, values in (("impact", self.impact), ("xg", self.xg)) if values is None]
        return sums.assign(**{f"{name}_{side}": np.nan for name in unfitted for side in ("for", "against")})

    @property
    def players(self) -> pd.DataFrame:
        """(P,) see `player_identities`."""
        return self._games.players

    @property
    def pairs(self) -> pd.DataFrame:
        """(Q,) see `pair_identities`."""
        return self._games.pairs

    @cached_property
    def toi_source(self) -> str:
        """Estimated if any game's ice time is."""
        sources = set(self.season.games["toi_source"])
        return next((source for source in ("estimated", "shifts") if source in sources), "")

    def player_row(self, player_id: str) -> int | None:
        rows = np.flatnonzero(self.season.players["player_id"] == player_id)
        return int(rows[0]) if len(rows) else None
