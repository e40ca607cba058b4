"""Tables of players' birth dates and shooting hands, such as MoneyPuck's lookup and saved NHL rosters."""

from store.db.people import Biography
from store.files.tables import cells
from store.files.tables.dates import read_date
from store.files.tables.layout import Layout
from store.files.tables.rows import Rows
from store.league_facts import LeagueFacts

_HANDS = {"l": "L", "left": "L", "r": "R", "right": "R"}


def _fill(rows: Rows, facts: LeagueFacts) -> None:
    players = rows.read("player_id", cells.identifier)
    births = rows.read("birth_date", lambda cell: read_date(cell, rows.table.day_first))
    hands = rows.read("shoots", lambda cell: _HANDS.get(cells.key(cell), ""))
    facts.people = [
        Biography(player, born.isoformat() if born else "", hand)
        for player, born, hand in zip(players, births, hands, strict=True)
        if player
    ]


LAYOUT = Layout(
    name="a table of birth dates",
    required=("player_id", "birth_date"),
    optional=("shoots",),
    identify=lambda _: LeagueFacts(),
    fill=_fill,
    subject="player_id",
    date="birth_date",
    aliases={
        "id": "player_id",
        "nhl_id": "player_id",
        "date_of_birth": "birth_date",
        "dob": "birth_date",
        "shoots_catches": "shoots",
    },
)
