"""The standings by division, conference and wild card."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from models.race.places import Places
from store.db.catalogue import SeasonEntry
from store.nhl_teams import club_of


def divisions_of(teams: Sequence[str], entry: SeasonEntry) -> pd.DataFrame:
    """division and conference for each team, or empty text."""
    league = entry.key.league
    known = {club_of(team, league): one[:2] for one in entry.rules.divisions for team in one.teams}
    rows = [known.get(club_of(team, league), ("", "")) for team in teams]
    return pd.DataFrame(rows, columns=["division", "conference"], dtype="str")


def places_of(groups: pd.DataFrame, entry: SeasonEntry) -> Places | None:
    """For the teams of `divisions_of`. None where the rules do not say who makes the playoffs."""
    playoffs = entry.rules.playoffs
    if playoffs is None or groups.empty:
        return None
    pools = groups.assign(league=entry.key.league)[playoffs.pool]
    if (pools == "").any() or (playoffs.per_division and (groups["division"] == "").any()):
        return None
    if pools.value_counts().min() < playoffs.places:
        return None
    pool, division = pd.factorize(pools)[0], pd.factorize(groups["division"])[0]
    sizes = groups.groupby([pool, division]).size()
    in_pool = sizes.groupby(level=0).size()  # divisions
    if sizes.min() < playoffs.per_division or in_pool.max() * playoffs.per_division > playoffs.places:
        return None
    is_fixed = playoffs.fixed_bracket and bool((in_pool == 2).all())
    return Places(pool, division, playoffs.places, playoffs.per_division, is_fixed)


def places_in_groups(teams: Sequence[str], entry: SeasonEntry) -> pd.DataFrame:
    """Each team's groups, its place in each, and holds_a_place, for teams in the league's order."""
    groups = divisions_of(teams, entry)
    places = None if entry.key.playoffs else places_of(groups, entry)
    merit = np.arange(len(teams))[None, ::-1]
    in_division = _places_within(groups["division"])
    seeded = groups
    beyond_sure = groups.iloc[:0]
    if places and places.per_division == 1:  # then the league lists the divisions' winners first
        seeded = groups.iloc[(-places.precedence(merit)[0]).argsort()]
    elif places and places.per_division:
        beyond_sure = groups[in_division > places.per_division]
    return groups.assign(
        division_standing=in_division,
        conference_standing=_places_within(seeded["conference"]),
        wild_card_standing=_places_within(beyond_sure["conference"].replace("", entry.key.league)),
        holds_a_place=pd.array(places.taken(merit)[0] if places else [None] * len(teams), "boolean"),
    )


def _places_within(groups: pd.Series) -> pd.Series:
    return (groups.groupby(groups).cumcount() + 1).astype("Int64").where(groups != "")


def by_division(teams: pd.DataFrame) -> pd.DataFrame:
    """Rows of the table `teams`, with standings_group and group_standing."""
    table = teams.sort_values(["conference", "division", "standing"], ignore_index=True)
    return table.assign(standings_group=table["division"], group_standing=table["division_standing"])


def by_playoff_place(teams: pd.DataFrame) -> pd.DataFrame:
    """Likewise: each division's sure places and then the wild cards, or else by conference or division."""
    if teams["wild_card_standing"].isna().all():
        if (teams["conference"] == "").all():
            return by_division(teams)
        table = teams.sort_values(["conference", "conference_standing"], ignore_index=True)
        return table.assign(standings_group=table["conference"], group_standing=table["conference_standing"])
    table = by_division(teams)
    is_wild = table["wild_card_standing"].notna()
    table.loc[is_wild, "standings_group"] = (table["conference"] + " wild card").str.strip()
    table.loc[is_wild, "group_standing"] = table["wild_card_standing"]
    return table.sort_values(["conference", "wild_card_standing"], na_position="first", ignore_index=True)
