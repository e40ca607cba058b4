"""Prints the figures of docs/performance.md: `python -m tests.benchmarks [PART...]`. Needs a Unix."""

import tarfile
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import dense, interaction, race, seasons
from tests.bytecode import compile_the_source
from tests.shared import SEASONS

PARTS = {
    "season": seasons.one_season,
    "night": seasons.one_more_night,
    "race": race.ten_thousand_seasons,
    "app": interaction.start_and_keys,
    "ten": seasons.ten_seasons,
    "dense": dense.dense_season,
}


def main():
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    parser.add_argument("--games", type=Path, help="2013-14, already unpacked")
    args = parser.parse_args()
    compile_the_source()
    with TemporaryDirectory() as folder:
        scratch, games = Path(folder), args.games
        if games is None and args.parts != ["dense"]:
            with tarfile.open(SEASONS / "2013-14.tar.xz") as archive:
                archive.extractall(scratch, filter="data")
            games = scratch / "2013-14"
        for part in args.parts or PARTS:
            print(PARTS[part].__doc__, flush=True)
            PARTS[part](games, scratch)


if __name__ == "__main__":
    main()
