"""The parts that the questions about one skater and about several share: their games, and whom they met."""

from functools import partial
from typing import ClassVar

import pandas as pd

from hockeytui.analysis.games.breakdown import games_of, running_total_charts
from hockeytui.analysis.pairs.splits import by_linemate, by_opponent, by_opposing_team
from hockeytui.core.small_samples import RATES_NOTE
from hockeytui.core.subjects import Subject
from hockeytui.questions.links import Link, game_link, link_to, player_link
from hockeytui.questions.part import SCOPE, Part
from hockeytui.questions.question import Question

RESULTS = ("impact_net", "impact_net_per60", "goals_for", "goals_against", "cf_pct", "xgf_pct")
NO_PLAY = "There is no play under these filters. Press s or f to widen them."
_GAMES = (
    "date", "opponent", "venue", "toi_seconds", "direct_impact", "impact_net", "running_net", "goals_for",
    "goals_against", "attempts_for", "attempts_against", "impact_for", "impact_against", "game_id",
)  # fmt: skip
_split = partial(Part, steady=True, empty=NO_PLAY, needs_ice_time=True)


class Together(Question[Subject]):
    FILTERS = SCOPE
    NEEDS = ("xg", "ratings")

    @classmethod
    def opening_strength(cls, shown: str, chosen: str | None) -> str | None:
        return chosen

    def plays_behind(self, row: pd.Series, column: str) -> Link:
        return game_link(row, self.about, "own" if column in ("direct_impact", "impact") else "on_ice")

    @Part(
        "Games",
        _GAMES,
        hint="The games behind the totals. Enter opens a game's plays.",
        link=plays_behind,
        charts=running_total_charts,
        empty=NO_PLAY,
    )
    def games(self) -> pd.DataFrame:
        return games_of(self.library, self.filters, self.about)

    @_split(
        "Linemates",
        ("partner", "partner_position", "toi_seconds", "time_pct", "projected_net_per60", *RESULTS),
        caption="With each linemate",
        most_rows=6,
        hint=f"Who else was on. Enter opens that group. {RATES_NOTE}",
        link=lambda asked, row, _: link_to(Subject((*asked.about.ids, row["partner_id"]), row["team"])),
    )
    def linemates(self) -> pd.DataFrame:
        return by_linemate(self.library, self.filters, self.about.ids)

    @_split(
        "Opponents",
        ("opponent", "opponent_team", "rating_net", "toi_seconds", *RESULTS),
        hint=f"Their results against each opposing skater. {RATES_NOTE}",
        link=lambda _, row, __: player_link(row["opponent_id"]),
    )
    def opponents(self) -> pd.DataFrame:
        return by_opponent(self.library, self.filters, self.about.ids)

    @_split(
        "Against teams",
        ("opponent", "toi_seconds", *RESULTS),
        hint=f"Their results against each team. {RATES_NOTE}",
        link=lambda *_: None,
    )
    def opposing_teams(self) -> pd.DataFrame:
        return by_opposing_team(self.library, self.filters, self.about.ids)

    TABS: ClassVar[tuple[Part, ...]] = (games, linemates, opponents, opposing_teams)
