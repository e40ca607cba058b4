"""HockeyTech's kinds of reply, and the files in which people keep a game's replies together."""

import re

from msgspec import Raw, Struct, field

from store.db.people import Biography
from store.errors import ReadError
from store.labels import PERIOD_SECONDS, PWHL, SeasonKey, clock_seconds
from store.league_facts import FINISHED, Fixture, LeagueFacts
from store.readers.club.club_csv import LEAGUE as CLUB
from store.readers.hockeytech import plays, summaries
from store.readers.hockeytech.common import Request, birth_date, day_of, decode, is_preseason, season_of
from store.readers.json_format import JsonFormat, has_fields
from store.readers.nhl.schedules import known_team, state_of
from store.record import REGULATION_PERIODS, GameRecord, Shift

_REGULAR_OVERTIME = 300  # seconds


class _Shift(Struct):
    period: int
    start_time: str  # on a clock that counts down
    end_time: str


class _Charted(Struct):
    player_id: str | int
    shifts: list[_Shift] = []


class _Chart(Struct):
    home: list[_Charted] = []
    visitor: list[_Charted] = []


class _Member(Struct):
    player_id: str | int
    birthdate: str | None = None
    shoots: str | None = None


class _Game(Struct, rename="pascal"):
    id: str | int = field(name="ID")
    season_id: int = field(name="SeasonID")
    date: str
    visitor_code: str
    home_code: str
    game_status_string: str = ""
    series_letter: str | None = field(default=None, name="game_letter")


class _SiteKit(Struct, rename="pascal"):
    parameters: Request
    gameshifts: _Chart | None = None
    roster: list[_Member | list[Raw]] = []  # the staff are a list among the players
    scorebar: list[_Game] = []


class _Reply(Struct):
    kit: _SiteKit = field(name="SiteKit")


def _has_plays(data: bytes) -> bool:
    return has_fields(data, "event", "details", "shooterTeamId")


def _is_box_score(data: bytes) -> bool:
    return has_fields(data, "visitingTeam", "GameDateISO8601", "skaters")


def _is_summary(data: bytes) -> bool:
    return has_fields(data, "Gamesummary")


def _is_chart(data: bytes) -> bool:
    return has_fields(data, "Gameshifts")


_PARTS = (_has_plays, _is_box_score, _is_summary, _is_chart)


def _parts_of_a_game(data: bytes) -> list[list[bytes]] | None:
    """By the kinds of _PARTS, from one reply or from one game's under any keys. None for several games."""
    parts = [data]
    if sum(is_part(data) for is_part in _PARTS) > 1:
        parts = list(map(bytes, decode(data, dict[str, Raw]).values()))
    kinds = [[is_part(part) for is_part in _PARTS] for part in parts]
    if any(sum(row) > 1 for row in (*kinds, *zip(*kinds, strict=True))):
        return None
    return [[part for part in parts if is_part(part)] for is_part in _PARTS]


def is_one_game(data: bytes) -> bool:
    """With its plays, so that a fault in it is the whole game's, and it is not to be taken apart."""
    try:
        return _has_plays(data) and _parts_of_a_game(data) is not None
    except ReadError:
        return False


def _read_game(data: bytes, file_name: str) -> list[GameRecord]:
    """A part without a date joins its game at import."""
    if (found := _parts_of_a_game(data)) is None:
        raise ReadError("not the replies of one game")
    play_lists, box_scores, game_summaries, charts = found
    records = [summaries.read_summary(part) for part in game_summaries]
    key = (
        SeasonKey(records[0].league or "", records[0].season or "", records[0].playoffs) if records else None
    )
    records += [summaries.read_box_score(part, key) for part in box_scores]
    for part in charts:
        kit = decode(part, _Reply).kit
        record = _part_of("hockeytech-shifts", records, str(kit.parameters.game_id), kit.parameters.league)
        record.shifts = _shifts(kit.gameshifts or _Chart())
        records.append(record)
    for part in play_lists:
        source = "hockeytech-game" if records else "hockeytech-plays"  # so that either can join the other
        game_id = records[0].game_id if records else _id_in(file_name)
        record = _part_of(source, records, game_id, PWHL if PWHL in file_name.upper() else None)
        plays.fill(part, record, records[0].roster if records else [])
        records.append(record)
    return records


def _part_of(source: str, others: list[GameRecord], game_id: str, league: str | None) -> GameRecord:
    game = others[0] if others else GameRecord("", game_id, league, default_league=league or CLUB)
    return GameRecord(
        source, game.game_id, game.league, game.season, game.playoffs, default_league=game.default_league
    )


def _id_in(file_name: str) -> str:
    if numbers := re.findall(r"\d+", file_name):
        return str(int(numbers[-1]))
    raise ReadError("this play-by-play does not say which game it is; end the file's name with its id")


def _shifts(chart: _Chart) -> list[Shift]:
    sides = {"home": chart.home, "away": chart.visitor}
    rows = [(side, one.player_id, shift) for side in sides for one in sides[side] for shift in one.shifts]
    overtime = [
        clock_seconds(shift.start_time) or 0 for *_, shift in rows if shift.period > REGULATION_PERIODS
    ]
    is_short = max(overtime, default=0) <= _REGULAR_OVERTIME

    def elapsed(period: int, clock: str) -> int | None:
        length = _REGULAR_OVERTIME if period > REGULATION_PERIODS and is_short else PERIOD_SECONDS
        return None if (left := clock_seconds(clock)) is None else length - left

    return [
        Shift(
            side,
            str(player),
            one.period,
            elapsed(one.period, one.start_time),
            elapsed(one.period, one.end_time),
        )
        for side, player, one in rows
    ]


def _read_league(data: bytes) -> LeagueFacts:
    """A roster, or a list of games."""
    kit = decode(data, _Reply).kit
    league = kit.parameters.league
    people = [
        Biography(
            str(one.player_id), birth_date(one.birthdate), one.shoots if one.shoots in ("L", "R") else ""
        )
        for one in kit.roster
        if isinstance(one, _Member)
    ]
    fixtures = [_fixture(game, league) for game in kit.scorebar if not is_preseason(league, game.season_id)]
    return LeagueFacts(league, people, fixtures)


def _fixture(game: _Game, league: str) -> Fixture:
    day = day_of(game.date)
    status = game.game_status_string
    state = FINISHED if "final" in status.lower() else state_of(status if status.isalpha() else "")
    key = season_of(league, game.season_id, day, game.series_letter or "")
    return Fixture(str(game.id), day, known_team(game.visitor_code), known_team(game.home_code), state, *key)


FORMATS = [
    JsonFormat(lambda data: any(is_part(data) for is_part in _PARTS), _read_game),
    JsonFormat(
        lambda data: has_fields(data, "SiteKit", "Scorebar") or has_fields(data, "SiteKit", "Roster"),
        lambda data, _: [_read_league(data)],
    ),
]
