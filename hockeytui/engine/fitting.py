"""Fits a season's steps, two at a time where that is safe, and publishes them in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from itertools import groupby
from typing import Any

from sqlite_utils import Database

from hockeytui.core.errors import QueryError
from hockeytui.core.freshness import get_step, is_current, latest_fits, settings_of
from hockeytui.core.games import Games
from hockeytui.core.running import Fitted, Loaded, load_games, one_blas_thread, run_step
from hockeytui.engine.side_by_side import side_by_side
from models.errors import ModelError
from models.metrics import Run
from store.db.catalogue import SeasonEntry, list_seasons
from store.db.connection import file_of
from store.db.fits import save_fit
from store.progress import Progress

_LONGEST = "ratings"
_MOST_EVENTS_FOR_TWO_STEPS = 1_000_000  # beyond it, as in a season with passes, memory matters more


@dataclass
class FitOutcome:
    fitted: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)  # step -> why these games cannot support it


def fit_season(
    db: Database,
    season_id: int,
    names: Iterable[str],
    changes: Mapping[str, Any] | None = None,
    progress: Progress = lambda *_: None,
    objective: Callable[[float], None] = lambda _: None,
    published: Callable[[str], None] = lambda _: None,
    force: bool = False,
    share: Callable[[SeasonEntry, Games], None] = lambda *_: None,
) -> FitOutcome:
    """Fit those of `names` that are missing or stale, under the season's settings with `changes`.

    `share` is given the games as they were loaded, for a caller who goes on to query them.
    """
    entry = next((entry for entry in list_seasons(db) if entry.id == season_id), None)
    if entry is None or not entry.games_with_plays:
        raise QueryError("That season has no games with plays. Import some first.")
    settings = settings_of(entry, changes)
    previous = {} if force else latest_fits(db, season_id)
    steps = [name for name in dict.fromkeys(names) if not is_current(db, entry, previous.get(name), settings)]
    outcome = FitOutcome()
    if not steps:
        return outcome
    if _LONGEST in steps[1:]:  # it starts at once, beside the step that is wanted first
        steps.insert(1, steps.pop(steps.index(_LONGEST)))
    progress(f"Loading {entry.key}", 0, len(steps))
    loaded = load_games(db, entry)
    entry = replace(entry, revision=loaded.revision)
    share(entry, loaded.games)
    path = file_of(db)

    def fit(name: str, run: Run) -> Fitted | ModelError:
        return run_step(path, entry, loaded.games, settings, name, run, previous.get(name))

    watcher = Run(progress, objective)
    with one_blas_thread():
        for batch in _batches(steps, loaded):
            with side_by_side(batch, fit, watcher) as wait_for:
                for name in batch:
                    progress(f"Fitting {get_step(name).label} for {entry.key}", steps.index(name), len(steps))
                    fitted = wait_for(name)
                    if isinstance(fitted, ModelError):
                        outcome.failed[name] = str(fitted)
                        continue
                    save_fit(db, fitted.fit, fitted.frames, loaded.snapshot, asdict(settings), bool(changes))
                    outcome.fitted.append(name)
                    published(name)
    return outcome


def _batches(steps: list[str], loaded: Loaded) -> Iterator[list[str]]:
    """Runs of steps that may overlap. A slow step may read what the others have stored, so it is alone."""
    has_room = len(loaded.games.on_ice.season.events) <= _MOST_EVENTS_FOR_TWO_STEPS
    for alone, names in groupby(steps, lambda name: get_step(name).slow or not has_room):
        batch = list(names)
        yield from ([name] for name in batch) if alone else [batch]
