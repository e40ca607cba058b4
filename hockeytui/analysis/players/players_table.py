"""The players table: a row for each skater, all his teams together."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from hockeytui.analysis.common.rankings import ranking, with_labels, worth_ranking
from hockeytui.analysis.players.salary_matching import salary_note, with_salaries
from hockeytui.analysis.players.skater_figures import counting_columns, credited_sums, ranked, skater_columns
from hockeytui.analysis.ratings import stored_ratings as adjusted
from hockeytui.core.charts import Chart, Scatter, charts_from, has_values
from hockeytui.core.columns import Columns, columns_of, pick, row_with, take
from hockeytui.core.errors import QueryError
from hockeytui.core.filters import Filters
from hockeytui.core.glossary import Term, term
from hockeytui.core.library import Library
from hockeytui.core.measures import SummedColumns, pool_columns
from hockeytui.core.names import split_teams
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.scales import RATE
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled_columns
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table
from models.season.scope import Scope

_A_ROSTER = 45  # up to so many players, a chart names them all
_LEADERS = 12
_NAMED_POINTS = 24
_GROUP_NAMES = {"forwards": "Forwards", "defence": "Defence", "": "Skaters"}


@charts_from("label", "team", "group", "toi_seconds", unless=("game_id",))
def player_charts(frame: pd.DataFrame) -> Iterator[Chart]:
    players = with_labels(frame, frame["label"], frame["label"])
    players["short"] = frame.get("short", frame["label"])
    established, note = worth_ranking(players)
    listed = _A_ROSTER if len(frame) <= _A_ROSTER else _LEADERS

    bounds = ("rating_net_low", "rating_net_high")
    for group, name in _GROUP_NAMES.items():
        rows = established[established["group"] == group]
        title = f"{name} by adjusted rating"
        yield from ranking(title, rows, "rating_net", best=listed, bounds=bounds, note=note)
    for group, name in _GROUP_NAMES.items():
        rows = players[players["group"] == group]
        yield from ranking(f"{name} by direct impact", rows, "direct_impact", best=listed)

    title = "Offence and defence, adjusted"
    yield from _two_way(title, note, established, "rating_offence", "rating_defence", y_down=False)
    title = "Impact for and against while on the ice"
    yield from _two_way(title, note, established, "impact_for_per60", "impact_against_per60", y_down=True)


def _two_way(title: str, note: str, players: pd.DataFrame, x: str, y: str, y_down: bool) -> Iterator[Scatter]:
    """A whole roster is named; of a league, those furthest from the middle."""
    if not has_values(players, x, y):
        return
    rows = players.dropna(subset=[x, y])
    if len(rows) < 3:
        return
    figures = rows[[x, y]]
    distance = ((figures - figures.mean()) / figures.std()).pow(2).sum(axis=1)
    most_named = _A_ROSTER if len(rows) <= _A_ROSTER else _NAMED_POINTS
    named = distance.rank(ascending=False, method="first") <= most_named
    points = pd.DataFrame(
        {
            "x": rows[x],
            "y": rows[y],
            "tip": rows["tip"],
            "square": rows["group"] == "defence",
            "label": rows["short"].where(named, ""),
        }
    )
    yield Scatter(
        title,
        f"Up and to the right is better. Squares are defence. {note}",
        points,
        x_title=f"{term(x).heading}, goals per 60",
        y_title=f"{term(y).heading}, goals per 60",
        y_down=y_down,
    )


def all_players(library: Library, filters: Filters) -> pd.DataFrame:
    """Every skater who played within the filters' scope, best direct impact first."""
    key = ("players", filters.scope)
    steps = (filters.model, "xg", "ratings")
    return library.cached(filters, key, lambda: _all_players(library, filters), steps)


def players_table(library: Library, filters: Filters) -> pd.DataFrame:
    players = with_team_figures(library, filters, all_players)
    return select_rows(library, with_salaries(players, filters), filters)


def _described(view: SeasonView) -> Columns:
    """(P,) what no filter changes."""
    parts = [view.players.assign(toi_source=view.toi_source), adjusted.player_columns(view)]
    return columns_of(pd.concat([*parts, adjusted.whole_player(view)], axis=1))


