"""Joins a user's salaries to the players table, by id or else by name."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import pandas as pd

from hockeytui.core.filters import Filters
from hockeytui.core.text import fold
from store.labels import normalise_season, season_label, season_start_year

if TYPE_CHECKING:
    from store.readers.salaries import Salary

MATCHED = "matched"
OTHER_SEASON = "other season"
_NAMED_IN_NOTE = 3
_LEAST_SHARE_OF_MEDIAN = 1e-3  # below it, an amount is in other units than the rest
_SUSPICIOUSLY_LOW = 10_000
_ON_THEIR_TEAMS = 0.9  # in the season next to a salary's own, fewer players than this are with its team


def with_salaries(players: pd.DataFrame, filters: Filters) -> pd.DataFrame:
    """The players table, with salary columns if `filters.salaries` names a file."""
    if not filters.salaries:
        return players
    rows = match_salaries(players, filters.salaries)
    rows = rows[rows["salary_match"] == MATCHED].drop_duplicates(["player_id", "salary_season"])
    salary = players["player_id"].map(rows.groupby("player_id")["salary"].sum()).astype(float)
    millions = salary.where(salary > 0) / 1e6
    return players.assign(
        salary=salary,
        direct_per_million=players["direct_impact"] / millions,
        net_per_million=players["impact_net"] / millions,
    )


def _read(path: str) -> list[Salary]:
    from store.readers.salaries import read_salaries  # its package loads every reader

    return read_salaries(Path(path).expanduser())


def match_salaries(players: pd.DataFrame, path: str | None) -> pd.DataFrame:
    """A row for each line of the file. `salary_match` says whether it was used, or why not."""
    salaries = _read(path) if path else []
    first, _, last = (players["season"].iloc[0] if len(players) else "").partition("..")
    by_id = {}
    by_name = defaultdict(list)
    for player in players[["player_id", "name", "team", "position"]].itertuples():
        by_id[player.player_id] = player
        by_name[_name_key(str(player.name))].append(player)

    candidates = [
        [by_id[one.player_id]] if one.player_id in by_id else _narrowed(by_name[_name_key(one.name)], one)
        for one in salaries
    ]
    seasons = _season_labels(salaries, candidates, first, last or first)
    usual = median([one.salary for one in salaries if one.salary] or [0])
    year = re.search(r"\d{4}", first)
    rows = []
    for one, found in zip(salaries, candidates, strict=True):
        season = seasons[one.season]
        under_contract = year is None or int(year[0]) in one.term
        faults = {
            OTHER_SEASON: not (_is_within(season, first, last or first) if season else under_contract),
            "unmatched": not found,
            "ambiguous": len(found) > 1,
            "no salary": one.salary is None,
            "too small": one.salary and one.salary < _LEAST_SHARE_OF_MEDIAN * usual,
            "no season": last and not season,  # one season's pay would be set against several seasons' play
        }
        match = next((fault for fault, holds in faults.items() if holds), MATCHED)
        player_id = found[0].player_id if len(found) == 1 else ""
        rows.append((one.line, one.name or one.player_id, player_id, season, one.salary, match))
    table = pd.DataFrame(
        rows, columns=["line", "name", "player_id", "salary_season", "salary", "salary_match"]
    )
    table = table.astype({"line": int, "player_id": "str", "salary": float})
    offers = table[table["salary_match"] == MATCHED].groupby(["player_id", "salary_season"])["salary"]
    table.loc[offers.transform("nunique").reindex(table.index) > 1, "salary_match"] = "conflicting"
    return table


def _is_within(season: str, first: str, last: str) -> bool:
    return season in (first, last) or first <= season <= last


def salary_note(players: pd.DataFrame, filters: Filters) -> str:
    """Sentences on unused lines and on what had to be assumed; empty if neither. Give it every player."""
    if not filters.salaries:
        return ""
    rows = match_salaries(players, filters.salaries)
    if rows.empty:
        return f"{filters.salaries} has a header, but no salaries."
    return " ".join(filter(None, [_unused_lines(rows), *_assumptions(rows, filters.salaries)]))


def _unused_lines(rows: pd.DataFrame) -> str:
    unused = rows[rows["salary_match"] != MATCHED]
    if (rows["salary_match"] == MATCHED).any():
        unused = unused[unused["salary_match"] != OTHER_SEASON]
    if unused.empty:
        return ""
    causes = ", ".join(f"{count} {cause}" for cause, count in Counter(unused["salary_match"]).items())
    names = ", ".join(unused["name"].head(_NAMED_IN_NOTE))
    return f"salaries not used: {causes}, such as {names}. `--table salaries` lists every line."


def _assumptions(rows: pd.DataFrame, path: str) -> Iterator[str]:
    written = [one.season for one in _read(path)]
    for year, season in dict(zip(written, rows["salary_season"], strict=True)).items():
        if _is_year(year) and year != season:
            yield f"The salaries' season {year} is read as {season}; if it is another, write it in that form."
            break
    if 0 < rows["salary"].median() < _SUSPICIOUSLY_LOW:
        yield "The salaries are read in full; if they are in thousands, head their column `salary (000)`."


def _is_year(season: str) -> bool:
    return len(season) == 4 and season.isdecimal()


def _season_labels(
    salaries: list[Salary], candidates: list[list[Any]], first: str, last: str
) -> dict[str, str]:
    """Our label for each season that the file names.

    A bare year is the season's first, unless the players' teams fit clearly better if it is the last.
    """

    def labels(years_back: int) -> dict[str, str]:
        return {
            season: season_label(int(season) - years_back)
            if _is_year(season) and season_start_year(first)
            else normalise_season(season)
            for season in {one.season for one in salaries}
        }

    def share_on_their_teams(reading: dict[str, str]) -> float:
        fits = [
            not one.team or _played_for(found[0], one.team)
            for one, found in zip(salaries, candidates, strict=True)
            if found and first <= reading[one.season] <= last
        ]
        return sum(fits) / len(fits) if fits else 0

    by_start = labels(0)
    by_end = labels(1)
    return (
        by_end
        if share_on_their_teams(by_end) >= _ON_THEIR_TEAMS > share_on_their_teams(by_start)
        else by_start
    )


def _played_for(player: Any, team: str) -> bool:
    return f"/{team}/".casefold() in f"/{player.team}/".casefold() or fold(team) == fold(player.team)


def _name_key(name: str) -> tuple[str, ...]:
    """The same for `Subban, P.K.` and `PK Subban`."""
    return tuple(sorted(fold(name).split()))


def _narrowed(namesakes: list[Any], salary: Salary) -> list[Any]:
    """Team, then position, tell namesakes apart. An id of the same kind as ours rules them all out."""
    namesakes = [
        one
        for one in namesakes
        if not (salary.player_id.isdigit() and len(salary.player_id) == len(one.player_id))
    ]
    on_team = [one for one in namesakes if _played_for(one, salary.team)] or namesakes
    is_defenceman = "D" in salary.position.upper().replace("FORWARD", "").replace("FWD", "")
    return [one for one in on_team if salary.position and (one.position == "D") == is_defenceman] or on_team
