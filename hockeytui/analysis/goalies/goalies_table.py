"""The table `goalies`: goals saved above expected."""

import pandas as pd

from hockeytui.analysis.goalies.goalie_record import RECORD, records
from hockeytui.analysis.ratings import stored_ratings as stored
from hockeytui.analysis.shots.chances import required_xg
from hockeytui.core.filters import SCOPE_FILTERS, Filters
from hockeytui.core.glossary import Term
from hockeytui.core.library import Library
from hockeytui.core.measures import Summed, pool, whole_numbers
from hockeytui.core.one_team import with_team_figures
from hockeytui.core.scales import RATE, SIGNED
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from hockeytui.core.selection import select_rows
from hockeytui.core.table import BY_NAME, CHOSEN_MODEL, Table
from models.season.on_ice import per60
from models.season.saves import HIGH_DANGER, SAVE_SUMS, attempts_faced, with_save_figures
from models.season.shares import percent

_RATED = [*stored.GOALIE_COLUMNS, *stored.TOTAL_VALUE_COLUMNS]


def faced_in(view: SeasonView, filters: Filters) -> pd.DataFrame:
    """See `attempts_faced`. The scope is read from the goalie's side."""
    every = view.remember("attempts faced", lambda: _with_ids(view))
    return every[filters.scope.events(view.season, opponent=True)[every.index]]


def _with_ids(view: SeasonView) -> pd.DataFrame:
    faced = attempts_faced(view.season, required_xg(view))
    return faced.join(view.players["player_id"], on="player").assign(season=view.entry.key.season)


def all_faced(library: Library, filters: Filters) -> pd.DataFrame:
    """In all the chosen seasons."""
    return pd.concat([faced_in(view, filters) for view in library.views(filters)], ignore_index=True)


def all_goalies(library: Library, filters: Filters) -> pd.DataFrame:
    """A row for each goalie who faced an attempt, most goals saved above expected first."""
    return library.cached(filters, ("goalies", filters.scope), lambda: _goalies(library, filters))


def goalies_table(library: Library, filters: Filters) -> pd.DataFrame:
    return select_rows(library, with_team_figures(library, filters, all_goalies), filters)


def _of_season(view: SeasonView, filters: Filters) -> Summed:
    """`teams` is the list of those that he played for."""
    faced = faced_in(view, filters)
    goalies = faced.groupby("player")
    sums = goalies[SAVE_SUMS].sum().join(records(view, filters.scope))
    dangerous = faced[faced["danger"] == HIGH_DANGER].groupby("player")[["saves", "shots_against"]].sum()
    sums = sums.join(dangerous.reindex(sums.index, fill_value=0).add_prefix("dangerous_"))
    who = view.players.loc[sums.index, ["player_id", "name", "label"]]
    who = who.join(stored.player_columns(view, ["age", *_RATED]))
    return Summed(who.assign(teams=goalies["team"].unique()), sums)


def _goalies(library: Library, filters: Filters) -> pd.DataFrame:
    parts = [_of_season(view, filters) for view in library.views(filters)]
    who, sums = pool(parts, ["player_id"])
    stays = pd.concat([part.who for part in parts]).explode("teams")
    teams = stays.groupby("player_id")["teams"].unique().map("/".join)
    identity = who[["player_id", "name", "label"]].assign(team=who["player_id"].map(teams).astype("str"))
    figures = with_save_figures(sums[["games", *SAVE_SUMS]])
    figures["saves"] = figures.pop("saves")  # after the columns that exports have always had
    figures["high_danger_save_pct"] = percent(sums["dangerous_saves"], sums["dangerous_shots_against"])
    figures["age"] = whole_numbers(who["age"].to_numpy(float))
    record = sums[[*RECORD, "toi_seconds"]].assign(
        goals_against_average=per60(sums["goals_against"], sums["toi_seconds"])
    )
    table = pd.concat([identity, figures, who[_RATED], record], axis=1).sort_values(
        ["gsax", "player_id"], ascending=[False, True]
    )
    return labelled(table, library.entries(filters), strength=filters.strength)


_TERMS = {
    "unblocked_against": Term("FA", "count", "Unblocked attempts faced, misses included."),
    "shutouts": Term("SO", "count", "Games that a goalie played alone, with no goal against the team."),
    "goals_against_average": Term(
        "GAA", ".2f", "Goals allowed per 60 minutes in net, which are estimated without shifts.", RATE
    ),
    "saves": Term("Saves", "count", "Shots on goal that were stopped."),
    "save_pct": Term(
        "Sv%",
        "thousandths",
        "The share of shots on goal that were saved, leaving out goals that nobody shot, such as own goals. "
        "Exports give it in percent.",
        RATE,
    ),
    "high_danger_save_pct": Term(
        "HD Sv%",
        "thousandths",
        "Save percentage on high-danger shots: those of 0.20 expected goals or more.",
        RATE,
    ),
    "gsax": Term(
        "GSAx", "+.1f", "Goals saved above expected: expected goals faced minus goals allowed.", SIGNED
    ),
    "gsax_per100": Term("GSAx/100", "+.2f", "Goals saved above expected per 100 unblocked attempts.", SIGNED),
}

TABLE = Table(
    "Goalies",
    "A row for each goalie: record, saves, goals saved above expected, and rating",
    goalies_table,
    shown=(
        "label", "team", "games", "wins", "losses", "overtime_losses", "goals_against_average", "save_pct",
        "gsax", "value_goals", "shutouts", "toi_seconds", "shots_against", "goals_against", "xg_against",
        "gsax_per100", "high_danger_save_pct", "rating_goalie", "age",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*SCOPE_FILTERS, *BY_NAME, "watched"),
    terms=_TERMS,
)  # fmt: skip
