"""The NHL's divisions and conferences, season by season."""

from typing import NamedTuple

LAST_KNOWN_YEAR = 2025  # a later season has these divisions until its own standings are read


class Division(NamedTuple):
    name: str
    conference: str  # empty in a league without any
    teams: tuple[str, ...]


# By the year from which each holds. A club that moved without changing division has its first code here.
_ALIGNMENTS = {
    2000: {
        ("Atlantic", "Eastern"): "NJD NYI NYR PHI PIT",
        ("Northeast", "Eastern"): "BOS BUF MTL OTT TOR",
        ("Southeast", "Eastern"): "ATL CAR FLA TBL WSH",
        ("Central", "Western"): "CBJ CHI DET NSH STL",
        ("Northwest", "Western"): "CGY COL EDM MIN VAN",
        ("Pacific", "Western"): "ANA DAL LAK PHX SJS",
    },
    2013: {
        ("Atlantic", "Eastern"): "BOS BUF DET FLA MTL OTT TBL TOR",
        ("Metropolitan", "Eastern"): "CAR CBJ NJD NYI NYR PHI PIT WSH",
        ("Central", "Western"): "CHI COL DAL MIN NSH STL WPG",
        ("Pacific", "Western"): "ANA CGY EDM LAK PHX SJS VAN VGK",
    },
    2020: {
        ("North", ""): "CGY EDM MTL OTT TOR VAN WPG",
        ("East", ""): "BOS BUF NJD NYI NYR PHI PIT WSH",
        ("Central", ""): "CAR CBJ CHI DAL DET FLA NSH TBL",
        ("West", ""): "ANA ARI COL LAK MIN SJS STL VGK",
    },
    2021: {
        ("Atlantic", "Eastern"): "BOS BUF DET FLA MTL OTT TBL TOR",
        ("Metropolitan", "Eastern"): "CAR CBJ NJD NYI NYR PHI PIT WSH",
        ("Central", "Western"): "ARI CHI COL DAL MIN NSH STL WPG",
        ("Pacific", "Western"): "ANA CGY EDM LAK SEA SJS VAN VGK",
    },
}


def nhl_divisions(year: int | None) -> tuple[Division, ...]:
    since = [first for first in _ALIGNMENTS if first <= (year or LAST_KNOWN_YEAR)]
    alignment = _ALIGNMENTS[since[-1]] if since else {}
    return tuple(Division(*names, tuple(teams.split())) for names, teams in alignment.items())
