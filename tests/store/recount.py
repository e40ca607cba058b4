"""Recounts archived feeds against their box scores: `python -m tests.store.recount FOLDER...`."""

import sys
from pathlib import Path

import pandas as pd

from store.assembly.merge import assemble
from store.assembly.recount import TOO_FAR, recount
from tests.store.builders import read_records


def recounted(feeds):
    """A row for each figure of each game that has shifts. A chart lies beside its feed, as ID_shifts.json."""
    rows = []
    for feed in feeds:
        files = [feed, feed.with_name(f"{feed.stem}_shifts.json")]
        records = [
            one for file in files if file.exists() for one in read_records(file.read_bytes(), file.name)
        ]
        game = assemble([record for record in records if record.game_id == feed.stem])
        if game.stints:
            rows += [(feed.stem, game.status, *one) for one in recount(game, records[0].box_score)]
    table = pd.DataFrame(rows, columns=["game", "status", "who", "figure", "ours", "official"])
    return table.assign(off=(table["ours"] - table["official"]).abs())


def rates(table):
    far_off = table["off"] >= table["figure"].map(TOO_FAR)
    close = table["off"] <= 5 * table["figure"].str.startswith("seconds")
    by_figure = table.assign(close=100 * close, far_off=table["game"].where(far_off)).groupby(
        "figure", sort=False
    )
    return by_figure.agg(compared=("off", "size"), close=("close", "mean"), far_off=("far_off", "nunique"))


if __name__ == "__main__":
    everything = recounted(
        feed for folder in sys.argv[1:] for feed in sorted(Path(folder).glob("*[0-9].json"))
    )
    print(everything.drop_duplicates("game")["status"].value_counts(), rates(everything).round(2), sep="\n")
