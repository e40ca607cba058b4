"""Stores what files said of leagues, and settles the league, season and teams that a sheet leaves open."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from sqlite_utils import Database

from store.db.fixtures import save_fixtures
from store.db.people import save_people
from store.db.stated_rules import save_rules
from store.importing.packing import Labels
from store.labels import NHL, SeasonKey, normalise_season, season_label, season_start
from store.league_facts import CANCELLED, Fixture, LeagueFacts
from store.nhl_teams import nhl_code
from store.readers.club.club_csv import LEAGUE as CLUB


class StoredFacts(NamedTuple):
    people: int = 0  # players whose birth dates or hands were read
    schedules: tuple[tuple[SeasonKey, int], ...] = ()  # with their numbers of games
    rules: tuple[str, ...] = ()  # leagues whose rules or divisions were read


def store_facts(db: Database, found: list[LeagueFacts], labels: Labels) -> StoredFacts:
    """`found` has an entry for each file or reply."""
    if not found:
        return StoredFacts()
    teams = _teams_by_league(db)
    people = set()
    games: Counter[Fixture] = Counter()
    leagues = []
    for facts in found:
        if facts.people:
            save_people(db, facts.league or labels.league or NHL, facts.people)
            people |= {person.player_id for person in facts.people}
        fixtures = _placed(facts.fixtures, labels, teams)
        save_fixtures(db, fixtures)
        games |= Counter(fixture for fixture in fixtures if fixture.state != CANCELLED)
        statements = [one._replace(league=_as_stored(one.league, teams)) for one in facts.rules]
        save_rules(db, statements)
        leagues += [one.league for one in statements]
    seasons = Counter(SeasonKey(one.league, one.season, one.playoffs) for one in games.elements())
    return StoredFacts(len(people), tuple(sorted(seasons.items())), tuple(dict.fromkeys(leagues)))


def _teams_by_league(db: Database) -> dict[str, dict[str, str]]:
    """Each stored team by its name in lower case."""
    teams: dict[str, dict[str, str]] = {}
    query = "SELECT DISTINCT league, away, home FROM games g JOIN seasons s ON s.id = g.season"
    for league, *both in db.execute(query):
        teams.setdefault(league, {}).update({team.casefold(): team for team in both if team})
    return teams


def _as_stored(league: str, teams: dict[str, dict[str, str]]) -> str:
    return next((one for one in (NHL, *teams) if one.casefold() == league.casefold()), league)


def _placed(fixtures: list[Fixture], labels: Labels, teams: dict[str, dict[str, str]]) -> list[Fixture]:
    if not fixtures:
        return []
    named = {team for fixture in fixtures for team in (fixture.away, fixture.home) if team}
    usual_league = labels.league or _league_of(named, teams)
    last_day = max(fixture.date for fixture in fixtures)

    def placed(fixture: Fixture) -> Fixture:
        league = _as_stored(fixture.league or usual_league, teams)
        day = date.fromisoformat(fixture.date or last_day or date.today().isoformat())
        season = fixture.season or labels.season or season_label(season_start(day, fixture.playoffs))
        away, home = (
            (nhl_code(team) if league == NHL else teams.get(league, {}).get(team.casefold())) or team
            for team in (fixture.away, fixture.home)
        )
        return fixture._replace(league=league, season=normalise_season(season), away=away, home=home)

    return list(map(placed, fixtures))


def _league_of(named: set[str], teams: dict[str, dict[str, str]]) -> str:
    """The one that has most of these teams."""
    known = {NHL: sum(bool(nhl_code(team)) for team in named)}
    known |= {
        league: sum(team.casefold() in teams[league] for team in named) for league in teams.keys() - {NHL}
    }
    league = max(sorted(known), key=lambda name: (known[name], name != NHL))
    return league if 2 * known[league] > len(named) else CLUB
