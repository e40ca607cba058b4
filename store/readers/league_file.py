"""A league's own file, in TOML: its points, length, divisions and playoffs."""

import re
from typing import Annotated, Any
from unicodedata import normalize

import msgspec
from msgspec import Meta, Struct

from store.errors import ReadError
from store.labels import normalise_season
from store.league_facts import LeagueFacts, StatedRules
from store.league_rules import Pool

_NAMES_A_LEAGUE = re.compile(r"^\s*(league\s*=|\[(points|playoffs|divisions)\])", re.MULTILINE)
_Worth = Annotated[int, Meta(ge=0, le=10)]
_Count = Annotated[int, Meta(ge=1, le=200)]


class _Points(Struct, forbid_unknown_fields=True):
    win: Annotated[int, Meta(ge=1, le=10)] = 2
    overtime_win: _Worth | None = None  # as much as any win, unless it is given
    overtime_loss: _Worth = 1
    tie: _Worth = 1


class _Playoffs(Struct, forbid_unknown_fields=True):
    places: _Count
    in_each: Pool = "league"
    best_of: Annotated[tuple[Annotated[int, Meta(ge=1, le=9)], ...], Meta(min_length=1)] = (7,)
    per_division: _Worth = 0


class _File(Struct, forbid_unknown_fields=True):
    league: Annotated[str, Meta(min_length=1)]
    season: str = ""
    games: _Count | None = None
    points: _Points | None = None
    playoffs: _Playoffs | None = None
    divisions: dict[str, list[str]] = {}
    conferences: dict[str, list[str]] = {}


def recognises(start: str) -> bool:
    return bool(_NAMES_A_LEAGUE.search(start.replace("\r", "\n")))


def read(text: str) -> LeagueFacts:
    """What the file leaves out stays as it is built in."""
    try:
        file = msgspec.toml.decode(re.sub("\r\n?", "\n", normalize("NFKC", text)), type=_File, strict=False)
    except msgspec.DecodeError as error:
        raise ReadError(f"looks like a league's rules, but is not right: {error}") from error
    rules: dict[str, Any] = {}
    if file.games:
        rules["games"] = file.games
    if points := file.points:
        overtime_win = points.win if points.overtime_win is None else points.overtime_win
        rules["points"] = [points.win, overtime_win, points.overtime_loss, points.tie]
    if file.divisions or file.conferences:
        rules["divisions"] = _divisions(file)
    if playoffs := file.playoffs:
        _check_playoffs(playoffs, file)
        rules["playoffs"] = [playoffs.places, playoffs.in_each, playoffs.best_of, playoffs.per_division]
    return LeagueFacts(rules=[StatedRules(file.league.strip(), normalise_season(file.season), rules)])


def _divisions(file: _File) -> list[Any]:
    conference_of = {division: name for name, members in file.conferences.items() for division in members}
    if unknown := sorted(conference_of.keys() - file.divisions.keys()):
        raise ReadError(f"[conferences] lists {unknown[0]}, which is not among its [divisions]")
    if file.conferences and (apart := sorted(file.divisions.keys() - conference_of.keys())):
        raise ReadError(f"the division {apart[0]} is in none of its [conferences]")
    teams = [team.casefold() for members in file.divisions.values() for team in members]
    if twice := [team for team in teams if teams.count(team) > 1]:
        raise ReadError(f"[divisions] lists the team {twice[0]!r} twice")
    return [[name, conference_of.get(name, ""), members] for name, members in file.divisions.items()]


def _check_playoffs(playoffs: _Playoffs, file: _File) -> None:
    if any(games % 2 == 0 for games in playoffs.best_of):
        raise ReadError("`best_of` must be odd numbers of games, such as [5, 7]")
    pools = {
        "league": [file.divisions],
        "conference": file.conferences.values(),
        "division": [[""]] * len(file.divisions),
    }
    if playoffs.in_each == "conference" and not file.conferences:
        raise ReadError("its playoffs are in each conference, but it has no [conferences]")
    if (playoffs.in_each == "division" or playoffs.per_division) and not file.divisions:
        raise ReadError("its playoffs go by divisions, but it has no [divisions]")
    if playoffs.places * len(pools[playoffs.in_each]) < 2:
        raise ReadError("its playoffs need two teams or more")
    if any(playoffs.per_division * len(pool) > playoffs.places for pool in pools[playoffs.in_each]):
        raise ReadError("`per_division` gives the divisions more places than there are `places`")
