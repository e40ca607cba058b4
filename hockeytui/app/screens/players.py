"""Screen 1: the leaderboards."""

from dataclasses import replace

from hockeytui.app.explorer import Explorer
from hockeytui.app.sheet import ROWS, SCOPE, table_sheet
from hockeytui.cards.player import player_card
from hockeytui.queries.players import all_players
from hockeytui.queries.salaries import salary_note, with_salaries

_WHO = ("label", "team", "position", "games", "toi_seconds")


def create() -> Explorer:
    adjusted = table_sheet(
        "players",
        "Adjusted",
        columns=(
            *_WHO, "rating_net", "rating_offence", "rating_defence", "direct_impact", "impact_net_per60",
            "goals", "assists", "rating_net_low", "rating_net_high",
        ),
        filters=ROWS,
        sort="rating_net",
        everything=lambda library, filters: with_salaries(all_players(library, filters), filters),
        side=lambda library, filters, row: player_card(library, filters, row["player_id"], narrow=True),
        note="By rating: goals per 60 at 5v5, net of teammates and opponents. Tab for the papers' ranking.",
    )  # fmt: skip
    papers = replace(
        adjusted,
        title="Papers' ranking",
        columns=(
            *_WHO, "rank", "direct_impact", "direct_impact_per60", "goals", "assists", "points", "shots",
            "salary", "direct_per_million", "net_per_million",
        ),
        filters=(*ROWS, "salaries"),
        sort="direct_impact",
        notice=lambda library, filters: salary_note(all_players(library, filters), filters),
        note="By the impact of his own actions. Rank is among forwards or defence; K shows them apart.",
    )  # fmt: skip
    on_ice = replace(
        adjusted,
        title="On ice",
        columns=(
            "label", "team", "toi_seconds", "impact_for", "impact_against", "impact_net", "impact_net_per60",
            "cf_pct", "cf_pct_rel", "xgf_pct", "xgf_pct_rel", "gf_pct", "gf_pct_rel", "pdo", "pdo_rel",
            "offensive_start_pct", "plus_minus", "impact_total",
        ),
        sort="impact_net",
        needs_ice_time=True,
        note="What happened with each player on the ice. Not adjusted for his company.",
    )  # fmt: skip
    credits = replace(
        papers,
        title="Credits",
        columns=(
            "label", "team", "direct_impact", "ixg", "finishing", "primary_assists", "assist_xg", "blocks",
            "block_xg", "penalties_drawn", "drawn_impact", "faceoffs_lost", "faceoff_loss_impact",
        ),
        note="What direct impact misses: finishing, assists, blocks, penalties drawn and faceoffs lost.",
    )  # fmt: skip
    goalies = table_sheet("goalies", filters=(*SCOPE, "team", "search"), sort="gsax", link=lambda *_: None)
    return Explorer([adjusted, papers, on_ice, credits, goalies], "players")
