"""A trade, or the candidates for one, as text and as a page."""

import pandas as pd

from hockeytui.analysis.players.salary_matching import salary_note
from hockeytui.analysis.trades.candidates import candidates, wanted_position
from hockeytui.analysis.trades.market import market_of
from hockeytui.analysis.trades.needs import Need
from hockeytui.analysis.trades.outcome import (
    DISPLACED,
    GAIN_COLUMNS,
    PART_COLUMNS,
    PROMOTED,
    Outcome,
    season_games,
    trade_outcome,
)
from hockeytui.analysis.trades.proposal import Offer, Trade
from hockeytui.core.brief import Brief, Listing
from hockeytui.core.filters import Filters
from hockeytui.core.season_view import SeasonView
from hockeytui.core.text import counted

ABOUT_A_PLAYER = ("position", "shoots", "age", "games", "toi_seconds", "value_goals", "salary")
MOVE_COLUMNS = ("label", "team", "trade_move", *ABOUT_A_PLAYER)
CANDIDATE_COLUMNS = (
    *("label", "team", "position", "age", "trade_goals", "trade_goals_low", "trade_goals_high"),
    *("trade_wins", "salary", "shoots", "toi_seconds", "displaces"),
)
SHORT_HEADINGS = {name: name.rpartition("_")[2] for name in GAIN_COLUMNS if name.endswith(("low", "high"))}
_ASSUMPTIONS = (
    "These are estimates from the ratings as they stand, with 90% intervals. They leave out ageing, "
    "injuries, contracts, draft picks and chemistry.",
    "A newcomer keeps the usual role, and takes the place of whoever left or else of the least-used regular "
    "at that position. Value is the player's own over the season so far, above a replacement.",
)


def trade_brief(view: SeasonView, filters: Filters, trade: Trade, games: int | None = None) -> Brief:
    outcome = trade_outcome(view, filters, trade, games)
    totals = ("team", *GAIN_COLUMNS, "salary_change")
    return Brief(
        trade_title(view, trade),
        _details(view, filters),
        findings(outcome),
        [
            Listing("teams", f"Over {counted(outcome.games, 'game')}", outcome.teams, totals, SHORT_HEADINGS),
            Listing("parts", "Where the goals come from", outcome.teams, ("team", *PART_COLUMNS)),
            Listing("moves", "Who moves", outcome.moves, MOVE_COLUMNS),
        ],
        _caveats(view, filters),
    )


def candidates_brief(
    view: SeasonView, filters: Filters, offer: Offer, need: Need, games: int | None, top: int
) -> Brief:
    games = games or season_games(view)
    table = candidates(view, filters, offer, need, games)
    said = findings(trade_outcome(view, filters, Trade(offer), games)) if offer.players else []
    if table.empty:
        said.append("Nobody on another team meets these limits.")
    else:
        best = table.iloc[0]
        said.append(
            f"With {best['label']} of {best['team']}, the best of {len(table):,}, {_gain(offer.team, best)}"
        )
    note = f"the change for {offer.team} over {counted(games, 'game')}"
    return Brief(
        candidates_title(view, offer),
        [*_details(view, filters), *limits(view, filters, offer, need)],
        said,
        [Listing("candidates", "Candidates", table, candidate_columns(table), SHORT_HEADINGS, note, top)],
        _caveats(view, filters),
    )


def candidate_columns(table: pd.DataFrame) -> tuple[str, ...]:
    """Where every candidate would fill an open place, nobody sits."""
    anyone_sits = "displaces" in table and table["displaces"].fillna("").ne("").any()
    return tuple(name for name in CANDIDATE_COLUMNS if anyone_sits or name != "displaces")


def trade_title(view: SeasonView, trade: Trade) -> str:
    given = _names(view, trade.first)
    if trade.second is None:
        return f"{trade.first.team} without {given}"
    return f"{trade.first.team} sends {given} to {trade.second.team} for {_names(view, trade.second)}"


def candidates_title(view: SeasonView, offer: Offer) -> str:
    in_place_of = f", in place of {_names(view, offer)}" if offer.players else ""
    return f"Candidates for {offer.team}{in_place_of}"


def limits(view: SeasonView, filters: Filters, offer: Offer, need: Need) -> list[str]:
    position = wanted_position(view, offer, need)
    minutes = [f"{filters.min_toi:g} min or more"] if filters.min_toi else []
    return ["any position" if position == "any" else position, *need.in_words(), *minutes]


def findings(outcome: Outcome) -> list[str]:
    """A sentence or two for each team."""
    sentences = []
    for _, side in outcome.teams.iterrows():
        moves = outcome.moves[outcome.moves["team"] == side["team"]]
        knock_on = moves[moves["trade_move"].isin([PROMOTED, DISPLACED])]
        changes = "; ".join(knock_on["short"] + " " + knock_on["trade_move"])
        sentence = f"Over {counted(outcome.games, 'game')}, {_gain(side['team'], side)}"
        sentences.append(f"{sentence} {changes}." if changes else sentence)
    return sentences


def _gain(team: str, row: pd.Series) -> str:
    goals = row["trade_goals"]
    low = row["trade_goals_low"]
    high = row["trade_goals_high"]
    if low == high == 0:
        return f"{team} is unchanged, as it dresses the same players."
    doubt = " It could go either way." if low < 0 < high else ""
    size = f"{abs(goals):.1f} goals ({low:+z.1f} to {high:+z.1f}), or {abs(row['trade_wins']):.1f} wins"
    return f"{team} {'gains' if goals >= 0 else 'loses'} {size}.{doubt}"


def _names(view: SeasonView, offer: Offer) -> str:
    return ", ".join(view.players["label"][list(offer.players)]) or "nobody"


def _details(view: SeasonView, filters: Filters) -> list[str]:
    return [str(view.entry.key), *([f"as of {filters.as_of}"] if filters.as_of else [])]


def _caveats(view: SeasonView, filters: Filters) -> list[str]:
    about_salaries = salary_note(market_of(view).assign(team=view.players["team"]), filters)
    return [*_ASSUMPTIONS, *([about_salaries] if about_salaries else [])]
