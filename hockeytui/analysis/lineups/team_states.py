"""How the two teams of a match-up have been playing: their shares, special teams, form and shots."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from hockeytui.analysis.common.form import FORM_GAMES
from hockeytui.analysis.players.players_table import all_players
from hockeytui.analysis.teams.one_team_tables import TeamTables
from hockeytui.analysis.teams.standings import record_of
from hockeytui.analysis.teams.team_findings import own_row, place_in, recent_record
from hockeytui.core.one_team import own_games

_OF_THE_SEASON = ("xgf_pct", "pp_pct", "pk_pct")


def team_states(teams: Sequence[TeamTables]) -> pd.DataFrame:
    """A row for each team that has played. Form is unknown until there are more games than it covers."""
    rows = []
    for tables in teams:
        league = tables.league()
        if (own := own_row(league, tables.team)) is None:
            continue
        row = {"team": tables.team, "team_record": record_of(own)}
        for name in _OF_THE_SEASON:
            row |= {
                name: own[name],
                f"{name}_place": place_in(league, own, name) if pd.notna(own[name]) else "",
            }
        rows.append(row | (_form(tables) if own["games"] > FORM_GAMES else {}))
    return pd.DataFrame(rows)


def _form(tables: TeamTables) -> dict[str, object]:
    form: dict[str, object] = {"recent_record": recent_record(tables)}
    if len(rolling := tables.form()):
        form["form_xgf_pct"] = rolling["form_xgf_pct"].iloc[-1]
    lately = own_games(tables.library, replace(tables.filters, last=FORM_GAMES), tables.team)
    for best in all_players(tables.library, lately).nlargest(1, ["points", "goals"]).to_dict("records"):
        form["top_scorer"] = f"{best['short']} {best['goals']:.0f}+{best['assists']:.0f}"
    return form


def attack_against_defence(away: pd.DataFrame, home: pd.DataFrame) -> pd.DataFrame:
    """Both teams' shots, in the order that puts each attack's map over that of the defence that it meets."""
    sides = ((away, "for"), (home, "against"), (home, "for"), (away, "against"))
    return pd.concat([shots[shots["side"] == side] for shots, side in sides], ignore_index=True)
