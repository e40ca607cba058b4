"""What a trade does to each side's chance of the playoffs."""

from collections.abc import Iterator

import pandas as pd

from hockeytui.analysis.race.race_findings import in_percent
from hockeytui.analysis.race.today import race_of, with_strengths_changed
from hockeytui.analysis.trades.outcome import TradeOutcome
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library

_COLUMNS = ["team", "playoff_pct_before", "playoff_pct_after"]


def playoff_changes(library: Library, filters: Filters, outcome: TradeOutcome) -> pd.DataFrame:
    """A row for each side, were the trade made today. Empty where the season has no race that is open."""
    nothing = pd.DataFrame(columns=_COLUMNS)
    try:
        race = race_of(library, filters.updated(library.entries(filters)[-1].key._asdict()))
    except QueryError:
        return nothing
    if filters.playoffs or race.places is None or not len(race.rest.teams):
        return nothing
    gains = outcome.teams.set_index("team")["trade_goals"] / outcome.games
    races = race, with_strengths_changed(race, gains)
    chances = [one.outlook.set_index("team")["playoff_pct"][gains.index].to_numpy() for one in races]
    return pd.DataFrame(dict(zip(_COLUMNS, [gains.index, *chances], strict=True)))


def changes_in_words(changes: pd.DataFrame) -> Iterator[str]:
    for team, *chances in changes.to_numpy():
        before, after = map(in_percent, chances)
        change = f"stays at {after}" if before == after else f"goes from {before} to {after}"
        yield f"{team}'s simulated chance of the playoffs {change}."
