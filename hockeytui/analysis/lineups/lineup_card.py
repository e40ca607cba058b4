"""A line-up as the command prints it."""

from rich.console import Group, RenderableType
from rich.text import Text

from hockeytui.analysis.lineups.builder import HEADINGS, LineupAdvice, by_position
from hockeytui.core.marks import heading
from hockeytui.core.rendering import frame_table
from hockeytui.core.text import printable

_SHOWN = ["slot", "player1", "player2", "player3", "ice_share_pct", "neutral_net_per60"]
_UNITS = "Goals/60 is a line's forecast at 5v5 in average company. Both line-ups get the same Ice%."


def lineup_card(lineup: LineupAdvice, season: str) -> RenderableType:
    table = by_position(lineup.table)
    titles = {"best": f"Best line-up for {lineup.team}, {season}", "used": "Used most in the last ten games"}
    parts: list[RenderableType] = []
    for name, title in titles.items():
        parts += [heading(title), frame_table(table.loc[table["lineup"] == name, _SHOWN], HEADINGS), ""]
    sentences = [lineup.verdict, *lineup.remarks, _UNITS]
    return Group(*parts, *(Text(printable(sentence)) for sentence in sentences))
