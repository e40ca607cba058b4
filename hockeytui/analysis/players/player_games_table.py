"""The table `player-games`: a row for each skater in each game. Its sums are the players table's."""

import numpy as np
import pandas as pd

from hockeytui.analysis.players.skater_figures import counting_columns, credited_sums, ranked, skater_columns
from hockeytui.analysis.ratings.stored_ratings import OTHER_RATING_COLUMNS, player_columns, whole_player
from hockeytui.core.columns import columns_of, take
from hockeytui.core.filters import Filters
from hockeytui.core.games import Games
from hockeytui.core.library import Library
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled_columns
from hockeytui.core.selection import select_rows
from hockeytui.core.table import CHOSEN_MODEL, OF_SKATERS, Table
from models.season.by_appearance import by_appearance, scores_by_appearance
from models.season.on_ice import OnIce
from store.db.fits import Fit


def player_games_table(library: Library, filters: Filters) -> pd.DataFrame:
    """In the order of the games. The ratings are the whole season's; its values would not add up here."""

    def build() -> pd.DataFrame:
        return pd.concat([_of_season(view, filters) for view in library.views(filters)], ignore_index=True)

    steps = (filters.model, "xg", "ratings")
    return select_rows(
        library, library.cached(filters, ("player games", filters.scope), build, steps), filters
    )


def _of_season(view: SeasonView, filters: Filters) -> pd.DataFrame:
    season = view.season
    game = season.appearances["game"].to_numpy()
    home = season.appearances["home"].to_numpy(int)
    games = season.games.iloc[game].reset_index(drop=True)
    people = pd.concat([view.players, player_columns(view), whole_player(view)], axis=1)
    who = people.iloc[season.appearances["player"].to_numpy()].reset_index(drop=True)
    who = who.assign(team=pd.array(season.appearance_team, dtype="str"), toi_source=games["toi_source"])
    occasions = games[["game_id", "date"]].assign(
        opponent=pd.array(season.game_teams[game, 1 - home], dtype="str"),
        venue=np.where(home, "home", "away"),
    )
    sums = credited_sums(_view_by_appearance(view), filters.scope)
    columns = columns_of(occasions) | skater_columns(columns_of(who), sums)
    columns |= columns_of(who[["age", "shoots", *OTHER_RATING_COLUMNS]])
    played = np.flatnonzero((who["position"] != "G") & (sums["games"] > 0))
    table = ranked(take(columns, played)) | counting_columns(take(sums, played))
    return labelled_columns(table, [view.entry], model=view.model, strength=filters.strength)


def _view_by_appearance(view: SeasonView) -> SeasonView:
    def load_frame(fit: Fit, name: str) -> pd.DataFrame | None:
        frame = view.frame(fit.name, name)
        if name == "scores" and frame is not None:
            return scores_by_appearance(view.season, frame)
        return frame

    return SeasonView(view.entry, view.model, Games(OnIce(by_appearance(view.on_ice))), view.fits, load_frame)


TABLE = Table(
    "Player games",
    "A row for each skater in each game",
    player_games_table,
    shown=(
        "date", "label", "team", "opponent", "position", "toi_seconds", "goals", "assists", "shots",
        "direct_impact", "impact_net", "cf_pct", "xgf_pct",
    ),
    needs=(CHOSEN_MODEL, "xg", "ratings"),
    filters=(*OF_SKATERS, "watched"),
)  # fmt: skip
