"""Versions of the work that makes stored games. Raising one brings a correction to old databases."""

from typing import NamedTuple

# Raise it when assembly, or the frames that a fit's snapshot holds, change: games are then assembled again
# from their records, and their fits go stale.
ASSEMBLY_VERSION = 2
# Raise it when a reader keeps more or reads better, and say below what its older records lack.
READERS_VERSION = 2


class Shortfall(NamedTuple):
    """What a source's records lack if they were read before a version of the readers."""

    files: str
    lacking: dict[int, str]  # by the version that mended it


_MATCH = "ten-minute match penalties"
_SCRAPED = {1: "shootout winners, and corrections to players and penalties", 2: _MATCH}
_PASSES = {1: "the receivers and outcomes of passes"}
SHORTFALLS = {
    "nhl-play-by-play": Shortfall("NHL play-by-play", {1: "shootout winners and final scores", 2: _MATCH}),
    "nhl-archived-feed": Shortfall(
        "NHL game feed",
        {1: "shootout winners, final scores and birth dates", 2: f"{_MATCH} and the box score's checks"},
    ),
    "hockey-scraper-events": Shortfall("hockey_scraper", _SCRAPED),
    "hockeyr": Shortfall("hockeyR", _SCRAPED),
    "sportsdataverse": Shortfall("sportsdataverse", _SCRAPED),
    "big-data-cup": Shortfall("Big Data Cup", _PASSES),
    "irl-dk": Shortfall("IRL-DK", _PASSES),
    "csv": Shortfall(
        "CSV",
        {
            1: "corrections to names, goals, clocks and locations",
            2: "any column of shots' outcomes, and accents from Eastern European code pages",
        },
    ),
    "csv-shifts": Shortfall("CSV shift", {1: "corrections to names and clocks"}),
}
