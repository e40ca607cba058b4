"""Versions of the work that makes stored games. Raising one brings a correction to old databases."""

from typing import NamedTuple

# Raise it when assembly, or the frames that a fit's snapshot holds, change: games are then assembled again
# from their records, and their fits go stale.
ASSEMBLY_VERSION = 1
# Raise it when a reader keeps more or reads better, and say below what its older records lack.
READERS_VERSION = 1


class Shortfall(NamedTuple):
    """What a source's records lack if they were read before a version of the readers."""

    files: str
    lacking: str
    mended_in: int


_SCRAPED = "shootout winners, and corrections to players and penalties"
SHORTFALLS = {
    "nhl-play-by-play": Shortfall("NHL play-by-play", "shootout winners and final scores", 1),
    "nhl-archived-feed": Shortfall("NHL game feed", "shootout winners, final scores and birth dates", 1),
    "hockey-scraper-events": Shortfall("hockey_scraper", _SCRAPED, 1),
    "hockeyr": Shortfall("hockeyR", _SCRAPED, 1),
    "sportsdataverse": Shortfall("sportsdataverse", _SCRAPED, 1),
    "big-data-cup": Shortfall("Big Data Cup", "the receivers and outcomes of passes", 1),
    "irl-dk": Shortfall("IRL-DK", "the receivers and outcomes of passes", 1),
    "csv": Shortfall("CSV", "corrections to names, goals, clocks and locations", 1),
    "csv-shifts": Shortfall("CSV shift", "corrections to names and clocks", 1),
}
