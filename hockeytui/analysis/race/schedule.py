"""A season's games that have no stored result: those of its schedule, and as of a date its later ones."""

from collections import Counter
from typing import NamedTuple

import pandas as pd

from hockeytui.analysis.games.games_table import results
from hockeytui.analysis.games.playoff_series import best_of, with_series
from hockeytui.analysis.teams.standings import finished
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from models.race.series import wins_needed
from models.ratings.edges import played_the_day_before
from store.db.catalogue import SeasonEntry, list_games
from store.db.fixtures import load_fixtures
from store.labels import NHL, SeasonKey, split_nhl_game_id
from store.league_facts import CANCELLED, FINISHED, POSTPONED, SCHEDULED, Fixture

OVERDUE = "no result"  # its day has passed, and the schedule does not say what became of it
IF_NEEDED = "if needed"
_GAME = ["game_id", "date", "away", "home"]


class Stage(NamedTuple):
    """The regular season, or the playoffs."""

    played: pd.DataFrame  # game_id, date, away, home, winner and decided_in
    left: pd.DataFrame  # game_id, date, away, home, game_status, away_tired and home_tired
    is_listed: bool  # in a stored schedule

    @property
    def games(self) -> pd.DataFrame:
        return pd.concat([self.played, self.left])

    @property
    def n_unrecorded(self) -> int:
        return len(self.left) - len(self.to_come)

    @property
    def to_come(self) -> pd.DataFrame:
        """The others of `left` were played, but their results are not stored."""
        return self.left[self.left["game_status"] != FINISHED]


class Schedule(NamedTuple):
    entry: SeasonEntry  # of the regular season
    regular: Stage
    playoffs: Stage  # its games also have the SERIES_COLUMNS

    @property
    def teams(self) -> list[str]:
        games = pd.concat([self.regular.games, self.playoffs.games])
        return sorted({*games["away"], *games["home"]} - {""})

    @property
    def to_come(self) -> pd.DataFrame:
        return pd.concat([self.regular.to_come, self.playoffs.to_come], ignore_index=True)

    @property
    def idle(self) -> list[str]:
        """The teams that have not played."""
        return sorted(set(self.teams).difference(*(self.regular.played[side] for side in ("away", "home"))))

    @property
    def how_to_get_one(self) -> str:
        league, season, _ = self.entry.key
        if league == NHL:
            return f"`hockeytui fetch {season}` downloads the schedule, and `hockeytui import` reads one."
        return "`hockeytui import` reads a schedule, such as a sheet with the columns date, away and home."


def schedule_of(library: Library, filters: Filters) -> Schedule:
    """Of the latest chosen season, or of one that is about to begin."""
    library = library.looking_ahead()

    def build() -> Schedule:
        entry = library.entries(filters)[-1]
        regular = _stage(library, entry.key, filters.as_of)
        playoffs = _stage(library, entry.key._replace(playoffs=True), filters.as_of)
        if filters.as_of and len(regular.to_come):  # who makes the playoffs was not known then
            playoffs = playoffs._replace(left=playoffs.left.iloc[:0])
        return Schedule(entry, regular, _in_series(playoffs, entry, filters.as_of))

    return library.cached(filters, ("schedule", filters.as_of, library.stamp()), build, steps=())


def _stage(library: Library, key: SeasonKey, as_of: str | None) -> Stage:
    entry = next((entry for entry in library.seasons() if entry.key == key), None)
    with library.open() as db:
        fixtures = load_fixtures(db, key)
        stored = list_games(db, entry.id) if entry and as_of else []
    played = pd.DataFrame(columns=[*_GAME, "winner", "decided_in"], dtype="str")
    if entry:
        played = finished(results(library.looking_ahead(False), entry), entry)[played.columns]
    later = []
    if as_of:
        played = played[played["date"] <= as_of]
        later = [Fixture(*(game[name] for name in _GAME)) for game in stored if (game["date"] or "") > as_of]
    known = [Fixture(*game) for game in played[_GAME].to_numpy()] + later
    last_day = played["date"].max() if len(played) else ""
    rows = [
        (one.game_id or f"{one.date}-{one.away}-{one.home}", *_when(one, last_day, as_of), one.away, one.home)
        for one in (*_not_among(fixtures, known), *later)
        if one.state != CANCELLED
    ]
    left = pd.DataFrame(rows, columns=["game_id", "date", "game_status", "away", "home"], dtype="str")
    return Stage(played.reset_index(drop=True), with_rest(left, played), bool(fixtures))


