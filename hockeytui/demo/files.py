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

_GAMES_TO_COME = 14  # of each team


def schedule(league: DemoLeague, games_per_team: int) -> Iterator[tuple[date, str, str]]:
    """(day, home, away): round robins, every third day."""
    teams = list(league.rosters)
    for round_number in range(games_per_team):
        day = date(league.spec.start_year, 10, 5) + timedelta(days=3 * round_number)
        for one, other in zip(teams[: len(teams) // 2], teams[::-1], strict=False):
            yield (day, one, other) if round_number % 2 else (day, other, one)
        teams.insert(1, teams.pop())


def write_season(league: DemoLeague, folder: Path, progress: Progress = lambda *_: None) -> None:
    """Writes ID_plays.json and ID_shifts.json for each game."""
    folder.mkdir(parents=True, exist_ok=True)
    games = list(schedule(league, league.spec.games_per_team))
    for number, (day, home, away) in enumerate(games, 1):
        game_id = league.spec.start_year * 1_000_000 + 20_000 + number
        random = Random(f"{league.spec.seed} {game_id}")
        game = SimulatedGame((Bench(league, home, random), Bench(league, away, random)), random)
        for name, content in (("plays", _plays(game, game_id, day)), ("shifts", _shifts(game, game_id))):
            (folder / f"{game_id}_{name}.json").write_bytes(
                msgspec.json.encode(content | {"league": SIMULATED})
            )
        progress("Simulating a season", number, len(games))


def write_season_ahead(league: DemoLeague, folder: Path) -> None:
    """Writes the league's rules, and a sheet of its games to come."""
    teams = list(league.rosters)
    rules = [
        f'league = "{SIMULATED}"',
        "playoffs = {places = 4, per_division = 1}",
        f"divisions = {{Coast = {teams[::2]}, Inland = {teams[1::2]}}}",
    ]
    (folder / "league.toml").write_text("\n".join(rules), "utf-8")
    games = list(schedule(league, league.spec.games_per_team + _GAMES_TO_COME))[league.spec.games :]
    rows = [f"{day},{home},{away},{SIMULATED}" for day, home, away in games]
    (folder / "schedule.csv").write_text("\n".join(["date,home,away,league", *rows]), "utf-8")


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
