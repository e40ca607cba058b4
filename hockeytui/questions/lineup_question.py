"""A team's best lines and pairs, beside those that it uses."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.lines.roster import ADDED, INJURED, absence_words, team_roster, with_states
from hockeytui.analysis.lines.used_lines import CURRENT_GAMES
from hockeytui.analysis.lineups.builder import LineupAdvice, build_lineup
from hockeytui.analysis.lineups.few_changes import GAIN_COLUMNS
from hockeytui.analysis.lineups.line_tables import POSITION_HEADINGS, by_position
from hockeytui.analysis.lineups.request import LineupRequest, named_request
from hockeytui.analysis.teams.pair_matrix import chosen_team
from hockeytui.core.marks import heading
from hockeytui.core.rendering import paragraphs
from hockeytui.core.season_view import SeasonView
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.part import Part
from hockeytui.questions.question import Page, Question

ROSTER = ("position", "shoots", "games", "games_missed", "rating_net", "availability")
_LINES = (
    "slot", "lineup", "player1", "player2", "player3", "neutral_net_per60", "ice_share_pct", "recent_seconds",
    "together_seconds", "neutral_low", "neutral_high",
)  # fmt: skip
_HEADINGS = {
    **POSITION_HEADINGS,
    "neutral_net_per60": "Goals/60",
    "together_seconds": "Season",
    "lineup_gain_low": "Low",
    "lineup_gain_high": "High",
}
_SHARES = "each line's share of the ice, such as {} (default: their usual shares)"
_SIDES = (
    "keep wingers on their listed wing, and pair left and right shots (default: the sides that they play)"
)
_CAVEATS = (
    "Gains are in the team's goal difference per 60 minutes at 5v5, with 90% intervals; "
    "+0.10 is about a goal in twelve games. Goals/60 is a line's forecast in average company.",
    "Most of a gain comes from giving better players more ice. Special teams and fatigue are left out.",
)
_part = partial(
    Part,
    headings=_HEADINGS,
    filters=("team",),
    needs=("ratings",),
    needs_ice_time=True,
    actions=("options", "write_page", "toggle_injured", "toggle_pin"),
)


class LineupQuestion(Question[LineupRequest]):
    """Where the request names no team, it is for that of the filters."""

    NAME = "lineup"
    TITLE = "Line-up"
    ARGUMENTS = (
        Argument("team", Kind.NAME, "TEAM", "a team's code, such as TOR"),
        Argument("pin", Kind.NAMES, "NAME+NAME", "keep two or three players together, or one in the line-up"),
        Argument("injured", Kind.NAMES, "NAME", "leave a player out"),
        Argument("add", Kind.NAMES, "NAME", "let a player who is back, or one of another team, be chosen"),
        Argument("forward_shares", Kind.NUMBERS, "SHARES", _SHARES.format("31,27,23,19")),
        Argument("defence_shares", Kind.NUMBERS, "SHARES", _SHARES.format("38,34,28")),
        Argument("sides", Kind.SWITCH, "", _SIDES),
    )
    FILTERS = ("season",)

    @classmethod
    def asked(
        cls, asking: Asking, team: str, pin: list[str], injured: list[str], add: list[str], **choices: Any
    ) -> Self:
        asking.in_a_season_of(team)
        library, filters = asking.fitted(["ratings"])
        request = named_request(library.view(filters), team, pin, injured, add)
        return cls(library, filters, replace(request, **choices))

    @property
    def team(self) -> str:
        return self.about.team or chosen_team(self.library, self.filters)

    @property
    def advice(self) -> LineupAdvice:
        request = replace(self.about, team=self.team)
        return self.library.cached(
            self.filters, ("lineup", request), lambda: build_lineup(self.view, request)
        )

    def in_words(self) -> dict[str, str]:
        """The request's players, as they are typed."""
        labels = self.view.players.set_index("player_id")["label"]

        def names(ids: tuple[str, ...], between: str = ", ") -> str:
            return between.join(labels.get(player, player) for player in ids)

        pins = ", ".join(names(pin, " + ") for pin in self.about.pins)
        return {"pins": pins, "injured": names(self.about.injured), "targets": names(self.about.targets)}

    @_part(
        "Line-up",
        _LINES,
        hint="On a name: i injures, P pins. o adds returns, trade targets, shares and sides.",
        exported=lambda asked: asked.advice.table.assign(strength="5v5", **asked.in_words()),
        file="lineup",
    )
    def lineup(self) -> pd.DataFrame:
        return by_position(self.view, self.advice.table)

    @_part(
        "Roster",
        ("label", *ROSTER),
        headings={"games": "Of last 10"},
        hint="The season's skaters. i injures one, or brings an absent one back; P pins.",
        card=lambda asked: heading(asked.team),
    )
    def roster(self) -> pd.DataFrame:
        states = dict.fromkeys(self.about.targets, ADDED)
        for number, pin in enumerate(self.about.pins, 1):
            states |= dict.fromkeys(pin, f"pin {number}")
        states |= dict.fromkeys(self.about.injured, INJURED)
        return with_states(team_roster(self.view, self.team), states)

    whole_page = _part(
        "Advice",
        name="changes",
        query=lineup.query,
        hint="The few changes to the lines that would help most. o sets injuries and returns.",
        card=lambda _: None,
        figure=Question.brief,
        exported=lambda asked: asked.advice.changes,
        actions=("options", "write_page"),
    )
    TABS = (whole_page, lineup, roster)

    def page(self) -> Page:
        advice = self.advice
        note = "each row starts from the lines as they stand"
        yield _part("The best few changes", list(advice.changes.columns), name="changes", note=note).of(
            advice.changes
        )
        yield _part(
            "Lines as they stand",
            ("slot", "line_name", "in_use", "ice_share_pct", "recent_seconds", "neutral_net_per60"),
            name="standing",
            note=f"with their minutes together in the last {CURRENT_GAMES} games",
            half_width=True,
        ).of(advice.standing)
        yield _part(
            "Best line-up",
            ("slot", "line_name", "ice_share_pct", "together_seconds", "neutral_net_per60"),
            name="best",
            note="with their minutes together this season",
            half_width=True,
        ).of(advice.table[advice.table["lineup"] == "best"])
        gains = ("gain_source", "skaters_in", *GAIN_COLUMNS)
        yield _part("Where its gain comes from", gains, name="gains").of(advice.gains)
        absent = ("label", "position", "last_played", "games_missed", "rating_net", "return_gain")
        yield Part("Absent regulars", absent, name="absent", note="left out, unless you add them").of(
            advice.absent
        )

    def further_tables(self) -> dict[str, pd.DataFrame]:
        return {"lineup": self.advice.table}

    def title(self) -> str:
        return f"{self.advice.team}: line-up"

    def details(self) -> list[str]:
        return season_so_far(self.view, self.advice.team)

    def findings(self) -> Iterator[str]:
        advice = self.advice
        yield _first_change(advice)
        yield _verdict(advice)
        if advice.injury_cost:
            yield f"Apart from that, the injuries change the team by {-advice.injury_cost.mean:+z.2f}."
        if len(advice.absent):
            yield f"Absent, and left out: {absence_words(advice.absent)}."

    def caveats(self) -> Iterator[str]:
        advice = self.advice
        if advice.scratched:
            yield f"Not chosen: {', '.join(advice.scratched)}."
        yield from advice.notes
        if (advice.changes["lineup_gain"].round(2) > round(advice.gain.mean, 2)).any():
            yield "The best line-up gains less than a few changes do, as it keeps more lines or sides intact."
        yield from _CAVEATS

    def headline(self) -> RenderableType:
        asked = [f"{name} {names}" for name, names in self.in_words().items() if names]
        top = heading(f"{self.advice.team}: the best line-up, then the one in use", *asked)
        return Group(top, *paragraphs(self.findings()))


