"""Expected goals, which the tables need whichever model is chosen."""

import pandas as pd

from hockeytui.core.step import Context, Result, Step
from models.season import Season
from models.settings import Settings
from store.db.catalogue import SeasonEntry
from store.db.fits import load_snapshot
from store.db.season_frames import load_season_frames
from store.labels import season_start_year


def season_before(entry: SeasonEntry, stored: list[SeasonEntry], _: Settings) -> list[SeasonEntry]:
    """The league's latest earlier regular season, if there is one; playoffs may take that of their own year.

    One is enough: more add little, and each would have to be loaded for every fit.
    """
    earlier = []
    for other in stored:
        years = _years_between(other, entry)
        comes_first = years is not None and years >= (0 if entry.key.playoffs else 1)
        same_league = other.key.league == entry.key.league
        if comes_first and same_league and other.games_with_plays and not other.key.playoffs:
            earlier.append(other)
    return earlier[-1:]


def _years_between(first: SeasonEntry, second: SeasonEntry) -> int | None:
    start = season_start_year(first.key.season)
    end = season_start_year(second.key.season)
    return None if start is None or end is None else end - start


def run(context: Context) -> Result:
    from models.metrics.eg.expected_goals import accuracy, expected_goals
    from models.metrics.eg.memory import ShotMemory

    frames = {}
    memory = None
    years = 0
    for earlier in context.others:
        learned = context.run.previous("earlier_shots")  # a night's new games change nothing in it
        frames["earlier_shots"] = _learned_from(context, earlier) if learned is None else learned
        memory = ShotMemory.from_frame(frames["earlier_shots"])
        years = _years_between(earlier, context.entry) or 0
    chance = expected_goals(context.season, memory, years)
    frames["events"] = pd.DataFrame({"xg": chance}, dtype="f4")  # seven digits, in half the room
    return Result(frames, accuracy(context.season, chance))


def _learned_from(context: Context, earlier: SeasonEntry) -> pd.DataFrame:
    from models.metrics.eg.forward import forward_expected_goals

    context.run.stage(f"Learning from the shots of {earlier.key}", 0, 0)
    snapshot = load_snapshot(context.db, earlier.id, earlier.revision)
    frames = snapshot or load_season_frames(context.db, earlier.id)[1]
    return forward_expected_goals(Season(**frames)).memory.to_frame()


STEP = Step("expected goals", run, version=2, reads=season_before)