def _of_season(view: SeasonView, scope: Scope) -> SummedColumns:
    who = view.remember("described players", lambda: _described(view))
    sums = credited_sums(view, scope) | pick(who, adjusted.VALUE_COLUMNS)
    played = np.flatnonzero(np.asarray(who["position"] != "G") & (sums["games"] > 0))
    return SummedColumns(take(who, played), take(sums, played))


def _all_teams(seasons: Iterable[Columns], known: list[str]) -> dict[str, str]:
    """Each player's teams in order, such as NYI/MTL."""
    teams: dict[str, dict[str, None]] = {}
    for who in seasons:
        for player, names in zip(who["player_id"].tolist(), who["team"].tolist(), strict=True):
            teams.setdefault(player, {}).update(dict.fromkeys(split_teams(names, known)))
    return {player: "/".join(names) for player, names in teams.items()}


def _all_players(library: Library, filters: Filters) -> pd.DataFrame:
    parts = [_of_season(view, filters.scope) for view in library.views(filters)]
    who, sums = pool_columns(parts, ["player_id"])
    if len(parts) > 1:
        teams = _all_teams((part.who for part in parts), library.teams(library.entries(filters)))
        who["team"] = pd.array([teams[player] for player in who["player_id"]], dtype="str")
    columns = {
        **ranked(skater_columns(who, sums)),
        **pick(who, ["age", "shoots", *adjusted.OTHER_RATING_COLUMNS]),
        **pick(sums, adjusted.VALUE_COLUMNS),
        **counting_columns(sums),
    }
    by_id = who["player_id"].argsort()
    order = by_id[np.argsort(-sums["direct_impact"][by_id], kind="stable")]
    entries = library.entries(filters)
    return labelled_columns(take(columns, order), entries, model=filters.model, strength=filters.strength)


_BY_THE_SCORER = "Some arenas' scorers count far more of them than others do."
_TERMS = {
    "ixg": Term("ixG", ".1f", "Expected goals of the player's own unblocked attempts."),
    "finishing": Term("G-xG", "+.1f", "Finishing: goals minus expected goals. Much of it is luck."),
    "primary_assists": Term("A1", "count", "Primary assists."),
    "assist_xg": Term(
        "A xG",
        ".1f",
        "Playmaking: the expected goals of the goals assisted. Public feeds record no other passes.",
    ),
    "blocks": Term("BLK", "count", "Opponents' attempts that the player blocked."),
    "block_xg": Term(
        "BLK xG",
        ".1f",
        "Expected goals that the blocks stopped, estimated from unblocked attempts out of the same region.",
    ),
    "penalties_drawn": Term("Drawn", "count", "Penalties drawn."),
    "drawn_impact": Term(
        "Drawn val", "+.1f", "What the penalties drawn cost the opponents under this model, in goals."
    ),
    "faceoff_loss_impact": Term(
        "FOL val",
        "+.1f",
        "Minus the impact of the faceoffs lost, in goals. Direct impact counts only the wins.",
    ),
    "points_per60": Term("P/60", ".2f", "Points per 60 minutes, over games with ice time.", RATE),
    "hits": Term("HIT", "count", f"Hits given. {_BY_THE_SCORER}"),
    "giveaways": Term("GV", "count", f"Giveaways. {_BY_THE_SCORER}"),
    "takeaways": Term("TK", "count", f"Takeaways. {_BY_THE_SCORER}"),
    "rank": Term("Rank", "count", "Place by direct impact among forwards, or among defence."),
}


def _warnings(library: Library, filters: Filters) -> list[str]:
    note = salary_note(all_players(library, filters), filters)
    return [note] if note else []


TABLE = Table(
    "Players",
    "A row for each skater: all teams together, or with --team the games for that team",
    players_table,
    shown=(
        "label", "team", "position", "games", "toi_seconds", "rating_net", "rating_offence", "rating_defence",
        "direct_impact", "impact_net_per60", "goals", "assists", "points", "cf_pct", "xgf_pct", "gf_pct",
        "pdo",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "watched", "salaries"),
    terms=_TERMS,
    charts=player_charts,
    warnings=_warnings,
)  # fmt: skip


def player_row(library: Library, filters: Filters, player_id: str) -> pd.Series:
    found = row_with(all_players(library, filters), "player_id", player_id)
    if found is None:
        raise QueryError(
            "This player has no games under these filters. Widen them, or choose another season."
        )
    return found
