"""Every table of one league. Some rest on slow fits, so the tests share them through `every_table`."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

import hockeytui
from hockeytui.core.table import table_names


class EveryTable(NamedTuple):
    db: Path  # with all that any table needs fitted
    salaries: Path  # the file that the frames were built with
    frames: dict[str, pd.DataFrame]


def build_every_table(path):
    db = hockeytui.open(path)
    salaries = path.with_name("salaries.csv")
    salaries.write_text(f"player_id,salary\n{db.table('players')['player_id'][0]},925000\n", "utf-8")
    # Some tables cover every model fitted so far, so they would change if one were fitted after them.
    db.fit()
    db.fit(model="rule")
    frames = {name: db.table(name, salaries=salaries) for name in table_names()}
    return EveryTable(path, salaries, frames)
