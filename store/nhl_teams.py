"""The NHL's codes, with the names that people type, the ids of its lists, and the clubs that moved."""

from store.files.tables.cells import key
from store.labels import NHL

NHL_TEAMS = {
    "ANA": "Anaheim Ducks",
    "ARI": "Arizona Coyotes",
    "ATL": "Atlanta Thrashers",
    "BOS": "Boston Bruins",
    "BUF": "Buffalo Sabres",
    "CAR": "Carolina Hurricanes",
    "CBJ": "Columbus Blue Jackets",
    "CGY": "Calgary Flames",
    "CHI": "Chicago Blackhawks",
    "COL": "Colorado Avalanche",
    "DAL": "Dallas Stars",
    "DET": "Detroit Red Wings",
    "EDM": "Edmonton Oilers",
    "FLA": "Florida Panthers",
    "LAK": "Los Angeles Kings",
    "MIN": "Minnesota Wild",
    "MTL": "Montréal Canadiens",
    "NJD": "New Jersey Devils",
    "NSH": "Nashville Predators",
    "NYI": "New York Islanders",
    "NYR": "New York Rangers",
    "OTT": "Ottawa Senators",
    "PHI": "Philadelphia Flyers",
    "PHX": "Phoenix Coyotes",
    "PIT": "Pittsburgh Penguins",
    "SEA": "Seattle Kraken",
    "SJS": "San Jose Sharks",
    "STL": "St. Louis Blues",
    "TBL": "Tampa Bay Lightning",
    "TOR": "Toronto Maple Leafs",
    "UTA": "Utah Mammoth",
    "VAN": "Vancouver Canucks",
    "VGK": "Vegas Golden Knights",
    "WPG": "Winnipeg Jets",
    "WSH": "Washington Capitals",
}

# fmt: off
CODES_BY_ID = {
    1: "NJD", 2: "NYI", 3: "NYR", 4: "PHI", 5: "PIT", 6: "BOS", 7: "BUF", 8: "MTL", 9: "OTT", 10: "TOR",
    11: "ATL", 12: "CAR", 13: "FLA", 14: "TBL", 15: "WSH", 16: "CHI", 17: "DET", 18: "NSH", 19: "STL",
    20: "CGY", 21: "COL", 22: "EDM", 23: "VAN", 24: "ANA", 25: "DAL", 26: "LAK", 27: "PHX", 28: "SJS",
    29: "CBJ", 30: "MIN", 52: "WPG", 53: "ARI", 54: "VGK", 55: "SEA", 59: "UTA", 68: "UTA",
}
# fmt: on
_FIRST_CODES = {"WPG": "ATL", "ARI": "PHX", "UTA": "PHX"}
_BY_SPELLING = {key(spelling): code for code, name in NHL_TEAMS.items() for spelling in (code, name)} | {
    "la": "LAK", "nj": "NJD", "sj": "SJS", "tb": "TBL", "montrealcanadiens": "MTL", "utahhockeyclub": "UTA",
}  # fmt: skip


def nhl_code(team: str) -> str | None:
    """Of a code or a full name, whatever its case and punctuation."""
    return _BY_SPELLING.get(key(team))


def club_of(team: str, league: str) -> str:
    """What a team is known by from season to season, though it move or its name be typed otherwise."""
    return (_FIRST_CODES.get(team, team) if league == NHL else team).casefold()


def with_full_name(team: str) -> str:
    """`TOR Toronto Maple Leafs`; any other team as it is."""
    return f"{team} {NHL_TEAMS[team]}" if team in NHL_TEAMS else team
