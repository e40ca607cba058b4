"""Finds players and teams by what people type: in any order, by fragment, without accents, with a typo."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from hockeytui.core.errors import QueryError
from hockeytui.core.text import first_few, fold
from store.nhl_teams import NHL_TEAMS, with_full_name

_NO_FIT, _TYPO, _INSIDE, _START, _WHOLE_WORD = range(5)
_SHORTEST_WITH_TYPO = 4
_CANDIDATES_LISTED = 12


def split_teams(cell: str, known: Collection[str]) -> list[str]:
    """The teams in a cell. The longest known name wins, so `Owls/Hares/Lynx` may be two teams."""
    parts = cell.split("/")
    teams = []
    while parts:
        lengths = range(len(parts), 1, -1)
        length = next((length for length in lengths if "/".join(parts[:length]) in known), 1)
        teams.append("/".join(parts[:length]))
        del parts[:length]
    return teams


def _exact_score(word: str, name: str) -> int:
    if word not in name:
        return _NO_FIT
    if f" {word} " in f" {name} ":
        return _WHOLE_WORD
    return _START if f" {word}" in f" {name}" else _INSIDE


def word_scores(word: str, names: Sequence[str]) -> np.ndarray:
    """How well a folded word fits each folded name: 4 whole word, 3 its start, 2 inside, 1 typo, 0 not.

    A typo is allowed for only if the word fits no name as it is.
    """
    scores = [_exact_score(word, name) for name in names]
    if any(scores) or len(word) < _SHORTEST_WITH_TYPO or word.isdigit():
        return np.array(scores, int)
    from rapidfuzz.distance import OSA

    def near(part: str) -> bool:
        return any(OSA.distance(word, part[: len(word) + extra], score_cutoff=1) <= 1 for extra in (-1, 0, 1))

    return np.array([_TYPO if any(map(near, name.split())) else _NO_FIT for name in names], int)


def name_scores(text: str, names: Sequence[str]) -> np.ndarray:
    """0 unless every word of the text fits the name; higher for a closer fit."""
    folded = [fold(name) for name in names]
    if not (words := fold(text).split()):
        return np.zeros(len(names), int)
    scores = np.array([word_scores(word, folded) for word in words])
    return scores.sum(axis=0) * scores.all(axis=0)


def matching_players(players: pd.DataFrame, text: str) -> pd.DataFrame:
    """The rows that fit an id or a name best. `players` has player_id and label."""
    for exact in (players["player_id"] == text.strip(), players["label"].map(fold) == fold(text)):
        if exact.any():
            return players[exact]
    scores = name_scores(text, players["label"].tolist())
    return players[(scores > 0) & (scores == scores.max(initial=0))]


def find_player(players: pd.DataFrame, text: str) -> pd.Series:
    """The one player meant. The error lists the candidates. `players` also has team and position."""
    found = matching_players(players, text)
    if found.empty:
        raise QueryError(f"No player matches {text!r}. Check the spelling and the season.")
    if len(found) > 1:
        lines = [
            f"  {row.label}  {row.position} {row.team}  id {row.player_id}" for row in found.itertuples()
        ]
        heading = f"{text!r} could be any of these. Give more of the name, or the id."
        raise QueryError("\n".join([heading, *first_few(lines, _CANDIDATES_LISTED, "players")]))
    return found.iloc[0]


def teams_meant(text: str, teams: Sequence[str]) -> list[str]:
    """Those with this code or name, or else those whose name holds it best."""
    word = fold(text)
    if exact := [team for team in teams if fold(team) == word]:
        return exact
    if word.upper() in NHL_TEAMS:  # COL never means Columbus, even where Colorado is missing
        teams = [team for team in teams if team not in NHL_TEAMS]
    scores = [_exact_score(word, fold(with_full_name(team))) for team in teams]
    least = _INSIDE if len(word) >= _SHORTEST_WITH_TYPO else _START
    best = max([least, *(min(score, _START) for score in scores)])
    return [team for team, score in zip(teams, scores, strict=True) if word and score >= best]


def resolve_team(text: str, teams: Sequence[str]) -> str:
    """The one team meant. Give it all of a season's teams, so that the answer depends on no filter."""
    found = teams_meant(text, teams)
    if len(found) != 1:
        raise QueryError(f"{text!r} is not one team. Choose from {', '.join(found or teams)}.")
    return found[0]


def search_rows(
    frame: pd.DataFrame,
    text: str,
    columns: Sequence[str],
    teams: Sequence[str] = (),
    names: Sequence[str] = (),
) -> np.ndarray:
    """Whether every word of the text is in one of a row's columns. A word that is a team's code means it.

    `teams` and `names` are the season's, which are no typos of others even where no row has them.
    """
    chosen = np.ones(len(frame), bool)
    if not columns:
        return chosen
    codes, values = pd.factorize(pd.concat([frame[column].astype("str") for column in columns]).fillna(""))
    codes_by_column = codes.reshape(len(columns), -1)
    folded = [fold(value) for value in (*values.tolist(), *teams, *names)]
    team_words = {word for team in teams for word in fold(team).split()}
    for word in fold(text).split():
        scores = word_scores(word, folded)[codes_by_column]
        fits = scores.any(axis=0)
        if "team" in columns:
            on_team = scores[list(columns).index("team")] == _WHOLE_WORD
            if on_team.any() or word in team_words:
                fits = on_team
        chosen &= fits
    return chosen
