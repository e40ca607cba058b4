"""What a trade does to each team, by the same model as the game forecasts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from hockeytui.analysis.ratings.stored_ratings import game_model_of
from hockeytui.analysis.trades.market import Shuffle, TeamDepth, priced_market
from hockeytui.analysis.trades.proposal import Offer, Trade
from hockeytui.core.filters import Filters
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.ratings.game_chance import Dressed
from models.ratings.result import with_bounds

PARTS = ("even", "pp", "pk", "penalties", "finishing", "goalie")
TRADE_GAINS = [f"trade_{unit}{bound}" for unit in ("goals", "wins") for bound in ("", "_low", "_high")]
PART_COLUMNS = [f"trade_{part}" for part in PARTS]
# The 5v5 ratings of real players who changed teams foretold this share of what others' did, and its standard
# error. docs/trades.md has the test.
HELD_ON_A_NEW_TEAM = 1.02
NEW_TEAM_DOUBT = 0.11
LEAVES, ARRIVES, PROMOTED, DISPLACED = "leaves", "arrives", "moves up", "sits out"


class TradeOutcome(NamedTuple):
    teams: pd.DataFrame  # a row for each side: the GAIN_COLUMNS and the PART_COLUMNS
    moves: pd.DataFrame  # a row for each player whose place changes, on each team
    games: int  # that the gains are counted over


def season_games(view: SeasonView) -> int:
    """Where the league's rules give no length, it is the most that any team has played."""
    if games := view.entry.rules.games:
        return games
    return int(pd.Series(view.season.game_teams.ravel()).value_counts().max())


def trade_outcome(view: SeasonView, filters: Filters, trade: Trade, games: int) -> TradeOutcome:
    market = priced_market(view, filters)
    model = game_model_of(view)
    teams = []
    moves = []
    for offer in trade.offers:
        chart = TeamDepth(view, offer.team)
        arriving = trade.arriving(offer)
        shuffle = chart.after(offer.players, arriving)
        before = _dressed(offer.team, chart.regulars)
        parts = games * (model.parts(_dressed(offer.team, shuffle.dressed)) - model.parts(before))
        side = gains(view, chart, [shuffle], games).assign(**{f"trade_{part}": parts[part] for part in PARTS})
        if "salary" in market:
            pay = market["salary"].to_numpy()
            side["salary_change"] = pay[list(arriving)].sum() - pay[list(offer.players)].sum()
        side.insert(0, "team", offer.team)
        teams.append(side)
        moves.append(_moves(market, offer, arriving, shuffle))
    table = labelled(pd.concat(teams, ignore_index=True).assign(games=games), [view.entry])
    return TradeOutcome(table, pd.concat(moves, ignore_index=True), games)


def gains(view: SeasonView, chart: TeamDepth, shuffles: Sequence[Shuffle], games: int) -> pd.DataFrame:
    """The GAIN_COLUMNS for each of one team's possible line-ups, against its regulars."""
    model = game_model_of(view)
    before = _dressed(chart.team, chart.regulars)
    changes = [model.change(before, _dressed(chart.team, shuffle.dressed)) * games for shuffle in shuffles]
    mean = np.array([change.mean for change in changes], float)
    variance = np.array([change.variance for change in changes], float) + (NEW_TEAM_DOUBT * mean) ** 2
    win = model.goals_per_win
    in_wins = with_bounds("trade_wins", mean / win, variance / win**2)
    return pd.DataFrame(with_bounds("trade_goals", mean, variance) | in_wins)


def _dressed(team: str, players: Sequence[int]) -> Dressed:
    return Dressed(team, players, ())  # the model knows which of them are goalies


def _moves(market: pd.DataFrame, offer: Offer, arriving: Sequence[int], shuffle: Shuffle) -> pd.DataFrame:
    players = {
        LEAVES: offer.players,
        ARRIVES: arriving,
        PROMOTED: shuffle.promoted,
        DISPLACED: shuffle.displaced,
    }
    rows = [row for listed in players.values() for row in listed]
    kinds = [move for move, listed in players.items() for _ in listed]
    return market.loc[rows].assign(team=offer.team, trade_move=pd.array(kinds, dtype="str"))
