"""The declaration of a step: one thing that is fitted and stored under a name.

`analysis/SUBJECT/NAME_step.py` defines one as `STEP`. Every metric is a step too.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
from sqlite_utils import Database

from hockeytui.core.games import Games
from models.metrics import Run
from models.season import Season
from models.season.on_ice import OnIce
from models.settings import Settings
from store.db.catalogue import SeasonEntry

# What a leaderboard needs comes first, so that it can be browsed while the rest is fitted.
# Of the rest the longer comes first, so that neither core is left with it at the end.
DEFAULT_STEPS = ("irl-dk", "ratings", "xg", "policies", "si")


@dataclass(frozen=True)
class Context:
    db: Database
    entry: SeasonEntry
    others: list[SeasonEntry]  # the seasons that the step reads besides this one
    games: Games
    settings: Settings
    run: Run

    @property
    def on_ice(self) -> OnIce:
        return self.games.on_ice

    @property
    def season(self) -> Season:
        return self.games.on_ice.season


@dataclass
class Result:
    frames: dict[str, pd.DataFrame]  # stored without their index
    summary: dict[str, Any] = field(default_factory=dict)  # stored as JSON


@dataclass(frozen=True)
class Step:
    """`run` raises ModelError where the games cannot support it; the other steps then go on."""

    label: str
    run: Callable[[Context], Result]
    version: int = 1  # raise it with every change to the result, and stored fits go stale
    uses: tuple[str, ...] = ()  # the fields of Settings that change its result
    # Which of the stored seasons it reads besides the one that is fitted. A change to any makes it stale.
    reads: Callable[[SeasonEntry, list[SeasonEntry], Settings], list[SeasonEntry]] = lambda *_: []
    inputs: Callable[[Database, SeasonEntry], dict[str, Any]] = lambda *_: {}  # whatever else makes it stale
    slow: bool = False  # never refitted unasked
