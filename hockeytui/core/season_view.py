"""One season under one model."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import TypeVar

import numpy as np
import pandas as pd
import scipy.sparse

from hockeytui.core.caching import ResultCache
from hockeytui.core.games import Games
from hockeytui.core.measures import TEAM_SUMS
from models.season.box_score import BoxScore, plus_minus_goals
from models.season.cells import Cells
from models.season.goalie_games import goalie_games
from models.season.on_ice import build_ledger, sum_rows
from models.season.saves import high_danger
from models.season.scope import Scope
from models.season.scoped_sums import ScopedSums
from models.season.situations import PER_TEAM_GAME
from store.db.catalogue import SeasonEntry
from store.db.fits import Fit

T = TypeVar("T")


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
        self._remembered = ResultCache(40)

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
    def _play_values(self) -> dict[str, np.ndarray | None]:
        """(E,) what a ledger sums besides the counts; None where it is not fitted."""
        return {
            "impact": self.impact,
            "xg": self.xg,
            "high_danger": high_danger(self.xg),
            "plus_minus": plus_minus_goals(self.season),
        }

    def _build_ledger(self, row_of_side: np.ndarray | None) -> pd.DataFrame:
        return build_ledger(self.season, self._play_values, row_of_side)

    @cached_property
    def ledger(self) -> pd.DataFrame:
        """(2S,) see `build_ledger`; it has the `_play_values` too, for and against."""
        return self._build_ledger(None)

    @cached_property
    def cell_ledger(self) -> pd.DataFrame:
        """(C,) the `ledger` by `cells`. It is the quicker of the two, where the opponents do not matter."""
        return self._build_ledger(self.cells.of_side)

    @cached_property
    def _team_ledger(self) -> np.ndarray:
        """(2G, situations of a team game, TEAM_SUMS)."""
        situation = self.cells.situation
        sums = sum_rows(self.cell_ledger, situation, self.season.n_situations, np.ones(len(situation), bool))
        return np.ascontiguousarray(sums[TEAM_SUMS]).reshape(-1, PER_TEAM_GAME, len(TEAM_SUMS))

    @cached_property
    def _scoped_sums(self) -> ScopedSums:
        return ScopedSums(self.cells, self.cell_ledger.to_numpy(), self.season.n_situations)

    def on_ice_columns(
        self,
        scope: Scope,
        units: scipy.sparse.sparray,
        dressed: scipy.sparse.sparray | None = None,
        kept_as: str | None = None,
    ) -> dict[str, np.ndarray]:
        """(n,) the ledger's sums for players or groups in `units` (n, U); see `ScopedSums` for `kept_as`.

        The `team_` columns are their whole team's, in the team games for which they `dressed` (n, 2G).
        """
        situations = scope.situations(self.season)
        sums = self._scoped_sums.within(situations, units, kept_as)
        columns = dict(zip(self.cell_ledger.columns.tolist(), sums.T, strict=True))
        columns |= {name: np.full(units.shape[0], np.nan) for name in self._unfitted}
        if dressed is not None:
            by_team_game = situations.reshape(-1, 1, PER_TEAM_GAME).astype(float) @ self._team_ledger
            of_team = (dressed @ by_team_game[:, 0]).T
            columns |= {f"team_{name}": values for name, values in zip(TEAM_SUMS, of_team, strict=True)}
        return columns

    @property
    def _unfitted(self) -> list[str]:
        names = [name for name, values in self._play_values.items() if values is None]
        return [f"{name}_{side}" for name in names for side in ("for", "against")]

    def blank_unfitted(self, sums: pd.DataFrame) -> pd.DataFrame:
        """Sums of the ledger, with what is not fitted left unknown also where no row was summed."""
        return sums.assign(**dict.fromkeys(self._unfitted, np.nan))

    @property
    def cells(self) -> Cells:
        return self._games.cells

    @property
    def box_score(self) -> BoxScore:
        return self._games.box_score

    @property
    def players(self) -> pd.DataFrame:
        """(P,) see `player_identities`."""
        return self._games.players

    @property
    def pairs(self) -> pd.DataFrame:
        """(Q,) see `pair_identities`."""
        return self._games.pairs

    @cached_property
    def goalie_games(self) -> pd.DataFrame:
        """See `goalie_games`."""
        return goalie_games(self.season)

    @cached_property
    def toi_source(self) -> str:
        """Estimated if any game's ice time is."""
        sources = set(self.season.games["toi_source"])
        return next((source for source in ("estimated", "shifts") if source in sources), "")

    def player_row(self, player_id: str) -> int | None:
        return self._games.player_rows.get(player_id)
