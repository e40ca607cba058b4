"""A trade as it is proposed, and how people type one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hockeytui.analysis.trades.market import market_of
from hockeytui.analysis.trades.needs import Need
from hockeytui.core.errors import QueryError
from hockeytui.core.names import find_player, matching_players, resolve_team
from hockeytui.core.season_view import SeasonView


class Offer(NamedTuple):
    """One team, and the players that it gives up, as rows of `view.players`."""

    team: str
    players: tuple[int, ...] = ()


class Trade(NamedTuple):
    """Without a `second` team, the first one's players simply leave."""

    first: Offer
    second: Offer | None = None

    def arriving(self, offer: Offer) -> tuple[int, ...]:
        other = self.second if offer is self.first else self.first
        return other.players if other else ()

    @property
    def offers(self) -> list[Offer]:
        return [offer for offer in self if offer is not None]


@dataclass(frozen=True)
class TradeRequest:
    """A trade by its players' ids, which hold in any season, and what is asked of it."""

    player_ids: tuple[str, ...] = ()  # of both sides
    team: str | None = None  # to act for; by default that of the filters, or else of `first_player`
    partner: str | None = None
    first_player: str | None = None
    need: Need = field(default_factory=Need)
    games: int | None = None  # over which gains are counted; by default a season's
    top: int = 25  # candidates on a page

    def with_trade(self, view: SeasonView, trade: Trade) -> "TradeRequest":
        rows = [row for offer in trade.offers for row in offer.players]
        partner = trade.second.team if trade.second else None
        return replace(
            self, player_ids=tuple(view.players["player_id"][rows]), team=trade.first.team, partner=partner
        )


def typed_trade(view: SeasonView, first: str, second: str | None = None) -> Trade:
    """Each side is TEAM:NAME,NAME, or the team alone if it gives nobody."""
    offer = _typed_offer(view, first)
    other = _typed_offer(view, second) if second else None
    if other and other.team == offer.team:
        raise QueryError(f"Both sides are {offer.team}. A trade needs two teams.")
    return Trade(offer, other)


def _typed_offer(view: SeasonView, text: str) -> Offer:
    typed_team, _, names = text.partition(":")
    if not typed_team.strip():
        raise QueryError(f"{text!r} names no team. Write a side as TEAM:NAME,NAME.")
    team = resolve_team(typed_team.strip(), sorted(set(view.season.game_teams.ravel())))
    players = [_player_of(view, team, name.strip()) for name in names.split(",") if name.strip()]
    return Offer(team, tuple(dict.fromkeys(players)))


def _player_of(view: SeasonView, team: str, name: str) -> int:
    """A surname is enough if only one on the team has it."""
    market = market_of(view)
    fitting = matching_players(market, name)
    own = fitting[fitting["team"] == team]
    player = find_player(own if len(own) else market, name)
    if player["team"] != team:
        raise QueryError(
            f"{player['label']} last played for {player['team']}, not {team}. "
            "Each side lists whom it gives up, and --as-of DATE gives the teams of an earlier day."
        )
    return int(market.index[market["player_id"] == player["player_id"]][0])


def trade_of_players(view: SeasonView, team: str, player_ids: Sequence[str], partner: str | None) -> Trade:
    """The team gives its own among these players, and gets those of the last other team to be named."""
    market = market_of(view)
    rows = [row for row in map(view.player_row, player_ids) if row is not None]
    teams = market["team"][rows].tolist()
    others = [other for other in (partner, *teams) if other not in (None, team)]

    def offer_of(giver: str) -> Offer:
        return Offer(giver, tuple(row for row, own in zip(rows, teams, strict=True) if own == giver))

    return Trade(offer_of(team), offer_of(others[-1]) if others else None)
