"""The table `coverage`: what the database holds of each season and game."""

import pandas as pd

from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import Table
from models.season.shares import percent
from store.db.catalogue import list_games


def coverage_table(library: Library, filters: Filters) -> pd.DataFrame:
    parts = []
    for entry in library.entries(filters, with_plays=False):
        with library.open() as db:
            games = pd.DataFrame(list_games(db, entry.id))
        if entry.as_of:
            games = games[games["date"] <= entry.as_of]
        table = games[["game_id", "date", "away", "home", "status", "reason", "sources", "events"]].assign(
            away_goals=games["away_goals"].astype("Int64"),
            home_goals=games["home_goals"].astype("Int64"),
            has_plays=games["events"] > 0,
            has_shifts=games["has_shifts"] > 0,
            toi_source=games["toi_source"],
            manpower_checked=games["manpower_checked"],
            manpower_agreement_pct=percent(games["manpower_agreed"], games["manpower_checked"]),
            repairs=[
                "; ".join(f"{what}: {n}" for what, n in repairs.items()) for repairs in games["repairs"]
            ],
        )
        parts.append(labelled(table, [entry]))
    return select_rows(library, pd.concat(parts, ignore_index=True), filters)


def seasons_table(library: Library) -> pd.DataFrame:
    rows = [
        entry.key._asdict()
        | {
            "games_listed": entry.games,
            "games_with_plays": entry.games_with_plays,
            "games_with_ice_time": entry.games_with_ice_time,
            "games_estimated": entry.games_estimated,
            "manpower_agreement_pct": entry.manpower_agreement,
        }
        for entry in library.seasons()
    ]
    return pd.DataFrame(rows)


_TERMS = {
    "status": Term(
        "Status",
        "text",
        "Whether the game is complete, partial (it lacks line-ups or failed a check) or skipped.",
    ),
    "reason": Term("Why", "text", "What is missing, and why."),
    "sources": Term("Sources", "text", "The formats that the game was assembled from."),
    "repairs": Term("Repairs", "text", "What was mended or dropped, and how often."),
    "has_plays": Term("Plays", "flag", "Whether the game's plays are stored."),
    "has_shifts": Term("Shifts", "flag", "Whether a source gave shifts."),
    "manpower_checked": Term(
        "Checked", "count", "Plays whose manpower is both reported and known from the line-ups."
    ),
    "manpower_agreement_pct": Term(
        "Agree%", ".1f", "Percent of those plays at which the line-ups give the reported manpower."
    ),
    "games_listed": Term("Games", "count", "Games known, including those skipped."),
    "games_with_plays": Term(
        "With plays", "count", "Games whose plays are stored. Shares and rates rest on these."
    ),
    "games_with_ice_time": Term("With TOI", "count", "Games with both plays and line-ups."),
    "games_estimated": Term("Estimated", "count", "Games whose ice time is estimated from on-ice lists."),
}

TABLE = Table(
    "Coverage",
    "What each game has, and what was repaired or left out",
    coverage_table,
    shown=(
        "game_id", "date", "away", "home", "status", "events", "toi_source", "manpower_agreement_pct",
        "reason", "repairs", "sources",
    ),
    needs=(),
    filters=("team", "search"),
    terms=_TERMS,
)  # fmt: skip
