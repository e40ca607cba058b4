"""The table `units`: five skaters together."""

from dataclasses import replace
from functools import partial

from hockeytui.analysis.pairs.lines_table import TABLE as LINES
from hockeytui.analysis.pairs.lines_table import lines_table

TABLE = replace(
    LINES,
    title="Units",
    terms={},
    description="A row for every five skaters who shared the ice for one team",
    build=partial(lines_table, size=5),
    shown=(*LINES.shown[:3], "player4", "player5", *(name for name in LINES.shown[3:] if name != "kind")),
)
