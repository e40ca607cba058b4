"""`--table units`."""

from dataclasses import replace
from functools import partial

from hockeytui.queries.lines import lines_table
from hockeytui.tables.lines import TABLE as LINES

TABLE = replace(
    LINES,
    title="Units",
    description="A row for every five skaters who shared the ice for one team",
    build=partial(lines_table, size=5),
    shown=(*LINES.shown[:3], "player4", "player5", *(name for name in LINES.shown[3:] if name != "kind")),
)
