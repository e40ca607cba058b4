"""What the steps and the queries of one season all start from."""

from collections import Counter
from functools import cached_property

import numpy as np
import pandas as pd

from hockeytui.core.text import surname
from models.season import Season
from models.season.box_score import BoxScore
from models.season.cells import Cells
from models.season.on_ice import OnIce
from models.season.positions import groups_of_players, kinds_of


def player_identities(season: Season) -> pd.DataFrame:
    """(P,) player_id, name, label, short, team (all of them, in order), latest_team, position, group.

    `label` is the name, with position and number where two players share it. `short` is the surname,
    with as much more as tells him from his teammates.
    """
    players = season.players
    played = pd.DataFrame(
        {"player": season.appearances["player"], "team": pd.Categorical(season.appearance_team)}
    )
    teams: dict[int, list[str]] = {}
    for player, team in played.drop_duplicates().itertuples(index=False):
        teams.setdefault(player, []).append(team)
    label = players["name"].copy()
    for row in np.flatnonzero(label.duplicated(keep=False)).tolist():
        number = players["number"].iloc[row]
        sweater = f"#{number:.0f}" if pd.notna(number) else ""
        details = f"{players['position'].iloc[row]} {sweater}".strip()
        label.iloc[row] += f" ({details})"
    twins = label.duplicated(keep=False)
    label[twins] = players["name"][twins] + " (" + players["player_id"][twins] + ")"
    return players[["player_id", "name", "position", "number"]].assign(
        label=label,
        short=_short_names(label.tolist(), teams),
        team=["/".join(teams.get(player, [])) for player in players.index],
        latest_team=played.drop_duplicates("player", keep="last").set_index("player")["team"].astype("str"),
        group=pd.array(groups_of_players(players["position"]), dtype="str"),
    )


def _short_names(labels: list[str], teams: dict[int, list[str]]) -> list[str]:
    short = [surname(label) for label in labels]
    with_initial = [f"{label[0]}. {name}" for label, name in zip(labels, short, strict=True)]
    for longer in (with_initial, labels):
        bearers = Counter((short[player], team) for player, names in teams.items() for team in names)
        shared = {
            player for player, names in teams.items() if any(bearers[short[player], t] > 1 for t in names)
        }
        short = [longer[player] if player in shared else name for player, name in enumerate(short)]
    return short


def pair_identities(on_ice: OnIce, players: pd.DataFrame) -> pd.DataFrame:
    """(Q,) team, each player's id and label, and the kind of pair."""
    table = on_ice.pair_table
    first, second = (players.iloc[table[column]].reset_index(drop=True) for column in ("first", "second"))
    return pd.DataFrame(
        {
            "team": table["team"],
            "player1_id": first["player_id"],
            "player1": first["label"],
            "player2_id": second["player_id"],
            "player2": second["label"],
            "pair": first["short"] + " + " + second["short"],
            "kind": pd.array(kinds_of(players["position"], on_ice.pair_members), dtype="str"),
        }
    )


class Games:
    """A season's games as a fit saw them, and who played in them. It outlasts any one fit."""

    def __init__(self, on_ice: OnIce) -> None:
        self.on_ice = on_ice

    @cached_property
    def cells(self) -> Cells:
        return Cells.of(self.on_ice.season)

    @cached_property
    def box_score(self) -> BoxScore:
        return BoxScore(self.on_ice.season)

    @cached_property
    def players(self) -> pd.DataFrame:
        return player_identities(self.on_ice.season)

    @cached_property
    def player_rows(self) -> dict[str, int]:
        """By id. Where a view repeats an id, it is the first row."""
        ids = self.on_ice.season.players["player_id"].drop_duplicates()
        return dict(zip(ids.tolist(), ids.index.tolist(), strict=True))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return pair_identities(self.on_ice, self.players)
