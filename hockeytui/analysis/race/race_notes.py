"""What the reader of a race or a schedule must know of the games behind it."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.common.earlier import earlier_seasons
from hockeytui.analysis.race.race import Race
from hockeytui.analysis.race.schedule import Schedule, schedule_of
from hockeytui.analysis.race.today import race_of
from hockeytui.analysis.teams.strengths import strengths_of
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.text import counted

_LEAGUE_FILE = "A league's file, which docs/race.md describes, can state"


def race_notes(library: Library, filters: Filters) -> list[str]:
    race = race_of(library, filters)
    schedule = schedule_of(library, filters)
    notes = [*unrecorded_notes(schedule), *idle_notes(library, filters)]
    if most := race.unlisted.max():
        notes.append(
            f"Up to {counted(most, 'game')} of a team are on no stored schedule, and are played against an "
            f"average opponent. {schedule.how_to_get_one}"
        )
    if not race.end_is_known:
        notes.append(f"It is not known which games of {race.entry.key} are left. {schedule.how_to_get_one}")
    elif race.places is None:
        notes.append(f"There are no playoff chances, since {_why_no_places(race)}")
    elif race.entry.rules.was_cut_short:
        notes.append("This season was cut short. It ends with its last game, and 24 teams go on.")
    return notes


def _why_no_places(race: Race) -> str:
    key = race.entry.key
    if race.entry.rules.playoffs is None:
        return f"the playoffs of {key.league} are unknown. {_LEAGUE_FILE} them."
    unplaced = race.record.index[race.groups["division"] == ""]
    if len(unplaced) and race.entry.rules.divisions:
        return f"no division has {', '.join(unplaced[:3])}. {_LEAGUE_FILE} the divisions."
    return "the stored games and schedule have too few teams to fill the places."


def unrecorded_notes(schedule: Schedule) -> Iterator[str]:
    if missing := schedule.regular.n_unrecorded + schedule.playoffs.n_unrecorded:
        yield (
            f"The chances lack the results of {counted(missing, 'finished game')} of {schedule.entry.key}. "
            "Fetch or import them."
        )


def idle_notes(library: Library, filters: Filters) -> Iterator[str]:
    """Of the teams that have not played."""
    schedule = schedule_of(library, filters)
    idle = schedule.idle
    if not idle:
        return
    has_a_past = strengths_of(library.looking_ahead(), filters, schedule.teams).teams["has_a_past"][idle]

    def named(chosen: pd.Series) -> str:
        teams = chosen.index[chosen].tolist()
        return "each team" if teams == schedule.teams else ", ".join(teams)

    if has_a_past.any():
        last = earlier_seasons(schedule.entry, library.seasons())[-1].key
        yield (
            f"Before its first game, {named(has_a_past)} is taken to be the team of {last}, aged towards the "
            "average, without any move since."
        )
    if not has_a_past.all():
        yield f"With no stored game, {named(~has_a_past)} is taken to be average."
