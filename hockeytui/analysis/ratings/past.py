"""What the seasons before a season say, worked out oldest first, so that no order of imports or fits matters.

Each fit of the ratings stores the past that it started from and the memory that it leaves. Either is
exactly what would be worked out anew, and only saves the time.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pandas as pd
from sqlite_utils import Database

from hockeytui.core.freshness import get_step, is_current, latest_fits, settings_of, signature
from hockeytui.core.games import Games
from hockeytui.core.step import Context
from models.ratings.estimate import Estimates
from models.ratings.fit import Players, rate_players
from models.ratings.memory import Memory
from models.ratings.observed import Observed
from models.season import Season
from models.season.on_ice import OnIce
from store.db.catalogue import SeasonEntry
from store.db.fits import load_fit_frame, load_snapshot
from store.db.season_frames import load_season_frames, with_people

_STEP = "ratings"


class Past(NamedTuple):
    memory: Memory
    profiles: pd.DataFrame  # of every earlier season's players, with its name as `season`

    def frames(self) -> dict[str, pd.DataFrame]:
        return self.memory.frames("past") | {"past_profiles": self.profiles}

    def followed_by(self, memory: Memory, profiles: pd.DataFrame) -> "Past":
        seasons = [frame for frame in (self.profiles, profiles) if len(frame)] or [profiles]
        return Past(memory, pd.concat(seasons, ignore_index=True))


def named_profiles(players: Players, entry: SeasonEntry, games: Games) -> pd.DataFrame:
    teams = games.players["team"].astype("str")[players.profiles.index]
    return players.profiles.assign(season=entry.key.season, team=teams).reset_index(drop=True)


def observe(context: Context, past: Past) -> Observed:
    return Observed(context.on_ice, past.memory, context.entry.year)


def past_of(context: Context) -> Past:
    """Of the season being fitted, for a step that reads `earlier_seasons`."""
    db = context.db
    if past := stored_past(db, context.entry):
        return past
    past = Past(Memory(), pd.DataFrame())
    remaining = context.others
    for number in reversed(range(len(context.others))):
        if after := _stored_sequel(db, context.others[number]):
            past = after
            remaining = context.others[number + 1 :]
            break
    for done, entry in enumerate(remaining):
        context.run.stage(f"Rating {entry.key} as a prior", done, len(remaining))
        frames = load_snapshot(db, entry.id, entry.revision) or load_season_frames(db, entry.id)[1]
        season = Season(**with_people(db, entry.key.league, frames))
        games = Games(OnIce(season))
        observed = Observed(games.on_ice, past.memory, entry.year)
        players = rate_players(Estimates.of_season(observed))
        past = past.followed_by(players.memory, named_profiles(players, entry, games))
    return past


def stored_past(db: Database, entry: SeasonEntry) -> Past | None:
    """From the season's last fit, which new games of its own do not outdate."""
    fit = latest_fits(db, entry.id).get(_STEP)
    if fit is None or fit.version != get_step(_STEP).version:
        return None
    if fit.settings != signature(db, entry, _STEP, settings_of(entry)):
        return None
    return _read_past(partial(load_fit_frame, db, fit.id))


def _stored_sequel(db: Database, entry: SeasonEntry) -> Past | None:
    """The past of the season after `entry`."""
    fit = latest_fits(db, entry.id).get(_STEP)
    if fit is None or not is_current(db, entry, fit, settings_of(entry)):
        return None
    frame: Callable[[str], Any] = partial(load_fit_frame, db, fit.id)
    return _read_past(frame).followed_by(Memory.from_frames(frame, "memory"), frame("rating_profiles"))


def _read_past(frame: Callable[[str], Any]) -> Past:
    return Past(Memory.from_frames(frame, "past"), frame("past_profiles"))
