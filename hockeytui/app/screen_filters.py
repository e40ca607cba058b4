"""The filters set on one screen, and what its keys offer. The session has those that screens share."""

from collections.abc import Mapping, Sequence
from typing import Any

from hockeytui.analysis.teams.pair_matrix import team_names
from hockeytui.app.session import Session
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import SHARED_FILTERS, Filters
from hockeytui.core.library import Library
from hockeytui.questions.part import Part
from models.metrics import get_metric, metric_names
from store.db.catalogue import SeasonEntry
from store.labels import NHL
from store.nhl_teams import with_full_name

_MINUTE_STEPS = (0, 10, 25, 50, 100, 200, 300, 500, 750, 1000)
PickerOptions = dict[str, dict[str, Any]]  # each label of a picker, and the filters that it sets


class ScreenFilters:
    def __init__(self, parts: Sequence[Part], memory: str, own: Mapping[str, Any]) -> None:
        """`own` are the first filters. Under a `memory` name, changes are remembered between runs."""
        self.own = dict(own)
        self._memory = memory
        self._of_the_tab = {part.title: dict(part.own) for part in parts}

    def recall(self, session: Session) -> None:
        """Take up those of the last run, and of the command line."""
        if not self._memory:
            return
        given = {name: value for name, value in session.given.items() if name not in SHARED_FILTERS}
        self.own |= session.memory.filters(self._memory) | given
        for title, own in self._of_the_tab.items():
            wanted = session.memory.filters(f"{self._memory}.{title}") | given
            own |= {name: wanted[name] for name in own.keys() & wanted}

    def on(self, part: Part) -> dict[str, Any]:
        return self.own | self._of_the_tab[part.title]

    def change(self, session: Session, part: Part, changes: dict[str, Any]) -> None:
        if apart := {name: changes.pop(name) for name in changes.keys() & part.own}:
            self._of_the_tab[part.title] |= apart
            if self._memory:
                session.memory.keep_filters(f"{self._memory}.{part.title}", apart)
        if shared := {name: value for name, value in changes.items() if name in SHARED_FILTERS}:
            session.share(shared)
        self.own = {name: value for name, value in (self.own | changes).items() if name not in shared}
        lasting = {name: value for name, value in changes.items() if name not in ("search", *shared)}
        if self._memory and lasting:
            session.memory.keep_filters(self._memory, lasting)


def following(choices: Sequence[Any], current: Any) -> Any:
    """The next in a circle, or the first if `current` is not among them."""
    return choices[(choices.index(current) + 1) % len(choices) if current in choices else 0]


def next_minutes(now: float, direction: int) -> float:
    if direction > 0:
        return float(min((step for step in _MINUTE_STEPS if step > now), default=now))
    return float(max((step for step in _MINUTE_STEPS if step < now), default=now))


def season_options(seasons: list[SeasonEntry]) -> PickerOptions:
    if not seasons:
        raise QueryError("There are no seasons yet. Press 7 to download or import one.")
    newest_first = seasons[::-1]
    ordered = sorted(newest_first, key=lambda one: (one.key.league != NHL, one.key.playoffs))
    return {str(one.key): one.key._asdict() for one in ordered}


def model_options() -> PickerOptions:
    metrics = {name: get_metric(name) for name in metric_names()}
    return {f"{name:<11}{one.label:<7}{one.description}": {"model": name} for name, one in metrics.items()}


def team_options(library: Library, filters: Filters) -> PickerOptions:
    teams: PickerOptions = {with_full_name(team): {"team": team} for team in team_names(library, filters)}
    return {"Any team": {"team": None}, **teams}
