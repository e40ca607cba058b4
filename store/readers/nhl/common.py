"""What the readers of NHL data share."""

import re
from typing import TypeVar

import msgspec

from store.errors import ReadError, UnrecognisedFile
from store.files.tables import cells
from store.labels import NHL, PLAYOFFS, REGULAR_SEASON, split_nhl_game_id
from store.record import ATTEMPTS, GameRecord, Play

T = TypeVar("T")

POSITIONS = frozenset("CLRFDG")
_ENOUGH_TO_JUDGE = 20
_PYTHON_NAN = re.compile(rb'(?<="): ?NaN\b')  # no JSON, but what Python writes for a missing number
# What the feeds list besides plays. A failed attempt is a penalty shot on which the puck was never shot.
ANNOUNCEMENTS = frozenset({
    "gamescheduled", "periodready", "periodofficial", "gameend", "gameofficial", "shootoutcomplete",
    "delayedpenalty", "challenge", "earlyintstart", "earlyintend", "emergencygoaltender", "failedshotattempt",
    "earlyintermissionstart", "earlyintermissionend", "fight",
})  # fmt: skip
_DOTTED_TEAMS = {"L.A": "LAK", "N.J": "NJD", "S.J": "SJS", "T.B": "TBL"}


def nhl_record(source: str, game_id: int | str, priority: int = 0) -> GameRecord:
    """An empty record, with the season and stage that the id implies."""
    parts = split_nhl_game_id(str(game_id))
    if parts is None:
        raise ReadError(f"{game_id} is not an NHL game id, such as 2013020587")
    season, game_type = parts
    if game_type not in (REGULAR_SEASON, PLAYOFFS):
        raise UnrecognisedFile("a preseason or exhibition game")
    return GameRecord(source, str(game_id), NHL, season, game_type == PLAYOFFS, priority=priority)


def decode_json(data: bytes, shape: type[T], sender: str = "the NHL") -> T:
    """Parse only the fields of `shape`; a missing or changed one is named in the error."""
    try:
        return msgspec.json.decode(data, type=shape, strict=False)
    except msgspec.ValidationError as error:
        raise ReadError(f"not in the shape that {sender} is known to use: {error}") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        if (mended := _PYTHON_NAN.sub(b": null", data)) != data:
            return decode_json(mended, shape, sender)
        raise ReadError(f"damaged JSON: {error}") from error


def player_id(value: int | None) -> str | None:
    return str(value) if value else None


def shot_type(text: str | None) -> str:
    """`wrist` for `Wrist Shot`, `WRIST SHOT` and `wrist`."""
    return (text or "").lower().removesuffix(" shot")


def require_shooters(plays: list[Play], field: str) -> None:
    """Any one detail may be absent, but a field that is absent everywhere has been renamed."""
    shooters = [play.player for play in plays if play.type in ATTEMPTS and play.type != "goal"]
    if len(shooters) >= _ENOUGH_TO_JUDGE and not any(shooters):
        raise ReadError(f"no shot has the field `{field}`; the NHL may have renamed it")


def report_unknown_play(
    record: GameRecord, kind: str, period: int, clock: str | None, by_a_team: bool
) -> None:
    """A team's play of an unknown kind may be a goal or a shot. Any other is only counted."""
    if cells.key(kind) in ANNOUNCEMENTS:
        return
    if by_a_team:
        record.faults.append(f"the play at {clock} of period {period} is of an unknown type, `{kind}`")
    else:
        what = "announcements of an unknown type dropped"
        record.repairs[what] = record.repairs.get(what, 0) + 1


def team_code(text: str) -> str:
    """The API's code for a team that the HTML reports, and their scrapers, spell like `T.B`."""
    return _DOTTED_TEAMS.get(text.upper(), text.upper())


def team_cell(cell: str) -> str:
    return team_code(cells.text(cell))


def name_from_capitals(name: str) -> str:
    """`Connor McDavid` for `CONNOR MCDAVID`."""
    if not name.isupper() and not name.islower():
        return name
    name = re.sub(r"\b(Mc)([a-z])", lambda match: match[1] + match[2].upper(), name.title())
    return re.sub(r"^[^AEIOUY\W][^aeiouy\W]\b", lambda initials: initials[0].upper(), name)
