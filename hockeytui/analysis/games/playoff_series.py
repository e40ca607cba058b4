"""Where each playoff game stands in its series."""

from collections import Counter

import pandas as pd

from models.race.series import games_in_round, wins_needed
from store.labels import NHL, SeasonKey, split_nhl_game_id
from store.league_rules import Rules

SERIES_COLUMNS = ["playoff_round", "series_game", "away_wins", "home_wins"]
_BUBBLE = "2019-20"  # whose ids have a round 0: a round robin for seeds, and a qualifying round


def with_series(games: pd.DataFrame, key: SeasonKey) -> pd.DataFrame:
    """Playoff games in order, with the SERIES_COLUMNS. The wins are those before the game.

    `games` have game_id, away, home and winner. Where an NHL id shows a game missing, so are the wins.
    """
    series_of: dict[str, list[frozenset[str]]] = {}
    played: Counter[frozenset[str]] = Counter()
    wins: Counter[tuple[frozenset[str], str]] = Counter()
    rows = []
    for game_id, away, home, winner in games[["game_id", "away", "home", "winner"]].itertuples(index=False):
        pair = frozenset((away, home))
        numbered = _numbered(game_id, key)
        if numbered == (0, 0) or not (away and home):
            rows.append((*(numbered if numbered and all(numbered) else (None, None)), None, None))
            continue
        if not played[pair]:
            for team in pair:
                series_of.setdefault(team, []).append(pair)
        played[pair] += 1
        round_, game = numbered or (1 + max(series_of[team].index(pair) for team in pair), played[pair])
        score = [wins[pair, team] if game == played[pair] else None for team in (away, home)]
        rows.append((round_, game, *score))
        wins[pair, winner] += 1
    return games.join(pd.DataFrame(rows, games.index, SERIES_COLUMNS, "Int64"))


def _numbered(game_id: str, key: SeasonKey) -> tuple[int, int] | None:
    """The round and the game in an NHL id such as 2023030415. (0, 0) is a game outside any series."""
    if key.league != NHL or not split_nhl_game_id(game_id):
        return None
    round_, series, game = map(int, game_id[7:])
    if key.season == _BUBBLE:
        return (round_ + 1, game) if round_ or series > 1 else (0, 0)
    return (round_, game) if round_ and series else None


def best_of(rules: Rules, playoff_round: int) -> int:
    """A league that has stated no playoffs is taken to play seven games."""
    return games_in_round(rules.playoffs.best_of if rules.playoffs else (7,), playoff_round)


def score_in_words(wins: dict[str, int], games: int | None) -> str:
    """`FLA leads 3-1`, in a series of at most that many `games`, if that is known."""
    (leader, most), (_, fewest) = sorted(wins.items(), key=lambda team: -team[1])
    if most == fewest:
        return f"the series is level at {most}-{most}"
    return f"{leader} {'wins' if games and most >= wins_needed(games) else 'leads'} {most}-{fewest}"


def place_in_series(game: pd.Series, rules: Rules) -> str:
    """`round 4, game 5: FLA leads 3-2`, after a game of `with_series`; empty outside any series."""
    if pd.isna(game["playoff_round"]):
        return ""
    place = f"round {game['playoff_round']}, game {game['series_game']}"
    if pd.isna(game["away_wins"]) or not game["winner"]:
        return place
    wins = {game[side]: game[f"{side}_wins"] + (game[side] == game["winner"]) for side in ("away", "home")}
    return f"{place}: {score_in_words(wins, rules.playoffs and best_of(rules, game['playoff_round']))}"
