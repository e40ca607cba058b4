"""One game: its flow, lines, match-ups, shifts, shots and plays."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.games import game_charts, game_findings, game_plays, game_totals, head_to_head
from hockeytui.analysis.games.game_formats import game_terms
from hockeytui.analysis.games.game_lines import NO_LINES, game_lines, line_meetings
from hockeytui.analysis.games.game_lookup import find_game
from hockeytui.analysis.games.game_plays import biggest_swings
from hockeytui.analysis.games.games_table import results
from hockeytui.analysis.games.one_game import PlayedGame, game_of
from hockeytui.analysis.games.pictures.flow import RunningTotalsPicture, WinChancePicture
from hockeytui.analysis.games.pictures.shifts import ShiftPicture
from hockeytui.analysis.games.pictures.shots import ShotPicture
from hockeytui.analysis.games.pictures.summary import SummaryPicture
from hockeytui.analysis.games.playoff_series import place_in_series, with_series
from hockeytui.core.brief import Figure
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import SCOPE_FILTERS
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import heading
from hockeytui.core.seasons import describe_seasons
from hockeytui.core.shading import signed_shades
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.links import GameSight, Link, link_of
from hockeytui.questions.part import SEASON, Part
from hockeytui.questions.question import Page, Question

_ON_ICE = ("attempts_for", "attempts_against", "xg_for", "xg_against", "goals_for", "goals_against")
_SHARES = ("cf_pct", "xgf_pct", "impact_net")
_STARTS = ("offensive_starts", "defensive_starts")
_LINES = ("surnames", "team", "slot", "toi_seconds", *_ON_ICE, *_SHARES, *_STARTS)
_PLAY = ("clock", "period", "team", "play", "short")
_PLAYS = (
    *_PLAY,
    "game_score",
    "swing_pct",
    "xg",
    "impact",
    "home_win_pct",
    "manpower",
    "zone",
    "distance",
    "play_note",
)
_SKATERS = (
    "label", "team", "position", "toi_seconds", "goals", "assists", "shots", "ixg", *_ON_ICE, *_SHARES,
    "attempts", "pim", "faceoffs_won", "faceoffs_lost", *_STARTS,
)  # fmt: skip
_TEAMS = (
    "game_part", "team", "toi_seconds", "goals_for", "xg_at_goalie", "xg_empty_net", "shots_for",
    "attempts_for",
)  # fmt: skip
_at_a_strength = partial(
    Part, filters=("strength",), empty="There is nothing at this strength. Press s for the next."
)


def _net_for_their_team(plays: pd.DataFrame) -> dict[str, Term]:
    team = plays["net_for"].iloc[0]
    meaning = f"The play's impact for {team}, whoever made it, in goals."
    return {"net_impact": term("net_impact")._replace(heading=f"{team} Net", meaning=meaning)}


def _their_plays(name: str, title: str, which: str) -> Part:
    """Of the subject from whose games this one was opened."""

    def plays(asked: "GameQuestion") -> pd.DataFrame:
        return game_plays.events_table(
            asked.library, asked.filters, asked.about.game_id, asked.about.subject, which
        )

    def card(asked: "GameQuestion") -> RenderableType:
        rows = asked.about.subject.rows(asked.view) if asked.about.subject else []
        net = asked.rows_of(plays)["net_impact"]
        names = " + ".join(asked.view.players["short"].iloc[rows])
        return asked.headline(names, f"net {net.sum():+z.2f}" if net.notna().any() else "")

    return Part(
        title,
        (*_PLAY, "net_impact", "zone", "manpower", "game_score", "xg", "swing_pct", "play_note"),
        name=name,
        query=plays,
        terms=_net_for_their_team,
        hint="Net is each play's impact for their team; it adds up to the game's figure.",
        card=card,
        shades=lambda rows: signed_shades(rows, ["net_impact"]),
        link=lambda _, row, __: link_of(row),
        filters=SCOPE_FILTERS,
        empty="No such play under these filters. Tab shows the rest of the game.",
    )


class GameQuestion(Question[GameSight]):
    NAME = "game"
    TITLE = "Game"
    ARGUMENTS = (
        Argument("game", Kind.OPTIONAL_NAME, "GAME", "a game's id, or a team (default: the latest game)"),
        Argument(
            "date", Kind.OPTIONAL_NAME, "DATE", "a day such as 2014-01-14 (default: the team's latest game)"
        ),
    )
    FILTERS = SEASON
    NEEDS = ("xg",)

    @classmethod
    def asked(cls, asking: Asking, game: str | None, date: str | None) -> Self:
        found = find_game(asking.library, asking.filters, game and game.strip(), date)
        asking.filters = replace(asking.filters, **found.entry.key._asdict())
        asking.notes = found.notes
        # The chance of winning opens at the forecast, as among the plays, wherever line-ups allow one.
        library, filters = asking.fitted([*cls.NEEDS, "predictions"])
        side = game_of(library, filters, found.game_id).side_of(found.team)
        return cls(library, filters, GameSight(found.game_id, side=side))

    @cached_property
    def game(self) -> PlayedGame:
        return game_of(self.library, self.filters, self.about.game_id)

    @property
    def period(self) -> int:
        """The one zoomed to, or 0 for the whole game."""
        return self.about.zooms % (len(self.game.periods) + 1)

    def _zoomed_headline(self) -> RenderableType:
        return self.headline(self.game.periods[self.period - 1].title if self.period else "")

    @cached_property
    def all_lines(self) -> pd.DataFrame:
        return game_lines(self.game)

    @Part(
        "Lines",
        _LINES,
        hint="Each team's lines and pairs at 5v5, and then other combinations.",
        empty=NO_LINES,
    )
    def lines(self) -> pd.DataFrame:
        return self.all_lines.query("strength == '5v5'")

    @Part(
        "Special teams",
        _LINES,
        hint="Each team's most used units on the power play and the penalty kill.",
        empty="No unit had more than a few seconds on a power play in this game.",
    )
    def special_teams(self) -> pd.DataFrame:
        return self.all_lines.query("strength != '5v5'")

    @cached_property
    def meetings(self) -> pd.DataFrame:
        return line_meetings(self.game, self.about.side)

    @Part(
        "Head to head",
        lambda grid: ["surnames", *head_to_head.opposing_slots(grid)],
        terms=head_to_head.grid_terms,
        hint="5v5 minutes, then attempts for and against the row's line.",
        card=lambda asked: Group(asked.headline(), head_to_head.legend(asked.game, 1 - asked.about.side)),
        shades=lambda grid: {
            slot: grid[f"{slot} shade"].to_numpy() for slot in head_to_head.opposing_slots(grid)
        },
        exported=lambda asked: asked.meetings,
        actions=("swap_teams",),
    )
    def head_to_head(self) -> pd.DataFrame:
        return head_to_head.as_grid(self.meetings)

    def _shift_picture(self) -> RenderableType:
        period = self.game.periods[self.period - 1] if self.period else None
        return ShiftPicture(game_charts.shift_chart(self.game), period, self.about.side)

    @Part(
        "Shifts",
        hint="◆ visitor's goal, ● home goal, + power play, = short-handed.",
        card=_zoomed_headline,
        figure=_shift_picture,
        actions=("swap_teams", "next_period"),
    )
    def shifts(self) -> pd.DataFrame:
        return game_charts.shift_list(self.game)

    @_at_a_strength(
        "Shots",
        hint="Each team's shots are under its name. s changes the strength.",
        card=_zoomed_headline,
        figure=lambda asked: ShotPicture(game_charts.shot_map(asked.game, asked.shots)),
        actions=("next_period",),
        empty="No attempt was recorded here. s changes the strength, and z the period.",
    )
    def shots(self) -> pd.DataFrame:
        attempts = game_plays.attempts(self.game, self.filters)
        return attempts[attempts["period"] == self.period] if self.period else attempts

    @Part(
        "Plays",
        _PLAYS,
        hint="Swing and Impact are for the team that made the play. Try /goal.",
        shades=lambda plays: signed_shades(plays, ["impact"]) | signed_shades(plays, ["swing_pct"]),
    )
    def plays(self) -> pd.DataFrame:
        return game_plays.game_plays(self.game).reset_index(drop=True)

    @_at_a_strength(
        "Skaters",
        _SKATERS,
        hint="Each skater's own plays, then the team's while on the ice. s changes the strength.",
    )
    def skaters(self) -> pd.DataFrame:
        return game_totals.skater_totals(self.game, self.filters.strength)

    @_at_a_strength(
        "Goalies",
        ("label", "team", "shots_against", "goals_against", "save_pct", "xg_against", "gsax"),
        note="GSAx is goals saved above expected.",
        half_width=True,
        empty="No goalie is recorded as facing a shot at this strength. Press s for the next.",
    )
    def goalies(self) -> pd.DataFrame:
        return game_totals.goalie_totals(self.game, self.filters.strength)

    @Part(
        "Teams",
        _TEAMS,
        more=("unblocked_for", "faceoffs_won", "pim", "passes_tried", "passes_arrived"),
        note="SF is shots on goal. Other is 4v4, 3v3 or an empty net (EN).",
        half_width=True,
    )
    def teams(self) -> pd.DataFrame:
        return game_totals.team_totals(self.game)

    @_at_a_strength(
        "Opponents",
        ("label", "opponent", "toi_seconds", *_ON_ICE, *_SHARES),
        hint="Skater against skater. / finds a name, and s changes the strength.",
        actions=("swap_teams",),
    )
    def opponents(self) -> pd.DataFrame:
        return game_totals.skater_meetings(self.game, self.about.side, self.filters.strength)

    @Part(
        "Biggest swings",
        ("period", "clock", "team", "play", "short", "game_score", "swing_pct"),
        note="In that team's chance of winning, in percentage points.",
        most_rows=8,
        half_width=True,
    )
    def swings(self) -> pd.DataFrame:
        return biggest_swings(self.game)

    summary = Part(
        "Summary",
        name="summary",
        query=teams.query,
        hint="Read the expected goals first. ━ on a time line is a power play.",
        figure=lambda asked: SummaryPicture(asked.game),
    )
    TABS = (
        summary,
        lines,
        head_to_head,
        shifts,
        shots,
        plays,
        skaters,
        special_teams,
        goalies,
        teams,
        opponents,
    )

    @classmethod
    def tabs(cls, about: GameSight) -> Sequence[Part]:
        if about.subject is None:
            return cls.TABS
        return (
            _their_plays("on_ice", "On the ice", "on ice"),
            _their_plays("own", "Own actions", "own"),
            *cls.TABS,
        )

    def page(self) -> Page:
        """The caveats say why a part is missing."""
        chance = game_charts.win_chance(self.game)
        totals = game_charts.running_totals(self.game)
        yield Figure(chance, WinChancePicture(chance))
        yield Figure(totals, RunningTotalsPicture(totals))
        if self.game.has_ice_time:
            yield from map(self._lines_of, (self.about.side, 1 - self.about.side))
            with suppress(QueryError):
                chart = head_to_head.grid_chart(self.meetings, self.about.side)
                yield Figure(chart, head_to_head.grid_text(self.meetings), half_width=False)
        yield GameQuestion.swings
        by_strength = ~self.teams["game_part"].str.contains("Period|OT")
        yield replace(GameQuestion.teams, most_rows=int(by_strength.sum()))
        yield GameQuestion.goalies
        with suppress(QueryError):
            shots = game_charts.shot_map(self.game, self.shots)
            yield Figure(shots, ShotPicture(shots))
        with suppress(QueryError):
            yield Figure(game_charts.shift_chart(self.game), half_width=False)

    def _lines_of(self, side: int) -> Part:
        team = self.game.teams[side]
        shown = self.all_lines[self.all_lines["team"] == team]
        if shown["slot"].str.startswith("F").any():  # otherwise the units without a slot are all there is
            shown = shown[shown["slot"] != ""]
        return Part(
            f"{team} lines",
            ("slot", "surnames", "toi_seconds", *_ON_ICE),
            name=f"{('away', 'home')[side]}_lines",
            note="At 5v5, then special teams. CF and CA are attempts for and against.",
            half_width=True,
        ).of(shown)

    def further_tables(self) -> dict[str, pd.DataFrame]:
        """What the page draws or has no room for. A table that the game cannot support is left out."""
        queries: dict[str, Callable[[], pd.DataFrame]] = {
            "plays": lambda: self.plays,
            "shots": lambda: self.shots,
            "skaters": lambda: self.skaters,
            "lines": lambda: self.all_lines,
            "head_to_head": lambda: self.meetings,
            "opponents": lambda: game_totals.skater_meetings(self.game, self.about.side, "5v5"),
            "shifts": lambda: self.shifts,
        }
        tables = {}
        for name, query in queries.items():
            with suppress(QueryError):
                tables[name] = query()
        return tables

    def depends_on_model(self, part: Part, rows: pd.DataFrame) -> bool:
        return any("impact" in name for name in (*part.columns(rows), *part.more))

    def title(self) -> str:
        return self.game.title

    def details(self) -> list[str]:
        return [
            self.game.result["date"],
            describe_seasons([self.game.view.entry]),
            f"game {self.about.game_id}",
            *self._in_its_series(),
        ]

    def _in_its_series(self) -> list[str]:
        entry = self.game.view.entry
        if not entry.key.playoffs:
            return []
        games = with_series(results(self.library, entry), entry.key).set_index("game_id")
        return list(filter(None, [place_in_series(games.loc[[self.about.game_id]].iloc[0], entry.rules)]))

    def findings(self) -> list[str]:
        return game_findings.findings(self.game)

    def caveats(self) -> Iterable[str]:
        return game_findings.caveats(self.game)

    def headline(self, *details: str) -> RenderableType:
        estimated = "ice time estimated" if self.game.result["toi_source"] == "estimated" else ""
        return heading(self.title(), self.game.result["date"], *self._in_its_series(), *details, estimated)

    def terms(self, rows: pd.DataFrame) -> dict[str, Term]:
        return game_terms(rows)

    def link_of(self, row: pd.Series) -> Link | None:
        return link_of(row.drop("game_id"))  # this game is open already

    def file_of(self, part: Part) -> str:
        return f"{part.name.replace('_', '-')}-{self.about.game_id}"


QUESTION = GameQuestion
