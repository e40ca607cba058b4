"""The league with passes as files in hockeytui's own CSV, so that it takes the same way in as a club's."""

import csv
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from hockeytui.demo import WITH_PASSES
from hockeytui.demo.bench import Bench
from hockeytui.demo.files import schedule
from hockeytui.demo.league import DemoLeague
from hockeytui.demo.passing.game import SimulatedPassingGame, make_tables
from hockeytui.demo.passing.rules import PLANTED_REWARD
from store.progress import Progress

_SECOND_LINE_CENTRE = 4  # his place in a roster; he is not the one who gets the most ice time
_COLUMNS = (
    "game_id", "league", "date", "home_team", "away_team", "period", "clock", "team", "event", "player", "x",
    "y", "receiver", "target_x", "target_y", "completed", "opponent", "assist1", "assist2", "minutes", "end",
    "name", "position", "number", "shoots",
)  # fmt: skip


def playmakers(league: DemoLeague) -> set[int]:
    """The ids of the planted playmakers, one on each team."""
    return {roster[_SECOND_LINE_CENTRE].id for roster in league.rosters.values()}


def write_passing_season(
    league: DemoLeague, folder: Path, progress: Progress = lambda *_: None, pace: float = 1.0
) -> None:
    """Writes a file for each game. At a `pace` of 1 a game has about 1,500 events."""
    folder.mkdir(parents=True, exist_ok=True)
    tables = make_tables(PLANTED_REWARD)
    games = list(schedule(league, league.spec.games_per_team))
    for number, (day, home, away) in enumerate(games, 1):
        game_id = f"{league.spec.start_year}-{number}"
        random = Random(f"{league.spec.seed} {game_id}")
        benches = Bench(league, home, random), Bench(league, away, random)
        game = SimulatedPassingGame(benches, tables, playmakers(league), random, pace)
        about = {"game_id": game_id, "league": WITH_PASSES, "date": day, "home_team": home, "away_team": away}
        with (folder / f"{game_id}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, _COLUMNS)
            writer.writeheader()
            for rows in (game.plays, *map(_roster_and_shifts, benches)):
                writer.writerows(about | row for row in rows)
        progress("Simulating a season with passes", number, len(games))


def _roster_and_shifts(bench: Bench) -> Iterator[dict[str, Any]]:
    for player in bench.dressed:
        who = {
            "name": player.name,
            "position": player.position,
            "number": player.number,
            "shoots": player.shoots,
        }
        yield {"event": "roster", "team": bench.team, "player": player.id} | who
    for player, period, start, end in bench.shifts:
        when = {"period": period, "clock": start, "end": end}
        yield {"event": "shift", "team": bench.team, "player": player.id} | when
