"""One season under one model."""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from scipy import sparse

from hockeytui.core.caching import ResultCache
from hockeytui.core.identities import pair_identities, player_identities
from hockeytui.core.measures import TEAM_SUMS
from models.season.box_score import plus_minus_goals
from models.season.on_ice import OnIce, build_ledger, sum_over
from models.season.scope import Scope
from store.db.catalogue import SeasonEntry
from store.db.fits import Fit

T = TypeVar("T")


class _LedgerSums(NamedTuple):
    by_unit: pd.DataFrame
    by_team_game: pd.DataFrame


class Games:
    """A season's games as a fit saw them, and who played in them. It outlasts any one fit."""

    def __init__(self, on_ice: OnIce) -> None:
        self.on_ice = on_ice

    @cached_property
    def players(self) -> pd.DataFrame:
        return player_identities(self.on_ice.season)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return pair_identities(self.on_ice, self.players)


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
        self.entry = entry
        self.model = model
        self.fits = fits
        self.on_ice = games.on_ice
        self.season = games.on_ice.season
        self._games = games
        self._load_frame = load_frame
        self._remembered = ResultCache(16)
        self._ledger_sums = ResultCache(1)

    def frame(self, step: str, name: str) -> pd.DataFrame | None:
        """A stored frame of any step; None if that has not been fitted to these games."""
        return self._load_frame(self.fits[step], name) if step in self.fits else None

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        """`compute()`, kept for as long as this view."""
        return self._remembered.get_or_compute(key, compute)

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

        sums = self._ledger_sums.get_or_compute(scope, lambda: self._sum_ledger(scope))
        own = self.blank_unfitted(sum_over(units, sums.by_unit))
        return pd.concat([own, sum_over(dressed, sums.by_team_game)], axis=1)

    def _sum_ledger(self, scope: Scope) -> _LedgerSums:
        chosen = scope.sides(self.season)
        by_team_game = self.on_ice.by_team_game(self.ledger, chosen)[TEAM_SUMS].add_prefix("team_")
        return _LedgerSums(self.on_ice.by_unit(self.ledger, chosen), by_team_game)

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
