"""The sheets of the match-up screen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.lineups import matchup_words as words
from hockeytui.analysis.lineups.line_matching import grid_headings, matching_grid
from hockeytui.analysis.lineups.line_tables import POSITION_HEADINGS, by_position
from hockeytui.analysis.lineups.matchup import Matchup, Side, special_teams_of
from hockeytui.analysis.lineups.matchup_brief import (
    GOALIE_HEADINGS,
    LINE_HEADINGS,
    UNIT_COLUMNS,
    matchup_brief,
)
from hockeytui.analysis.lineups.roster import ADDED, INJURED, with_states
from hockeytui.app.lineup_sheets import ROSTER_COLUMNS
from hockeytui.app.sheet import Sheet, renamed, signed_shades
from hockeytui.core.brief import Brief
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table
from hockeytui.core.text import printable

MatchupQuery = Callable[[Library, Filters], Matchup]
_LINE_COLUMNS = (
    "slot", "team", *POSITION_HEADINGS, "neutral_net_per60", "ice_share_pct", "recent_seconds",
    "line_offence", "line_defence",
)  # fmt: skip
_AGAINST = [f"against_f{number}" for number in range(1, 5)]
_MET = [f"met_f{number}" for number in range(1, 5)]


class MatchupSheets:
    def __init__(self, matchup: MatchupQuery) -> None:
        self._matchup = matchup

    def sheets(self) -> list[Sheet]:
        lines = Sheet(
            "Lines",
            "matchup-lines",
            partial(self._of_both, lambda side: side.sheet.lines),
            _LINE_COLUMNS,
            ("season",),
            card=self._card,
            side=self._summary,
            needs=("xg", "ratings"),
            needs_ice_time=True,
        )
        matching = replace(
            lines,
            title="Matching",
            name="matchup-forecasts",
            load=partial(self._of_both, lambda side: matching_grid(side.matching)),
            exported=partial(self._of_both, lambda side: side.matching),
            columns=("slot", "team", "line_name", *_AGAINST),
            card=self._centres,
            note="Forecast goals per 60, line against line. It cannot see a clash of styles.",
        )
        return [
            replace(
                lines,
                load=self._lines,
                exported=lines.load,
                terms=renamed(POSITION_HEADINGS | LINE_HEADINGS),
                guide="Goals/60, a line's forecast at 5v5 in average company.",
                note="Both teams' lines. On a name, i marks an injury; n changes that team's goalie.",
            ),
            replace(
                matching,
                shades=lambda frame: signed_shades(frame, [name for name in _AGAINST if name in frame]),
            ),
            replace(
                matching,
                title="Head to head",
                name="matchup-head-to-head",
                columns=("slot", "team", "line_label", *_MET),
                card=partial(self._centres, met=True),
                note="What really happened when these lines met this season. A few games are mostly luck.",
            ),
            replace(
                lines,
                title="Special",
                name="matchup-special-teams",
                load=self._special_teams,
                columns=("special_unit", "team", *UNIT_COLUMNS[1:], "xg_for", "xg_against"),
                empty="Neither team has had a power play or a penalty to kill lately.",
                note="Special teams: the units that played most in the last twenty games.",
            ),
            replace(
                lines,
                title="Goalies",
                name="matchup-goalies",
                load=partial(self._of_both, lambda side: side.goalies),
                columns=(
                    "label",
                    "team",
                    "in_net",
                    "chance_if_starting",
                    "rating_goalie",
                    "recent_starts",
                    "season_starts",
                    "availability",
                ),
                terms=renamed(GOALIE_HEADINGS),
                empty="No goalie of either team is known.",
                note="n puts this goalie in net; i marks an injury.",
            ),
            replace(
                lines,
                title="Rosters",
                name="matchup-rosters",
                load=partial(self._of_both, _roster),
                columns=("label", "team", *ROSTER_COLUMNS[1:]),
                terms=renamed({"games": "Last 10"}),
                note="i injures a skater, or brings an absent one back.",
            ),
            replace(
                lines,
                title="Brief",
                name="matchup-edges",
                load=lambda library, filters: self._matchup(library, filters).edges,
                columns=(),
                card=None,
                side=None,
                figure=lambda library, filters, _: self.brief(library, filters),
                note="The whole match-up in words and tables. E writes it as a page to print.",
            ),
        ]

    def brief(self, library: Library, filters: Filters) -> Brief:
        return matchup_brief(library, filters, self._matchup(library, filters))

    def _of_both(
        self, table: Callable[[Side], pd.DataFrame], library: Library, filters: Filters
    ) -> pd.DataFrame:
        return pd.concat(map(table, self._matchup(library, filters).sides), ignore_index=True)

    def _lines(self, library: Library, filters: Filters) -> pd.DataFrame:
        lines = self._of_both(lambda side: side.sheet.lines, library, filters)
        return by_position(library.view(filters), lines)

    def _special_teams(self, library: Library, filters: Filters) -> pd.DataFrame:
        return self._of_both(partial(special_teams_of, library, filters), library, filters)

    def _card(self, library: Library, filters: Filters) -> RenderableType:
        matchup = self._matchup(library, filters)
        changes = words.changes_in_words(library.view(filters), matchup)
        return Group(_title(matchup), *_texts([*changes, " ".join(words.absences_in_words(matchup))]))

    def _centres(self, library: Library, filters: Filters, met: bool = False) -> RenderableType:
        """Says whom the columns F1 to F4 stand for."""
        matchup = self._matchup(library, filters)
        lines = [words.met_in_words(matchup)] if met else []
        for side in matchup.sides:
            centres = grid_headings(matchup.facing(side).sheet, library.view(filters).players, "against")
            named = [f"F{number} {centre}" for number, centre in enumerate(centres.values(), 1)]
            lines.append(f"{side.sheet.team} faces {', '.join(named)}.")
        return Group(_title(matchup), *_texts(lines))

    def _summary(self, library: Library, filters: Filters, _: pd.Series) -> RenderableType:
        matchup = self._matchup(library, filters)
        teams = {f"{side.venue}_edge": side.sheet.team for side in matchup.sides}
        notes = [note for side in matchup.sides for note in side.sheet.notes]
        return Group(
            heading("Whom to match"),
            *_texts([words.matching_in_words(side) for side in matchup.sides]),
            Text(words.ADDITIVE, "dim"),
            "",
            heading("Where the chance comes from", "goals a game"),
            frame_table(matchup.edges, teams),
            "",
            *_texts(notes),
        )


def _title(matchup: Matchup) -> Text:
    return heading(f"{matchup.away.sheet.team} at {matchup.home.sheet.team}", words.chance_in_words(matchup))


def _texts(sentences: list[str]) -> list[Text]:
    return [Text(printable(sentence)) for sentence in sentences if sentence]


def _roster(side: Side) -> pd.DataFrame:
    request = side.sheet.request
    states = dict.fromkeys(request.added, ADDED) | dict.fromkeys(request.injured, INJURED)
    return with_states(side.sheet.roster, states)
