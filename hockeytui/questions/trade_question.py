"""A trade: what each side gains, and who would fill a hole."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.players.salary_matching import salary_note
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.analysis.trades.candidates import candidates, wanted_position
from hockeytui.analysis.trades.market import TeamDepth, market_of, priced_market
from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.outcome import (
    DISPLACED,
    HELD_ON_A_NEW_TEAM,
    NEW_TEAM_DOUBT,
    PART_COLUMNS,
    PROMOTED,
    TRADE_GAINS,
    TradeOutcome,
    season_games,
    trade_outcome,
)
from hockeytui.analysis.trades.playoff_chances import changes_in_words, playoff_changes
from hockeytui.analysis.trades.proposal import Offer, Trade, TradeRequest, trade_of_players, typed_trade
from hockeytui.core.errors import UsageError
from hockeytui.core.marks import heading
from hockeytui.core.rendering import paragraphs
from hockeytui.core.text import counted
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.part import Part
from hockeytui.questions.question import Page, Question
from models.ratings.result import Z90

_PLAYER = ("position", "shoots", "age", "games", "toi_seconds", "value_goals", "salary")
_CANDIDATES = (
    "label", "team", "position", "age", "trade_goals", "trade_goals_low", "trade_goals_high", "trade_wins",
    "salary", "shoots", "toi_seconds", "displaces",
)  # fmt: skip
_BOUNDS = {name: name.rpartition("_")[2] for name in TRADE_GAINS if name.endswith(("low", "high"))}
_SIDE = "TEAM:NAME,NAME"
_OTHER_SIDE = "the other team and whom it gives up; leave it out to see candidates for the first"
_POSITION = "a candidate's: forwards, defence, goalies, C, L, R or any (default: that of whoever leaves)"
_ASSUMPTIONS = (
    "These are estimates from the ratings as they stand, with 90% intervals. They leave out ageing, "
    "injuries, contracts, draft picks and chemistry.",
    f"In six NHL seasons, the ratings of skaters who changed teams held {HELD_ON_A_NEW_TEAM:.0%} as well as "
    f"others' did, give or take {Z90 * NEW_TEAM_DOUBT:.0%}. The intervals include that doubt.",
    "A newcomer keeps the usual role, and takes the place of whoever left or else of the least-used regular "
    "at that position. Value is the player's own over the season so far, above a replacement.",
)
_NOBODY = "Nobody is in the trade. Press o to type one, or i on a player under Candidates or Roster."
_part = partial(Part, filters=("team",), empty=_NOBODY, needs_ice_time=True)


def _candidate_columns(table: pd.DataFrame) -> Sequence[str]:
    """Where every candidate would fill an open place, nobody sits."""
    anyone_sits = "displaces" in table and table["displaces"].fillna("").ne("").any()
    return _CANDIDATES if anyone_sits else _CANDIDATES[:-1]


class TradeQuestion(Question[TradeRequest]):
    NAME = "trade"
    TITLE = "Trade"
    ARGUMENTS = (
        Argument("first", Kind.NAME, _SIDE, "a team and whom it gives up, such as TOR:Kadri"),
        Argument("second", Kind.OPTIONAL_NAME, _SIDE, _OTHER_SIDE),
        Argument(
            "games",
            Kind.COUNT,
            "N",
            "count the gain over this many games (default: as many as the season has)",
        ),
        Argument("position", Kind.VALUE, "POSITION", _POSITION),
        Argument("shoots", Kind.VALUE, "SIDE", "the side on which a candidate shoots: L or R"),
        Argument("min_age", Kind.VALUE, "YEARS", "the youngest that a candidate may be"),
        Argument("max_age", Kind.VALUE, "YEARS", "the oldest that a candidate may be"),
        Argument(
            "max_salary", Kind.VALUE, "AMOUNT", "the highest salary, in full or in millions; needs --salaries"
        ),
        Argument("top", Kind.COUNT, "N", "how many candidates to show (default: 15)"),
    )
    FILTERS = ("season", "salaries")
    NEEDS = ("ratings",)

    @classmethod
    def takes(cls) -> tuple[str, ...]:
        return (*super().takes(), "min_toi")

    @classmethod
    def asked(
        cls, asking: Asking, first: str, second: str | None, games: int | None, top: int, **limits: Any
    ) -> "TradeQuestion":
        asking.in_a_season_of(*(side.partition(":")[0].strip() for side in (first, second) if side))
        need = Need.of(limits)
        if second and (need != Need() or asking.filters.min_toi):
            raise UsageError("Position, shot, age, minutes and salary choose candidates. Give one side only.")
        library, filters = asking.fitted(cls.NEEDS)
        view = library.view(filters)
        request = TradeRequest(need=need, games=games, top=top).with_trade(
            view, typed_trade(view, first, second)
        )
        if not second:
            return CandidatesQuestion(library, filters, request)
        if not request.player_ids:
            raise UsageError(f"Neither side gives a player. Write a side as {_SIDE}.")
        return cls(library, filters, request)

    @cached_property
    def trade(self) -> Trade:
        request = self.about
        team = request.team
        first = self.view.player_row(request.first_player or "")
        if not (team or self.filters.team) and first is not None:
            team = market_of(self.view)["team"][first]
        team = team or chosen_team(self.library, self.filters)
        return trade_of_players(self.view, team, request.player_ids, request.partner)

    @property
    def has_players(self) -> bool:
        return any(offer.players for offer in self.trade.offers)

    @cached_property
    def outcome(self) -> TradeOutcome:
        return trade_outcome(self.view, self.filters, self.trade, self.games)

    @property
    def games(self) -> int:
        return self.about.games or season_games(self.view)

    @_part(
        "Trade",
        ("label", "team", "trade_move", *_PLAYER),
        caption="Who moves",
        hint="What each side gains from a trade. i takes a player out; o types a trade.",
        file="trade",
    )
    def moves(self) -> pd.DataFrame:
        return self.outcome.moves

    @_part(
        "Candidates",
        _candidate_columns,
        headings=_BOUNDS,
        hint="Who would add most to this team. i trades for one; n says what it needs.",
        card=lambda asked: CandidatesQuestion(asked.library, asked.filters, asked.about).headline(),
        filters=("team", "min_toi"),
        empty="Nobody meets these limits. Press n to change them, or - for less ice time.",
        file="candidates",
    )
    def candidates(self) -> pd.DataFrame:
        return candidates(self.view, self.filters, self.trade.first, self.about.need, self.games)

    @_part(
        "Roster",
        ("label", "depth", *_PLAYER),
        hint="The team's players. i offers one in the trade.",
        card=lambda asked: heading(asked.trade.first.team),
    )
    def roster(self) -> pd.DataFrame:
        offer = self.trade.first
        market = priced_market(self.view, self.filters)
        own = market[market["team"] == offer.team].sort_values("toi_seconds", ascending=False, kind="stable")
        states = [own.index.isin(offer.players), own.index.isin(TeamDepth(self.view, offer.team).regulars)]
        return own.assign(depth=np.select(states, ["offered", "regular"], "spare")).reset_index(drop=True)

    @_part(
        "Parts",
        ("team", "trade_goals", *PART_COLUMNS),
        more=(*TRADE_GAINS[1:], "salary_change"),
        caption="Where the goals come from",
        hint="Where each side's goals from the trade come from.",
    )
    def parts(self) -> pd.DataFrame:
        return self.outcome.teams

    TABS = (moves, candidates, roster, parts)

    def page(self) -> Page:
        totals = ("team", *TRADE_GAINS, "salary_change")
        yield Part(f"Over {counted(self.games, 'game')}", totals, name="teams", headings=_BOUNDS).of(
            self.parts
        )
        if len(self.playoff_chances):
            yield TradeQuestion.playoff_chances
        yield from (TradeQuestion.parts, TradeQuestion.moves)

    def title(self) -> str:
        first, second = self.trade
        if second is None:
            return f"{first.team} without {self._names(first)}"
        return f"{first.team} sends {self._names(first)} to {second.team} for {self._names(second)}"

    def _names(self, offer: Offer) -> str:
        return ", ".join(self.view.players["label"][list(offer.players)]) or "nobody"

    def details(self) -> list[str]:
        return [str(self.view.entry.key), *([f"as of {self.filters.as_of}"] if self.filters.as_of else [])]

    def findings(self) -> list[str]:
        return [*_gains(self.outcome), *changes_in_words(self.playoff_chances)]

    @Part(
        "Playoffs",
        ("team", "playoff_pct_before", "playoff_pct_after"),
        note="were it made today",
        half_width=True,
    )
    def playoff_chances(self) -> pd.DataFrame:
        return playoff_changes(self.library, self.filters, self.outcome)

    def caveats(self) -> list[str]:
        about_salaries = salary_note(
            market_of(self.view).assign(team=self.view.players["team"]), self.filters
        )
        return [*_ASSUMPTIONS, *([about_salaries] if about_salaries else [])]

    def headline(self) -> RenderableType:
        if not self.has_players:
            return heading(self.trade.first.team)
        return Group(heading(self.title()), *paragraphs(self.findings()))


class CandidatesQuestion(TradeQuestion):
    """The same request, answered with those whom the first team could get."""

    def page(self) -> Page:
        note = f"the change for {self.trade.first.team} over {counted(self.games, 'game')}"
        yield replace(TradeQuestion.candidates, note=note, most_rows=self.about.top)

    def title(self) -> str:
        offer = self.trade.first
        in_place_of = f", in place of {self._names(offer)}" if offer.players else ""
        return f"Candidates for {offer.team}{in_place_of}"

    def _limits(self) -> list[str]:
        position = wanted_position(self.view, self.trade.first, self.about.need)
        minutes = [f"{self.filters.min_toi:g} min or more"] if self.filters.min_toi else []
        return ["any position" if position == "any" else position, *self.about.need.in_words(), *minutes]

    def details(self) -> list[str]:
        return [*super().details(), *self._limits()]

    def findings(self) -> list[str]:
        offer = self.trade.first
        table = self.candidates
        said = (
            _gains(trade_outcome(self.view, self.filters, Trade(offer), self.games)) if offer.players else []
        )
        if table.empty:
            return [*said, "Nobody on another team meets these limits."]
        best = table.iloc[0]
        return [
            *said,
            f"With {best['label']} of {best['team']}, the best of {len(table):,}, {_gain(offer.team, best)}",
        ]

    def headline(self) -> RenderableType:
        return heading(self.title(), *self._limits(), f"over {counted(self.games, 'game')}")


def _gains(outcome: TradeOutcome) -> list[str]:
    """A sentence or two for each team."""
    sentences = []
    for _, side in outcome.teams.iterrows():
        moves = outcome.moves[outcome.moves["team"] == side["team"]]
        knock_on = moves[moves["trade_move"].isin([PROMOTED, DISPLACED])]
        changes = "; ".join(knock_on["short"] + " " + knock_on["trade_move"])
        sentence = f"Over {counted(outcome.games, 'game')}, {_gain(side['team'], side)}"
        sentences.append(f"{sentence} {changes}." if changes else sentence)
    return sentences


def _gain(team: str, row: pd.Series) -> str:
    goals = row["trade_goals"]
    low = row["trade_goals_low"]
    high = row["trade_goals_high"]
    if low == high == 0:
        return f"{team} is unchanged, as it dresses the same players."
    doubt = " It could go either way." if low < 0 < high else ""
    size = f"{abs(goals):.1f} goals ({low:+z.1f} to {high:+z.1f}), or {abs(row['trade_wins']):.1f} wins"
    return f"{team} {'gains' if goals >= 0 else 'loses'} {size}.{doubt}"


QUESTION = TradeQuestion
