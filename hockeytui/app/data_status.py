"""Words for the bars: which filters are on, and what the reader should know about the data."""

from dataclasses import dataclass, field

from rich.text import Text

from hockeytui.core.filters import FILTERS, ROW_FILTERS, SEASON_FILTERS, Filters
from hockeytui.core.freshness import get_step
from hockeytui.core.library import Library
from hockeytui.core.seasons import describe_seasons
from hockeytui.core.text import counted, printable
from hockeytui.demo import is_simulated
from models.metrics import get_metric, metric_names
from store.db.catalogue import SeasonEntry


@dataclass
class DataStatus:
    """The state of the seasons that a tab shows."""

    entries: list[SeasonEntry] = field(default_factory=list)
    teams: list[str] = field(default_factory=list)
    stale: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)

    @property
    def season(self) -> str:
        return describe_seasons(self.entries)

    @property
    def simulated(self) -> bool:
        return any(is_simulated(entry.key.league) for entry in self.entries)

    @property
    def lacks_ice_time(self) -> bool:
        return bool(self.entries) and not any(entry.games_with_ice_time for entry in self.entries)

    def badge(self, room: int, is_demo: bool) -> str:
        """What to know of the data: in full where there is `room`, and else in a word."""
        simulated = "SIMULATED" if self.simulated or is_demo else ""
        whole = " · ".join(filter(None, (simulated, self.coverage)))
        if len(whole) <= room:
            return whole
        if simulated:
            return simulated
        if self.lacks_ice_time:
            return "no TOI"
        return "est. TOI" if any(entry.games_estimated for entry in self.entries) else "partial"

    @property
    def warning(self) -> str:
        labels = ", ".join(get_step(step).label for step in self.stale)
        return f"STALE ({labels}): games or settings have changed; r fits" if self.stale else ""

    def line(self, hint: str) -> Text:
        notes = [Text(note, "bold") for note in self.caveats]
        parts = Text(self.warning, "bold reverse"), *notes, Text(printable(hint))
        return Text(" · ").join(part for part in parts if part)

    @property
    def coverage(self) -> str:
        """A word or two; the Data screen has the details."""
        entries = self.entries
        if self.lacks_ice_time:
            return "no ice time"
        partial = sum(entry.games - entry.games_complete for entry in entries)
        notes = [f"{counted(partial, 'game')} incomplete"] if partial else []
        if any(entry.games_estimated for entry in entries):
            notes.append("ice time estimated")
        return ", ".join(notes)


def data_status_of(library: Library, filters: Filters, steps: list[str], compares_models: bool) -> DataStatus:
    entries = library.entries(filters, with_plays=False)
    fits = [library.fits(entry) for entry in entries if entry.games_with_plays]
    shown = dict.fromkeys(steps + metric_names() if compares_models else steps)
    caveats = library.caveats(entries, filters.model) if filters.model in steps else []
    if filters.model in steps and not (metric := get_metric(filters.model)).values_actions:
        caveats.append(f"{metric.label} is under Direct; it values no plays (m: model)")
    stale = {step for fitted in fits for step, (_, is_current) in fitted.items() if not is_current}
    return DataStatus(
        entries,
        teams=library.teams(entries),
        caveats=caveats,
        stale=[step for step in shown if step in stale],
        missing=[step for step in dict.fromkeys(steps) if any(step not in fitted for fitted in fits)],
    )


def describe_filters(filters: Filters, shown: tuple[str, ...], season: str, words: str = "") -> Text:
    """The season, model and strength, then every filter that narrows the tab."""
    always = {
        "season": season,
        "model": get_metric(filters.model).label,
        "strength": "all strengths" if filters.strength == "all" else filters.strength,
    }
    parts = [Text(printable(text)) for name, text in always.items() if name in shown and text]
    given = filters.given()
    for name in sorted(given, key=lambda name: name not in ROW_FILTERS):  # who, and then when
        if name in (*shown, *SEASON_FILTERS) and FILTERS[name].badge:
            parts.append(Text(printable(FILTERS[name].badge.format(given[name])), style="bold"))
    if words:
        parts.append(Text(printable(FILTERS["search"].badge.format(words)), style="bold"))
    return Text(" · ").join(parts)
