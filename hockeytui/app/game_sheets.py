"""The tabs of a game's screen."""

from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.games import game_plays, game_totals, head_to_head
from hockeytui.analysis.games.game_charts import shift_chart, shift_list, shot_map
from hockeytui.analysis.games.game_formats import game_terms
from hockeytui.analysis.games.game_lines import NO_LINES, game_lines, line_meetings
from hockeytui.analysis.games.one_game import AWAY, Game, game_of
from hockeytui.analysis.games.pictures.shifts import ShiftPicture
from hockeytui.analysis.games.pictures.shots import ShotPicture
from hockeytui.analysis.games.pictures.summary import SummaryPicture
from hockeytui.app.links import GameLink, Link, link_of
from hockeytui.app.sheet import SCOPE, SEASON, Sheet, signed_shades
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.marks import heading

_AT_A_STRENGTH = (*SEASON, "strength")
_NONE_AT_THIS_STRENGTH = "There is nothing at this strength. Press s for the next."
_ON_ICE = ("attempts_for", "attempts_against", "xg_for", "xg_against", "goals_for", "goals_against")
_SHARES = ("cf_pct", "xgf_pct", "impact_net")
_STARTS = ("offensive_starts", "defensive_starts")
_LINE = ("surnames", "team", "slot", "toi_seconds", *_ON_ICE, *_SHARES, *_STARTS)
_PLAY = ("clock", "period", "team", "play", "short")
_SUBJECT_PARTS = {"on ice": "On the ice", "own": "Own actions"}


def _play_terms(plays: pd.DataFrame) -> dict[str, Term]:
    team = plays["net_for"].iloc[0]
    meaning = f"The play's impact for {team}, whoever made it, in goals."
    net = term("net_impact")._replace(heading=f"{team} Net", meaning=meaning)
    return game_terms(plays) | {"net_impact": net}


