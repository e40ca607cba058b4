"""A slash in a team's name, beside the slash between a traded player's teams. The teams are fictional."""

import pytest

from hockeytui.cli import main
from hockeytui.core.names import split_teams
from tests.leagues import export
from tests.store.tables import club_row, to_csv

MERGED = "Owls/Hares"


@pytest.mark.parametrize(
    ("cell", "teams"),
    [("ALD/BRH", ["ALD", "BRH"]), (MERGED, [MERGED]), (f"Lynx/{MERGED}/Owls", ["Lynx", MERGED, "Owls"])],
)
def test_a_cell_is_split_into_whole_names(cell, teams):
    assert split_teams(cell, {MERGED}) == teams


def test_a_team_with_a_slash_is_one_team(tmp_path):
    def game(game_id, home, players):
        about = {"game_id": game_id, "date": f"2025-01-1{game_id}", "home_team": home, "x": 70, "y": 3}
        rows = [club_row("goal", 60 * turn, home, one, **about) for turn, one in enumerate(players, 1)]
        return [*rows, club_row("shot", 600, "Foxes", "Ola Vik", **about)]

    rows = game(1, MERGED, ["Kim Ek", "Ida Alm"]) + game(2, "Owls/Lynx", ["Kim Ek", "Bo Rask"])
    (tmp_path / "ours.csv").write_text(to_csv(rows), encoding="utf-8")
    assert main(["--db", str(tmp_path / "a.db"), "import", str(tmp_path / "ours.csv")]) == 0
    players = export(tmp_path / "a.db", "players", "--team", MERGED)
    assert players.set_index("name")["team"].to_dict() == {"Kim Ek": MERGED, "Ida Alm": MERGED}
    assert players["goals"].tolist() == [1, 1]
    everyone = export(tmp_path / "a.db", "players").set_index("name")
    assert everyone.loc["Kim Ek", ["team", "goals"]].tolist() == [f"{MERGED}/Owls/Lynx", 2]
