"""A simulated season as files in the NHL's formats, so that it takes the same way in as a real one."""

from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from hockeytui.demo import SIMULATED
from hockeytui.demo.bench import Bench
from hockeytui.demo.game import SimulatedGame, clock
from hockeytui.demo.league import DemoLeague
from store.progress import Progress


def schedule(league: DemoLeague) -> Iterator[tuple[date, str, str]]:
    """(day, home, away): round robins, every third day."""
    teams = list(league.rosters)
    for round_number in range(league.spec.games_per_team):
        day = date(league.spec.start_year, 10, 5) + timedelta(days=3 * round_number)
        for one, other in zip(teams[: len(teams) // 2], teams[::-1], strict=False):
            yield (day, one, other) if round_number % 2 else (day, other, one)
        teams.insert(1, teams.pop())


def write_season(league: DemoLeague, folder: Path, progress: Progress = lambda *_: None) -> None:
    """Writes ID_plays.json and ID_shifts.json for each game."""
    folder.mkdir(parents=True, exist_ok=True)
    games = list(schedule(league))
    for number, (day, home, away) in enumerate(games, 1):
        game_id = league.spec.start_year * 1_000_000 + 20_000 + number
        random = Random(f"{league.spec.seed} {game_id}")
        game = SimulatedGame((Bench(league, home, random), Bench(league, away, random)), random)
        for name, content in (("plays", _plays(game, game_id, day)), ("shifts", _shifts(game, game_id))):
            (folder / f"{game_id}_{name}.json").write_bytes(
                msgspec.json.encode(content | {"league": SIMULATED})
            )
        progress("Simulating a season", number, len(games))


def _plays(game: SimulatedGame, game_id: int, day: date) -> dict[str, Any]:
    spots = [
        {
            "teamId": side + 1,
            "playerId": player.id,
            "firstName": {"default": player.name.split()[0]},
            "lastName": {"default": player.name.split()[1]},
            "sweaterNumber": player.number,
            "positionCode": player.position,
            "shootsCatches": player.shoots,
        }
        for side, bench in enumerate(game.benches)
        for player in bench.dressed
    ]
    home, away = (
        {"id": side + 1, "abbrev": bench.team, "score": game.score[side]}
        for side, bench in enumerate(game.benches)
    )
    header = {
        "id": game_id,
        "gameDate": day.isoformat(),
        "gameState": "OFF",
        "gameOutcome": {"lastPeriodType": game.last_period_type},
        "homeTeam": home,
        "awayTeam": away,
    }
    return header | {"rosterSpots": spots, "plays": game.plays}


def _shifts(game: SimulatedGame, game_id: int) -> dict[str, Any]:
    rows = [
        {
            "gameId": game_id,
            "playerId": player.id,
            "teamAbbrev": bench.team,
            "period": period,
            "startTime": clock(start),
            "endTime": clock(end),
        }
        for bench in game.benches
        for player, period, start, end in bench.shifts
    ]
    return {"data": rows}
