"""What a view shows. Standard library only: the command line builds its flags from this.

A field of `Filters` is the whole declaration of a filter: its flag, its keyword in Python, its place in the
app's form and bar, and its validation. `models.season.scope` applies those that change the figures, and
`hockeytui.core.selection` those that choose rows.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from datetime import date
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from hockeytui.core.errors import UsageError
from models.metrics import DEFAULT_METRIC, metric_names
from store.labels import SeasonRange

if TYPE_CHECKING:
    from models.season.scope import Scope


class Role(Enum):
    SEASON = auto()  # chooses the games that were fitted together
    SCOPE = auto()  # changes the figures; a field of Scope has the same name
    ROWS = auto()  # only chooses among a table's rows
    OTHER = auto()


@dataclass(frozen=True)
class Filter:
    default: Any
    role: Role
    help: str
    parse: Callable[[str], Any] = str
    choices: tuple[str, ...] = ()
    flag: str = ""  # where it is not the field's name
    metavar: str | None = None
    label: str = ""  # in the app's form, which leaves out a filter without one
    place: int = 50  # in that form, where the lowest comes first
    badge: str = "{}"  # how the app's bar shows its value
    shared: bool = False  # follows the user from screen to screen

    @property
    def is_switch(self) -> bool:
        return self.default is False

    def checked(self, value: Any) -> Any:
        """From text, or from a Python value. Raises ValueError."""
        if value is None:
            return self.default
        if self.is_switch:
            if value not in (True, False):
                raise ValueError(f"{value!r} is neither True nor False")
            return bool(value)
        if self.choices and value not in self.choices:
            raise ValueError(f"{value!r} is not one of {', '.join(self.choices)}")
        return self.parse(str(value))


def _filter(default: Any, role: Role, help: str, **details: Any) -> Any:
    return field(default=default, metadata={"filter": Filter(default, role, help, **details)})


def _date(text: str) -> str:
    try:
        return date.fromisoformat(text.removesuffix(" 00:00:00")).isoformat()
    except ValueError:
        raise ValueError(f"{text!r} is not a date such as 2014-01-31") from None


def _seasons(text: str) -> str | None:
    return str(SeasonRange.parse(text)) if text.strip() else None


def _number(kind: type, low: float, high: float, meaning: str) -> Callable[[str], Any]:
    def parse(text: str) -> Any:
        try:
            value = kind(text)
        except ValueError:
            value = math.nan
        if not low <= value <= high:
            raise ValueError(f"{text!r} is not {meaning}")
        return value

    return parse


# fmt: off
@dataclass(frozen=True)
class Filters:
    league: str | None = _filter(
        None, Role.SEASON, "the league, where the database has several", badge="", shared=True)
    season: str | None = _filter(
        None, Role.SEASON, "a season such as 2013-14, or 2011-12..2013-14 to pool (default: the latest)",
        parse=_seasons, label="Seasons", place=30, badge="", shared=True)
    playoffs: bool = _filter(
        False, Role.SEASON, "the playoffs instead of the regular season", badge="", shared=True)
    as_of: str | None = _filter(
        None, Role.SEASON, "everything as it stood after this day's games, fitted on nothing later",
        parse=_date, metavar="DATE", label="As of", place=33, badge="as of {}", shared=True)
    model: str = _filter(
        DEFAULT_METRIC, Role.OTHER, "the metric that values the plays",
        choices=tuple(metric_names()), badge="", shared=True)
    strength: str = _filter(
        "all", Role.SCOPE,
        "the manpower, from the player's side: pp is the power play, sh short-handed, and ev all the rest",
        choices=("all", "5v5", "pp", "sh", "ev"), label="Strength", place=40, badge="")
    venue: str = _filter(
        "all", Role.SCOPE, "home or away games", choices=("all", "home", "away"), label="Venue", shared=True)
    score: str = _filter(
        "all", Role.SCOPE, "the score, from the player's side",
        choices=("all", "leading", "tied", "trailing"), label="Score", shared=True)
    start: str | None = _filter(
        None, Role.SCOPE, "only games on or after this day, such as 2014-01-31",
        parse=_date, flag="from", metavar="DATE", label="From", place=31, badge="from {}", shared=True)
    end: str | None = _filter(
        None, Role.SCOPE, "only games on or before this day",
        parse=_date, flag="to", metavar="DATE", label="To", place=32, badge="to {}", shared=True)
    last: int | None = _filter(
        None, Role.SCOPE, "only this many of each team's last games",
        parse=_number(int, 1, 1e6, "a number of games"),
        metavar="GAMES", label="Last games", place=12, badge="last {}", shared=True)
    opponent: str | None = _filter(
        None, Role.SCOPE, "only games against this team",
        parse=str.strip, metavar="TEAM", label="Opponent", place=51, badge="against {}", shared=True)
    team: str | None = _filter(
        None, Role.ROWS, "only this team, by its code, such as TOR", label="Team", place=20)
    player: str | None = _filter(
        None, Role.ROWS, "only rows with this player, by name, part of it, or id",
        label="Player", place=21, badge="with {}")
    search: str | None = _filter(
        None, Role.ROWS, "words that a row's names or team must hold", metavar="WORDS", badge="/{}")
    kind: str = _filter(
        "all", Role.ROWS, "only forwards, only defence, or only groups of both",
        choices=("all", "forwards", "defence", "mixed"), label="Kind", place=41)
    min_toi: float = _filter(
        0.0, Role.ROWS, "only rows with at least this much ice time; 0 keeps everyone",
        parse=_number(float, 0, 1e9, "a number of minutes"),
        metavar="MINUTES", label="Minutes ≥", place=10, badge="≥ {:g} min")
    min_share: float = _filter(
        0.0, Role.ROWS, "only pairs who were together for this share of either player's time",
        parse=_number(float, 0, 100, "a percentage"),
        metavar="PERCENT", label="Share % ≥", place=11, badge="≥ {:g}% of time")
    without: str = _filter(
        "all", Role.OTHER, "count time apart in all games, or only in those both played",
        choices=("all", "shared"), label="Apart in", badge="apart in {} games", shared=True)
    watched: bool = _filter(
        False, Role.OTHER, "only the players and pairs on the watch list", badge="★ only")
    method: str = _filter(
        "pearson", Role.OTHER, "the kind of correlation",
        choices=("pearson", "spearman"), label="Method", place=61)
    basis: str = _filter(
        "all", Role.OTHER, "correlate totals, rates per 60, or both",
        choices=("all", "totals", "per60"), label="Basis", place=60)
    salaries: str | None = _filter(
        None, Role.OTHER, "a CSV file or workbook of salaries to join to the players",
        metavar="FILE", label="Salaries", place=70, badge="salaries", shared=True)
    market: str | None = _filter(
        None, Role.OTHER, "a CSV file or workbook of the market's chances, to score beside the predictions",
        metavar="FILE", label="Market", place=71, badge="market", shared=True)
    # fmt: on

    def updated(self, values: Mapping[str, Any]) -> "Filters":
        """A copy with these values, checked. Raises UsageError."""
        changes = {}
        for name, value in values.items():
            try:
                changes[name] = FILTERS[name].checked(value)
            except ValueError as error:
                raise UsageError(f"{flag_of(name).lstrip('-')}: {error}.") from error
        filters = replace(self, **changes)
        if filters.start and filters.end and filters.start > filters.end:
            raise UsageError(f"--from {filters.start} is after --to {filters.end}.")
        return filters

    @property
    def seasons(self) -> SeasonRange | None:
        return SeasonRange.parse(self.season) if self.season else None

    @property
    def scope(self) -> "Scope":
        from models.season.scope import Scope

        return Scope(**{name: getattr(self, name) for name in SCOPE_FILTERS})

    @property
    def whole_season(self) -> "Filters":
        """The same seasons and model, with nothing narrowed."""
        return Filters(**{name: getattr(self, name) for name in (*SEASON_FILTERS, "model")})

    def given(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        values = {name: getattr(self, name) for name in FILTERS}
        return {name: value for name, value in values.items() if value != FILTERS[name].default}

    def as_flags(self) -> list[str]:
        """The command-line arguments that give these filters."""
        flags = []
        for name, value in self.given().items():
            flags.append(flag_of(name))
            if not FILTERS[name].is_switch:
                flags.append(as_text(value))
        return flags


FILTERS: dict[str, Filter] = {one.name: one.metadata["filter"] for one in fields(Filters)}
SEASON_FILTERS = tuple(name for name, about in FILTERS.items() if about.role is Role.SEASON)
STORED_SEASON_FILTERS = tuple(name for name in SEASON_FILTERS if name != "as_of")
SCOPE_FILTERS = tuple(name for name, about in FILTERS.items() if about.role is Role.SCOPE)
ROW_FILTERS = tuple(name for name, about in FILTERS.items() if about.role is Role.ROWS)
SHARED_FILTERS = tuple(name for name, about in FILTERS.items() if about.shared)


def flag_of(name: str) -> str:
    return "--" + (FILTERS[name].flag or name.replace("_", "-"))


def as_text(value: object) -> str:
    """A filter's value as a user would type it."""
    return f"{value:g}" if isinstance(value, float) else str(value)
