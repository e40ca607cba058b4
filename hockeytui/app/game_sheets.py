"""The tabs of a game's screen."""

import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.games import game_plays, game_totals, head_to_head
from hockeytui.analysis.games.game_charts import shift_chart, shift_list, shot_map
from hockeytui.analysis.games.game_formats import game_terms
from hockeytui.analysis.games.game_lines import line_meetings
from hockeytui.analysis.games.one_game import Game
from hockeytui.analysis.games.pictures.shifts import ShiftPicture
from hockeytui.analysis.games.pictures.shots import ShotPicture
from hockeytui.analysis.games.pictures.summary import SummaryPicture
from hockeytui.app.game_total_sheets import lines_sheet, total_sheets
from hockeytui.app.open_game import AT_A_STRENGTH, OpenGame
from hockeytui.app.sheet import SCOPE, Sheet, signed_shades
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library

_PLAY = ("clock", "period", "team", "play", "short")
_SUBJECT_PARTS = {"on ice": "On the ice", "own": "Own actions"}


def _play_terms(plays: pd.DataFrame) -> dict[str, Term]:
    team = plays["net_for"].iloc[0]
    meaning = f"The play's impact for {team}, whoever made it, in goals."
    net = term("net_impact")._replace(heading=f"{team} Net", meaning=meaning)
    return game_terms(plays) | {"net_impact": net}


def game_sheets(opened: OpenGame) -> list[Sheet]:
    """Opened from someone's games, it starts with their plays."""
    summary = opened.sheet(
        "Summary",
        lambda game, _: game_totals.team_totals(game),
        (),
        figure=lambda library, filters, _: SummaryPicture(opened.game(library, filters)),
        note="Read the expected goals first. ━ on a time line is a power play.",
    )
    views = [
        summary,
        lines_sheet(opened),
        _head_to_head(opened),
        _shifts(opened),
        _shots(opened),
        _plays(opened),
    ]
    parts = sorted(_SUBJECT_PARTS, key=lambda part: part != opened.link.part) if opened.link.subject else []
    return [*(_subject_plays(opened, part) for part in parts), *views, *total_sheets(opened)]


def _head_to_head(opened: OpenGame) -> Sheet:
    def meetings(library: Library, filters: Filters) -> pd.DataFrame:
        return line_meetings(opened.game(library, filters), opened.side)

    def terms(grid: pd.DataFrame) -> dict[str, Term]:
        opposing = head_to_head.columns_of(grid)
        title = f"{grid['team'].iloc[0]} against {grid['opponent'].iloc[0]}"
        return {"surnames": term("surnames")._replace(heading=title)} | {
            slot: Term(
                head_to_head.line_label(slot, names), "text", f"Against {names}: 5v5 minutes, and attempts."
            )
            for slot, names in opposing.items()
        }

    def card(library: Library, filters: Filters) -> RenderableType:
        game = opened.game(library, filters)
        return Group(opened.title(library, filters), head_to_head.legend(game, 1 - opened.side))

    return opened.sheet(
        "Head to head",
        lambda game, _: head_to_head.as_grid(line_meetings(game, opened.side)),
        lambda grid: ["surnames", *head_to_head.columns_of(grid)],
        terms=terms,
        shades=lambda grid: {
            slot: grid[f"{slot} shade"].to_numpy() for slot in head_to_head.columns_of(grid)
        },
        card=card,
        exported=meetings,
        note="5v5 minutes, then attempts for and against the row's line.",
    )


def _shifts(opened: OpenGame) -> Sheet:
    def figure(library: Library, filters: Filters, _: pd.DataFrame) -> RenderableType:
        game = opened.game(library, filters)
        period = opened.period(game)
        return ShiftPicture(shift_chart(game), game.periods[period - 1] if period else None, opened.side)

    return opened.sheet(
        "Shifts",
        lambda game, _: shift_list(game),
        (),
        figure=figure,
        card=opened.zoomed_title,
        note="◆ visitor's goal, ● home goal, + power play, = short-handed.",
    )


def _shots(opened: OpenGame) -> Sheet:
    def shots(game: Game, filters: Filters) -> pd.DataFrame:
        attempts = game_plays.attempts(game, filters)
        period = opened.period(game)
        return attempts[attempts["period"] == period] if period else attempts

    return opened.sheet(
        "Shots",
        shots,
        (),
        filters=AT_A_STRENGTH,
        figure=lambda library, filters, rows: ShotPicture(shot_map(opened.game(library, filters), rows)),
        card=opened.zoomed_title,
        empty="No attempt was recorded here. s changes the strength, and z the period.",
        note="Each team's shots are under its name. s changes the strength.",
    )


def _plays(opened: OpenGame) -> Sheet:
    return opened.sheet(
        "Plays",
        lambda game, _: game_plays.game_plays(game).reset_index(drop=True),
        (
            *_PLAY, "game_score", "swing_pct", "xg", "impact", "home_win_pct", "manpower", "zone",
            "distance", "play_note",
        ),
        shades=lambda plays: signed_shades(plays, ["impact"]) | signed_shades(plays, ["swing_pct"]),
        note="Swing and Impact are for the team that made the play. Try /goal.",
    )  # fmt: skip


def _subject_plays(opened: OpenGame, part: str) -> Sheet:
    subject = opened.link.subject
    assert subject is not None

    def plays(library: Library, filters: Filters) -> pd.DataFrame:
        return game_plays.events_table(library, filters, opened.link.game_id, subject, part)

    def card(library: Library, filters: Filters) -> Text:
        view = library.view(filters)
        names = " + ".join(view.players["short"].iloc[subject.rows(view)])
        net = plays(library, filters)["net_impact"]
        return opened.title(library, filters, names, f"net {net.sum():+z.2f}" if net.notna().any() else "")

    return Sheet(
        _SUBJECT_PARTS[part],
        f"plays-{opened.link.game_id}",
        plays,
        (*_PLAY, "net_impact", "zone", "manpower", "game_score", "xg", "swing_pct", "play_note"),
        SCOPE,
        card=card,
        terms=_play_terms,
        shades=lambda frame: signed_shades(frame, ["net_impact"]),
        empty="No such play under these filters. Tab shows the rest of the game.",
        note="Net is each play's impact for their team; it adds up to the game's figure.",
    )