def season_so_far(view: SeasonView, *teams: str) -> list[str]:
    """The season, and the date of these teams' last game."""
    games = view.season.games
    theirs = games["home"].isin(teams) | games["away"].isin(teams)
    return [str(view.entry.key), f"after {games['date'][theirs].iloc[-1] or 'the last game'}"]


def _first_change(advice: LineupAdvice) -> str:
    worthwhile = advice.changes[advice.changes["worth_making"]]
    if len(worthwhile):
        first = worthwhile.iloc[0]
        lead = "Best single change" if first["changes"] == 1 else "Fewest changes worth making"
        return f"{lead}: {first['moves']}, for {first['lineup_gain']:+z.2f} goals per 60."
    if advice.is_worth_making:
        return "No three changes among the skaters on hand are enough."
    if advice.changes.empty:
        return "No change is worth making."
    return "No change is worth making: even the best few gain less than the doubt in the ratings."


def _verdict(advice: LineupAdvice) -> str:
    gain = advice.gain
    if gain.sd == 0:
        return "The best line-up is the one that stands."
    sentence = (
        f"The best line-up gains {gain.mean:+z.2f} (90% interval {gain.low:+z.2f} to {gain.high:+z.2f})"
    )
    if len(advice.gains) == 1:
        return f"{sentence}, all by rearranging the same skaters."
    shares = [
        f"{row.lineup_gain:+z.2f} from {str(row.gain_source).lower()}" for row in advice.gains.itertuples()
    ]
    return f"{sentence}: {', '.join(shares)}."


QUESTION = LineupQuestion
