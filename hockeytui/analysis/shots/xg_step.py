"""Expected goals, which the tables need whichever model is chosen."""

import pandas as pd

from hockeytui.analysis.common.earlier import earlier_seasons
from hockeytui.core.step import Context, Result, Step
from models.season import Season
from models.settings import Settings
from store.db.catalogue import SeasonEntry
from store.db.fits import load_snapshot
from store.db.season_frames import load_season_frames


def season_before(entry: SeasonEntry, stored: list[SeasonEntry], _: Settings) -> list[SeasonEntry]:
    """The league's latest earlier regular season, if there is one; playoffs may take that of their own year.

    One is enough: more add little, and each would have to be loaded for every fit.
    """
    return earlier_seasons(entry, stored)[-1:]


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
        years = context.entry.year - earlier.year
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
