"""A skater's card, with his career, value, comparables, partners, games and plays."""

from dataclasses import replace
from functools import partial

from textual.screen import Screen

from hockeytui.analysis.careers.career_layout import SKATER_COLUMNS
from hockeytui.analysis.games.breakdown import biggest_plays, impact_by_action
from hockeytui.analysis.players.player_brief import player_brief
from hockeytui.analysis.players.player_card import player_card
from hockeytui.analysis.players.profile import season_totals, steady_teammates, teammates
from hockeytui.analysis.ratings.partners_table import best_partners
from hockeytui.app.career_sheets import career_sheet, comparables_sheet, value_sheets
from hockeytui.app.links import PlayerLink
from hockeytui.app.sheet import SCOPE, SEASON, Sheet, renamed, signed_shades
from hockeytui.app.subject_screen import SubjectScreen, game_link, games_sheet
from hockeytui.core.subjects import Subject
from store.labels import SeasonKey

_ZONES = ("defensive_zone", "neutral_zone", "offensive_zone")
# The pairs table's columns, named from this player's point of view.
_PARTNER_HEADINGS = {
    "player2_position": "Pos",
    "impact_net_per60": "With/60",
    "player1_share_pct": "Own time%",
    "player2_without_net_per60": "Mate apart",
    "player1_without_net_per60": "Self apart",
}
_NO_PLAY = "There is no play under these filters. Press s or f to widen them."


class PlayerScreen(SubjectScreen):
    def opening_strength(self, parent: Screen) -> str:
        """A total opens to the games that add up to it. Otherwise, only special teams carry over."""
        inherited = str(self.own.get("strength", "all"))
        explains_a_total = isinstance(self.link, PlayerLink) and self.link.at_games
        return inherited if explains_a_total or inherited != "all" else self.usual_strength()


def _card_link(player_id: str, season: SeasonKey) -> PlayerLink:
    return PlayerLink(Subject((player_id,)), season=season)


def create(link: PlayerLink) -> SubjectScreen:
    player = link.subject
    [player_id] = player.ids
    partners = Sheet(
        "Partners",
        "teammates",
        partial(steady_teammates, player_id=player_id),
        (
            "partner", "player2_position", "toi_seconds", "lift_given", "lift_received", "impact_net_per60",
            "player2_without_net_per60", "player1_without_net_per60", "player1_share_pct", "cf_pct",
            "xgf_pct",
        ),
        (*SCOPE, "without"),
        terms=renamed(_PARTNER_HEADINGS),
        empty=_NO_PLAY,
        needs_ice_time=True,
        needs=("xg", "ratings"),
        exported=partial(teammates, player_id=player_id),
        note="Lifts are adjusted, for the whole season at 5v5. With and apart are not.",
    )  # fmt: skip
    on_team = Sheet(
        "Best",
        "partners",
        lambda library, filters: best_partners(library, filters, player_id),
        (
            "partner", "partner_team", "partner_position", "together_seconds", "neutral_net_per60",
            "lift_given", "lift_received", "neutral_low", "neutral_high", "partner_rating",
        ),
        (*SEASON, "kind", "min_toi"),
        needs=("ratings",),
        needs_ice_time=True,
        note="The team's best partners for this skater, by the whole season's 5v5 forecast.",
    )  # fmt: skip
    in_league = replace(
        on_team,
        title="In league",
        load=lambda library, filters: best_partners(library, filters, player_id, league_wide=True),
        note="The league's best partners for this skater, by the whole season's 5v5 forecast.",
    )
    actions = Sheet(
        "Actions",
        "impact-by-action",
        lambda library, filters: impact_by_action(library, filters, player),
        ("action", "count", "direct_impact", *_ZONES),
        shades=lambda frame: signed_shades(frame, _ZONES),
        empty=_NO_PLAY,
        note="Direct impact by action and zone.",
    )
    plays = Sheet(
        "Big plays",
        "biggest-plays",
        lambda library, filters: biggest_plays(library, filters, player),
        (
            "date", "opponent", "play", "swing_pct", "impact", "xg", "period", "clock", "manpower", "lead",
            "play_note",
        ),
        link=game_link(player),
        empty=_NO_PLAY,
        note="Goals and penalties by their swing in the game, then the largest impacts.",
    )  # fmt: skip
    seasons = Sheet(
        "Seasons",
        "seasons",
        lambda library, filters: season_totals(library, filters, player_id),
        (
            "season", "team", "games", "toi_seconds", "goals", "assists", "direct_impact", "impact_net",
            "impact_net_per60", "playoffs", "current",
        ),
        (*SEASON, "strength"),
        link=lambda *_: None,
        note="Each whole season to which this model has been fitted.",
    )  # fmt: skip
    games = replace(games_sheet(player), empty=_NO_PLAY)
    career = career_sheet(player_id, SKATER_COLUMNS, _card_link)
    sheets = [career, *value_sheets(player_id, career), comparables_sheet(player_id, _card_link)]
    sheets += [partners, games, on_team, in_league, actions, plays, seasons]
    card = partial(player_card, player_id=player_id, all_if_asked=not link.at_games)
    screen = PlayerScreen(player, card, sheets, partial(player_brief, player_id=player_id))
    screen.tab = sheets.index(games) if link.at_games else 0
    return screen