class GameSheets:
    """The screen's keys change `side` and `zooms`."""

    def __init__(self, link: GameLink) -> None:
        self.link = link
        self.side = AWAY
        self.zooms = 0

    def game(self, library: Library, filters: Filters) -> Game:
        return game_of(library, filters, self.link.game_id)

    def period(self, game: Game) -> int:
        """The one zoomed to, or 0 for the whole game."""
        return self.zooms % (len(game.periods) + 1)

    def sheets(self) -> list[Sheet]:
        """Opened from someone's games, it starts with their plays."""
        summary = self._sheet(
            "Summary",
            lambda game, _: game_totals.team_totals(game),
            (),
            figure=lambda library, filters, _: SummaryPicture(self.game(library, filters)),
            note="Read the expected goals first. ━ on a time line is a power play.",
        )
        views = [summary, self._lines(), self._head_to_head(), self._shifts(), self._shots(), self._plays()]
        parts = sorted(_SUBJECT_PARTS, key=lambda part: part != self.link.part) if self.link.subject else []
        return [*map(self._subject_plays, parts), *views, *self._totals()]

    def _sheet(
        self,
        title: str,
        query: Callable[[Game, Filters], pd.DataFrame],
        columns: Sequence[str] | Callable[[pd.DataFrame], Sequence[str]],
        **changes: Any,
    ) -> Sheet:
        def link(row: pd.Series, _: str) -> Link | None:
            return link_of(row.drop("game_id"))  # this game is open already

        usual: dict[str, Any] = {"filters": SEASON, "card": self._title, "terms": game_terms, "link": link}
        return Sheet(
            title,
            f"{title.lower().replace(' ', '-')}-{self.link.game_id}",
            lambda library, filters: query(self.game(library, filters), filters),
            columns,
            needs=("xg",),
            **usual | changes,
        )

    def _title(self, library: Library, filters: Filters, *details: str) -> Text:
        game = self.game(library, filters)
        estimated = "ice time estimated" if game.result["toi_source"] == "estimated" else ""
        return heading(game.title, game.result["date"], *details, estimated)

    def _zoomed_title(self, library: Library, filters: Filters) -> Text:
        game = self.game(library, filters)
        period = self.period(game)
        return self._title(library, filters, game.periods[period - 1].title if period else "")

    def _lines(self) -> Sheet:
        return self._sheet(
            "Lines",
            lambda game, _: game_lines(game).query("strength == '5v5'"),
            _LINE,
            empty=NO_LINES,
            note="Each team's lines and pairs at 5v5, and then other combinations.",
        )

    def _special_teams(self) -> Sheet:
        return self._sheet(
            "Special teams",
            lambda game, _: game_lines(game).query("strength != '5v5'"),
            _LINE,
            empty="No unit had more than a few seconds on a power play in this game.",
            note="Each team's most used units on the power play and the penalty kill.",
        )

    def _head_to_head(self) -> Sheet:
        def meetings(library: Library, filters: Filters) -> pd.DataFrame:
            return line_meetings(self.game(library, filters), self.side)

        def terms(grid: pd.DataFrame) -> dict[str, Term]:
            opposing = head_to_head.columns_of(grid)
            title = f"{grid['team'].iloc[0]} against {grid['opponent'].iloc[0]}"
            return {"surnames": term("surnames")._replace(heading=title)} | {
                slot: Term(
                    head_to_head.line_label(slot, names),
                    "text",
                    f"Against {names}: 5v5 minutes, and attempts.",
                )
                for slot, names in opposing.items()
            }

        def card(library: Library, filters: Filters) -> RenderableType:
            game = self.game(library, filters)
            return Group(self._title(library, filters), head_to_head.legend(game, 1 - self.side))

        return self._sheet(
            "Head to head",
            lambda game, _: head_to_head.as_grid(line_meetings(game, self.side)),
            lambda grid: ["surnames", *head_to_head.columns_of(grid)],
            terms=terms,
            shades=lambda grid: {
                slot: grid[f"{slot} shade"].to_numpy() for slot in head_to_head.columns_of(grid)
            },
            card=card,
            exported=meetings,
            note="5v5 minutes, then attempts for and against the row's line.",
        )

    def _shifts(self) -> Sheet:
        def figure(library: Library, filters: Filters, _: pd.DataFrame) -> RenderableType:
            game = self.game(library, filters)
            period = self.period(game)
            return ShiftPicture(shift_chart(game), game.periods[period - 1] if period else None, self.side)

        return self._sheet(
            "Shifts",
            lambda game, _: shift_list(game),
            (),
            figure=figure,
            card=self._zoomed_title,
            note="◆ visitor's goal, ● home goal, + power play, = short-handed.",
        )

    def _shots(self) -> Sheet:
        def shots(game: Game, filters: Filters) -> pd.DataFrame:
            attempts = game_plays.attempts(game, filters)
            period = self.period(game)
            return attempts[attempts["period"] == period] if period else attempts

        return self._sheet(
            "Shots",
            shots,
            (),
            filters=_AT_A_STRENGTH,
            figure=lambda library, filters, rows: ShotPicture(shot_map(self.game(library, filters), rows)),
            card=self._zoomed_title,
            empty="No attempt was recorded here. s changes the strength, and z the period.",
            note="Each team's shots are under its name. s changes the strength.",
        )

    def _plays(self) -> Sheet:
        return self._sheet(
            "Plays",
            lambda game, _: game_plays.game_plays(game).reset_index(drop=True),
            (
                *_PLAY, "game_score", "swing_pct", "xg", "impact", "home_win_pct", "manpower", "zone",
                "distance", "play_note",
            ),
            shades=lambda plays: signed_shades(plays, ["impact"]) | signed_shades(plays, ["swing_pct"]),
            note="Swing and Impact are for the team that made the play. Try /goal.",
        )  # fmt: skip

    def _subject_plays(self, part: str) -> Sheet:
        subject = self.link.subject
        assert subject is not None

        def plays(library: Library, filters: Filters) -> pd.DataFrame:
            return game_plays.events_table(library, filters, self.link.game_id, subject, part)

        def card(library: Library, filters: Filters) -> Text:
            view = library.view(filters)
            names = " + ".join(view.players["short"].iloc[subject.rows(view)])
            net = plays(library, filters)["net_impact"]
            return self._title(library, filters, names, f"net {net.sum():+z.2f}" if net.notna().any() else "")

        return Sheet(
            _SUBJECT_PARTS[part],
            f"plays-{self.link.game_id}",
            plays,
            (*_PLAY, "net_impact", "zone", "manpower", "game_score", "xg", "swing_pct", "play_note"),
            SCOPE,
            card=card,
            terms=_play_terms,
            shades=lambda frame: signed_shades(frame, ["net_impact"]),
            empty="No such play under these filters. Tab shows the rest of the game.",
            note="Net is each play's impact for their team; it adds up to the game's figure.",
        )

    def _totals(self) -> list[Sheet]:
        at_a_strength: dict[str, Any] = {"filters": _AT_A_STRENGTH, "empty": _NONE_AT_THIS_STRENGTH}
        skaters = self._sheet(
            "Skaters",
            lambda game, filters: game_totals.skater_totals(game, filters.strength),
            (
                "label", "team", "position", "toi_seconds", "goals", "assists", "shots", "ixg", *_ON_ICE,
                *_SHARES, "attempts", "pim", "faceoffs_won", "faceoffs_lost", *_STARTS,
            ),
            note="His own plays, then those with him on the ice. s changes the strength.",
            **at_a_strength,
        )  # fmt: skip
        goalies = self._sheet(
            "Goalies",
            lambda game, filters: game_totals.goalie_totals(game, filters.strength),
            ("label", "team", "shots_against", "goals_against", "save_pct", "xg_against", "gsax"),
            filters=_AT_A_STRENGTH,
            empty="No goalie is recorded as facing a shot at this strength. Press s for the next.",
            note="GSAx is goals saved above expected. s changes the strength.",
        )
        teams = self._sheet(
            "Teams",
            lambda game, _: game_totals.team_totals(game),
            (
                "game_part", "team", "toi_seconds", "goals_for", "xg_for", "shots_for", "unblocked_for",
                "attempts_for", "faceoffs_won", "pim", "passes_tried", "passes_arrived",
            ),
            note="Each team's totals by strength and by period.",
        )  # fmt: skip
        opponents = self._sheet(
            "Opponents",
            lambda game, filters: game_totals.skater_meetings(game, self.side, filters.strength),
            ("label", "opponent", "toi_seconds", *_ON_ICE, *_SHARES),
            note="Skater against skater. / finds a name, and s changes the strength.",
            **at_a_strength,
        )
        return [skaters, self._special_teams(), goalies, teams, opponents]
