"""What a view shows. Each field is a control in the app and a flag of `--export`. Standard library only."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from datetime import date
from typing import TYPE_CHECKING, Any

from models.metrics import DEFAULT_METRIC
from store.labels import SeasonRange

if TYPE_CHECKING:
    from models.scope import Scope

SEASON_FILTERS = ("league", "season", "playoffs")
SCOPE_FILTERS = ("strength", "venue", "score", "start", "end", "last")  # these change the figures
ROW_FILTERS = ("search", "team", "player", "kind", "min_toi", "min_share")  # these only choose among rows


def iso_date(text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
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


def _filter(default: Any, meaning: str, parse: Callable[[str], Any] = str, **more: Any) -> Any:
    return field(default=default, metadata={"help": meaning, "parse": parse, **more})


def _choice(meaning: str, *choices: str) -> Any:
    return _filter(choices[0], meaning, choices=choices)


@dataclass(frozen=True)
class Filters:
    league: str | None = _filter(None, "the league, where the database has several")
    season: str | None = _filter(
        None, "such as 2013-14, or 2011-12..2013-14 to pool (default: the latest)", _seasons
    )
    playoffs: bool = _filter(False, "the playoffs instead of the regular season")
    model: str = _filter(DEFAULT_METRIC, "the metric that values the plays")
    strength: str = _choice("manpower, from the player's side", "all", "5v5", "pp", "sh")
    venue: str = _choice("home or away games", "all", "home", "away")
    score: str = _choice("the score, from the player's side", "all", "leading", "tied", "trailing")
    start: str | None = _filter(None, "first date", iso_date, flag="from", metavar="DATE")
    end: str | None = _filter(None, "last date", iso_date, flag="to", metavar="DATE")
    last: int | None = _filter(
        None, "each team's last games", _number(int, 1, 1e6, "a number of games"), metavar="GAMES"
    )
    team: str | None = _filter(None, "a team's code, such as TOR")
    player: str | None = _filter(None, "a player's name, part of it, or id")
    search: str | None = _filter(None, "words that a row's names or team must hold", metavar="WORDS")
    kind: str = _choice("positions", "all", "forwards", "defence", "mixed")
    min_toi: float = _filter(
        0.0,
        "least ice time; 0 keeps everyone",
        _number(float, 0, 1e9, "a number of minutes"),
        metavar="MINUTES",
    )
    min_share: float = _filter(
        0.0,
        "least share of either player's time that a pair spent together",
        _number(float, 0, 100, "a percentage"),
        metavar="PERCENT",
    )
    without: str = _choice("count time apart in all games, or only in those both played", "all", "shared")
    watched: bool = _filter(False, "only the players and pairs on the watch list")
    method: str = _choice("the kind of correlation", "pearson", "spearman")
    basis: str = _choice("correlate totals, rates per 60, or both", "all", "totals", "per60")
    salaries: str | None = _filter(None, "a CSV of salaries to join to the players", metavar="FILE")

    @property
    def seasons(self) -> SeasonRange | None:
        return SeasonRange.parse(self.season) if self.season else None

    @property
    def scope(self) -> "Scope":
        from models.scope import Scope

        return Scope(self.strength, self.venue, self.score, self.start, self.end, self.last)

    def as_flags(self) -> list[str]:
        """The command-line arguments that give these filters."""
        flags = []
        for one in fields(self):
            value = getattr(self, one.name)
            if value != one.default:
                text = f"{value:g}" if isinstance(value, float) else str(value)
                flags += [flag_of(one.name)] + ([] if value is True else [text])
        return flags


FILTER_FIELDS = {one.name: one for one in fields(Filters)}


def flag_of(name: str) -> str:
    return "--" + FILTER_FIELDS[name].metadata.get("flag", name.replace("_", "-"))