def _not_among(fixtures: list[Fixture], games: list[Fixture]) -> list[Fixture]:
    """A game is known by its id, or its day and teams, or else as a fixture of its teams that was moved."""
    ids = {game.game_id for game in games}
    listed = {fixture.game_id for fixture in fixtures}
    first_day = min((fixture.date for fixture in fixtures if fixture.date), default="")
    spare = Counter(
        (game.date, game.away, game.home)
        for game in games
        if game.game_id not in listed and game.date >= first_day
    )
    unmatched = []
    for fixture in (one for one in fixtures if one.game_id not in ids):
        if spare[fixture.date, fixture.away, fixture.home]:
            spare[fixture.date, fixture.away, fixture.home] -= 1
        else:
            unmatched.append(fixture)
    for day, *teams in spare.elements():
        earlier = [one for one in unmatched if [one.away, one.home] == teams and one.date < day]
        if earlier and not split_nhl_game_id(earlier[0].game_id):
            unmatched.remove(earlier[0])
    return unmatched


def _when(fixture: Fixture, last_day: str, as_of: str | None) -> tuple[str, str]:
    """Its date, and its game_status."""
    if fixture.state == POSTPONED:
        return "", POSTPONED
    if fixture.state == FINISHED and not (as_of and fixture.date > as_of):
        return fixture.date, FINISHED
    return fixture.date, OVERDUE if "" < fixture.date < last_day else SCHEDULED


def with_rest(left: pd.DataFrame, played: pd.DataFrame) -> pd.DataFrame:
    """In order of play, with those that have no day to come last."""
    games = pd.concat([played[_GAME], left[_GAME]], ignore_index=True).sort_values("date", kind="stable")
    tired = played_the_day_before(games["date"], games[["away", "home"]].to_numpy(object))
    rest = pd.DataFrame(tired, games.index - len(played), ["away_tired", "home_tired"])
    has_no_day = (left["date"] == "") | (left["game_status"] == OVERDUE)
    order = left.assign(last=has_no_day).sort_values(["last", "date", "game_id"]).index
    return left.join(rest).loc[order].reset_index(drop=True)


def _in_series(stage: Stage, entry: SeasonEntry, as_of: str | None) -> Stage:
    """Without the games that will not be needed. As of a date, without any that would give a result away."""
    games = with_series(pd.concat([stage.played, stage.left.assign(winner="")], ignore_index=True), entry.key)
    played = games.iloc[: len(stage.played)]
    left = games.iloc[len(stage.played) :].astype({"away_tired": bool, "home_tired": bool})
    wins = Counter(
        (frozenset(pair), winner) for *pair, winner in played[["away", "home", "winner"]].to_numpy()
    )
    under_way: dict[str, frozenset[str]] = {}  # each team's first series that is not over
    statuses = []
    for _, game in left.iterrows():
        pair = frozenset(game[["away", "home"]])
        status = game["game_status"]
        if pd.notna(game["playoff_round"]) and "" not in pair:
            fewest, most = sorted(wins[pair, team] for team in pair)
            needed = wins_needed(best_of(entry.rules, game["playoff_round"]))
            is_next = most < needed and {under_way.setdefault(team, pair) for team in pair} == {pair}
            is_sure = game["series_game"] <= fewest + needed
            if most >= needed or (as_of and not (is_next and is_sure)):
                status = CANCELLED
            elif status == SCHEDULED and not is_sure:
                status = IF_NEEDED
        statuses.append(status)
    left = left.assign(game_status=pd.Series(statuses, left.index, "str"))
    return Stage(played, left[left["game_status"] != CANCELLED], stage.is_listed)
