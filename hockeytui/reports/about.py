"""What a report says about itself: its games, filters, models and version."""

import shlex
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from hockeytui import __version__
from hockeytui.analysis.common.data_gaps import coverage_note
from hockeytui.analysis.common.scope_words import STRENGTH_NAMES
from hockeytui.analysis.ratings.stored_ratings import whole_season_notices
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import FILTERS, SEASON_FILTERS, Filters, flag_of
from hockeytui.core.library import Library
from hockeytui.core.seasons import season_span
from hockeytui.core.table import get_table, table_names
from hockeytui.core.text import counted, printable
from hockeytui.demo import NOTICE, is_simulated
from models.metrics import get_metric
from models.settings import describe_settings
from store.db.catalogue import SeasonEntry
from store.db.fits import Fit


@dataclass(frozen=True)
class About:
    title: str
    subtitle: str
    notices: list[str]  # what a reader must know before trusting a figure
    facts: list[tuple[str, str]]

    def as_text(self, files: Iterable[str]) -> str:
        facts = [f"{name}: {value}" for name, value in [("Files", ", ".join(files)), *self.facts]]
        return "\n".join([self.title, self.subtitle, *self.notices, "", *facts, ""])


def data_notices(library: Library, filters: Filters) -> list[str]:
    """What the reader of any page about these seasons must know."""
    entries = library.entries(filters, with_plays=False)
    notices = _about_the_games(entries)
    fits = [library.fits(entry).get(filters.model) for entry in entries]
    if any(stored and not stored.current for stored in fits):
        notices.append(stale_notice([filters.model]))
    return notices + [f"{caveat}." for caveat in library.caveats(entries, filters.model)]


def _about_the_games(entries: list[SeasonEntry]) -> list[str]:
    notices = [NOTICE] if any(is_simulated(entry.key.league) for entry in entries) else []
    if note := coverage_note(entries):
        notices.append(f"Partial data: {note}.")
    return notices


def describe(library: Library, filters: Filters, tables: Collection[str]) -> About:
    try:
        entries = library.entries(filters, with_plays=False)
    except QueryError:  # the app can export a view of an empty database
        entries = []
    notices = _about_the_games(entries)
    if stale := stale_results(library, filters, entries, tables):
        notices.append(stale_notice(stale))
    notices += [f"{caveat}." for caveat in library.caveats(entries, filters.model)]
    notices += unused_filters(filters, tables)

    facts = [("Data", _coverage(entry)) for entry in entries] or [("Data", "no games")]
    facts += [("Filters", shlex.join(filters.as_flags()) or "none")]
    metric = get_metric(filters.model)
    facts += [("Model", f"{metric.label}. {metric.description}.")]
    for entry in entries:
        season = f" for {entry.key.season}" if len(entries) > 1 else ""
        for name, (fit, current) in sorted(library.fits(entry).items()):
            facts.append((f"Fit of {name}{season}", _state(entry, fit, current)))
    facts += [("Version", f"hockeytui {__version__}")]
    subtitle = f"{metric.label} · {STRENGTH_NAMES[filters.strength]}"
    facts = [(printable(name), printable(value)) for name, value in facts]
    return About(printable(_title(entries, filters)), subtitle, list(map(printable, notices)), facts)


def unused_filters(filters: Filters, tables: Collection[str]) -> list[str]:
    """A sentence for each set of these tables that some of the given filters leave as they are."""
    known = {name: get_table(name) for name in tables if name in table_names()}
    flags: dict[tuple[str, ...], list[str]] = {}
    for name, about in FILTERS.items():
        if name not in (*SEASON_FILTERS, "model") and getattr(filters, name) != about.default:
            unchanged = tuple(title for title, table in known.items() if name not in table.filters)
            flags.setdefault(unchanged, []).append(flag_of(name))
    notices = [
        f"Not changed by {', '.join(given)}: {', '.join(names)}." for names, given in flags.items() if names
    ]
    if any("ratings" in table.needs for table in known.values()):
        notices += whole_season_notices(filters)
    return notices


def stale_results(
    library: Library, filters: Filters, entries: list[SeasonEntry], tables: Iterable[str]
) -> list[str]:
    """The out-of-date fits behind these tables. A table that we do not know may rest on any."""
    names = list(tables)
    known = [get_table(name) for name in names if name in table_names()]
    used = {step for table in known for step in table.steps(filters)}
    return sorted(
        {
            step
            for entry in entries
            for step, (_, current) in library.fits(entry).items()
            if not current and (step in used or len(known) < len(names))
        }
    )


def stale_notice(steps: list[str]) -> str:
    return f"Out of date: games or settings have changed since the fit of {', '.join(steps)}."


def _title(entries: list[SeasonEntry], filters: Filters) -> str:
    if not entries:
        return "hockeytui"
    key = entries[-1].key
    league = f"{key.league} {season_span(entries)}{' playoffs' if key.playoffs else ''}"
    if filters.as_of:
        league += f" as of {filters.as_of}"
    team = filters.team or ""
    return f"{team.upper() if len(team) <= 3 else team} · {league}" if team else league


def _coverage(entry: SeasonEntry) -> str:
    season = f"{entry.key} until {entry.as_of}" if entry.as_of else entry.key
    return (
        f"{season}: {counted(entry.games, 'game')}, {entry.games_with_plays:,} with plays, "
        f"{entry.games_with_ice_time:,} with ice time ({entry.games_estimated:,} estimated)"
    )


def _state(entry: SeasonEntry, fit: Fit, current: bool) -> str:
    cause = "games have" if fit.revision != entry.revision else "settings or inputs have"
    state = "current" if current else f"out of date, as its {cause} changed"
    if fit.summary.get("converged") is False:
        state += ", did not converge"
    settings = describe_settings(fit.settings)
    return f"{state}; {settings}" if settings else state
