"""The meetings of two teams' lines, laid out as a grid."""

import numpy as np
import pandas as pd
from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.games.game_lines import game_lines
from hockeytui.analysis.games.one_game import HOME, PlayedGame
from hockeytui.core.charts import HeatMap
from hockeytui.core.glossary import Term, term
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table, headed
from hockeytui.core.text import printable

_FULL_SHADE = 8  # attempts more than the opponent
_LEAST_SECONDS = 3  # less would be shown as no time at all


def cell_texts(meetings: pd.DataFrame) -> list[str]:
    """`7.9 14-3`: minutes, and attempts for and against."""
    figures = zip(
        meetings["toi_seconds"], meetings["attempts_for"], meetings["attempts_against"], strict=True
    )
    return [
        f"{seconds / 60:.1f} {won}-{lost}" if seconds >= _LEAST_SECONDS or won or lost else ""
        for seconds, won, lost in figures
    ]


def cell_shades(meetings: pd.DataFrame) -> np.ndarray:
    return (meetings["attempts_for"] - meetings["attempts_against"]).to_numpy(float) / _FULL_SHADE


def opposing_lines(meetings: pd.DataFrame) -> dict[str, str]:
    """Their names by their slots."""
    return dict(zip(meetings["opponent_slot"], meetings["opponent_line"], strict=True))


def line_label(slot: str, surnames: str) -> str:
    """`F1 Bergeron`: a line goes by its centre, and a pair by its left defenceman."""
    names = surnames.split("–")
    return f"{slot} {names[(len(names) - 1) // 2]}"


def as_grid(meetings: pd.DataFrame) -> pd.DataFrame:
    """A row for each line. An opposing slot has the columns `SLOT`, `SLOT shade` and `SLOT line`."""
    opposing = opposing_lines(meetings)
    slots = list(opposing)
    grid = meetings.iloc[:: len(slots)].reset_index(drop=True)
    grid[slots] = np.reshape(cell_texts(meetings), (-1, len(slots)))
    grid[[f"{slot} shade" for slot in slots]] = cell_shades(meetings).reshape(-1, len(slots))
    names = {f"{slot} line": line for slot, line in opposing.items()}
    return grid.assign(surnames=grid["slot"] + " " + grid["surnames"], **names)


def opposing_slots(grid: pd.DataFrame) -> dict[str, str]:
    """The opposing lines' names by their slots."""
    return {slot: grid[f"{slot} line"].iloc[0] for slot in grid.columns if f"{slot} line" in grid}


def legend(game: PlayedGame, side: int) -> Text:
    """Who is on the lines that the grid's columns name."""
    lines = game_lines(game)
    own = lines[(lines["team"] == game.teams[side]) & (lines["strength"] == "5v5") & (lines["slot"] != "")]
    # A space that does not break keeps each line in one piece.
    names = (own["slot"] + " " + own["surnames"]).str.replace(" ", "\N{NO-BREAK SPACE}")
    kinds = names.groupby(own["slot"].str[0], sort=False)
    return Text("\n".join(printable(f"{game.teams[side]}: {'  '.join(of_kind)}") for _, of_kind in kinds))


def grid_title(meetings: pd.DataFrame) -> str:
    return f"{meetings['team'].iloc[0]} against {meetings['opponent'].iloc[0]}"


def grid_caption(meetings: pd.DataFrame) -> str:
    return f"5v5 minutes, and attempts for and against {meetings['team'].iloc[0]}"


def grid_chart(meetings: pd.DataFrame, side: int) -> HeatMap:
    """`side` is the rows' team. A cell has the colour, on the rest of the page, of the team that led it."""
    opposing = opposing_lines(meetings)
    row, column = np.divmod(np.arange(len(meetings)), len(opposing))
    xg = [meetings[name].map(term("xg").show) for name in ("xg_for", "xg_against")]
    cells = pd.DataFrame(
        {
            "row": row,
            "column": column,
            "shade": cell_shades(meetings) * (1 if side == HOME else -1),
            "text": [text.replace(" ", " · ") for text in cell_texts(meetings)],
            "tip": meetings["surnames"]
            + " against "
            + meetings["opponent_line"]
            + ": xG "
            + xg[0]
            + " to "
            + xg[1],
            "plain": meetings["attempts_for"] == meetings["attempts_against"],
        }
    )
    columns = [line_label(slot, names) for slot, names in opposing.items()]
    return HeatMap(
        grid_title(meetings), grid_caption(meetings), list(as_grid(meetings)["surnames"]), columns, cells
    )


def grid_terms(grid: pd.DataFrame) -> dict[str, Term]:
    title = f"{grid['team'].iloc[0]} against {grid['opponent'].iloc[0]}"
    return headed({"surnames": title}) | {
        slot: Term(line_label(slot, names), "text", f"Against {names}: 5v5 minutes, and attempts.")
        for slot, names in opposing_slots(grid).items()
    }


def grid_text(meetings: pd.DataFrame) -> RenderableType:
    """The opponent's forward lines and its pairs come apart, so that each fits a narrow terminal."""
    grid = as_grid(meetings)
    terms = grid_terms(grid) | headed({"surnames": ""})
    parts: list[RenderableType] = [heading(grid_title(meetings), grid_caption(meetings))]
    for letter in "FD":
        if slots := [slot for slot in opposing_lines(meetings) if slot.startswith(letter)]:
            parts.append(frame_table(grid[["surnames", *slots]], terms))
    return Group(*parts)
