"""One season under one model."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from hockeytui.queries.roster import pair_identities, player_identities
from models.box_score import plus_minus_goals
from models.on_ice import Lineups, build_ledger
from store.catalogue import SeasonEntry
from store.fits import Fit

T = TypeVar("T")


class Recent:
    """Remembers the results that were used last."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: OrderedDict[Hashable, Any] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self._items:
            value = compute()
            while len(self._items) >= self._size:
                self._items.popitem(last=False)
            self._items[key] = value
        self._items.move_to_end(key)
        return self._items[key]


class SeasonView:
    """A model's fit, the games as it saw them, and the other fits to those same games."""

    def __init__(
        self,
        key: Hashable,
        entry: SeasonEntry,
        model: str,
        lineups: Lineups,
        fits: dict[str, tuple[Fit, bool]],
        load_frame: Callable[[Fit, str], pd.DataFrame | None],
    ) -> None:
        self.key, self.entry, self.model = key, entry, model
        self.lineups, self.season = lineups, lineups.season
        self.fits = {name: fit for name, (fit, _) in fits.items()}
        self.stale = {name for name, (_, current) in fits.items() if not current}
        self._load_frame = load_frame
        self._remembered = Recent(16)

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

    def blank_unfitted(self, sums: pd.DataFrame) -> pd.DataFrame:
        """Sums of the ledger, with what is not fitted left unknown also where no row was summed."""
        unfitted = [name for name, values in (("impact", self.impact), ("xg", self.xg)) if values is None]
        return sums.assign(**{f"{name}_{side}": np.nan for name in unfitted for side in ("for", "against")})

    @cached_property
    def players(self) -> pd.DataFrame:
        """(P,) see `player_identities`."""
        return player_identities(self.season)

    @cached_property
    def pairs(self) -> pd.DataFrame:
        """(Q,) see `pair_identities`."""
        return pair_identities(self.lineups, self.players)

    @cached_property
    def toi_source(self) -> str:
        """Estimated if any game's ice time is."""
        sources = set(self.season.games["toi_source"])
        return next((source for source in ("estimated", "shifts") if source in sources), "")

    def player_row(self, player_id: str) -> int | None:
        rows = np.flatnonzero(self.season.players["player_id"] == player_id)
        return int(rows[0]) if len(rows) else None
