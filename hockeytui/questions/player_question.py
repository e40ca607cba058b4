"""A skater: the career, value, comparables, partners, games and plays. The command also finds goalies."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial
from typing import Self

import pandas as pd
from rich.console import Group, RenderableType

from hockeytui.analysis.careers.career import NOT_RATED
from hockeytui.analysis.careers.career_pictures import parts_ranking
from hockeytui.analysis.careers.gaps import gaps_of
from hockeytui.analysis.careers.outlook import outlook_lines, outlook_sentences, who_it_is
from hockeytui.analysis.careers.profile import season_totals, skater_standing, teammates
from hockeytui.analysis.careers.value_parts import value_parts
from hockeytui.analysis.common.form import (
    form_charts,
    form_facts,
    form_of,
    form_sentences,
    rolling_minutes,
    rolling_share,
)
from hockeytui.analysis.common.scope_words import AT_STRENGTH, scope_details, usual_strength
from hockeytui.analysis.games.breakdown import biggest_plays, games_of, impact_by_action
from hockeytui.analysis.players.directory import find_in_league, latest_season_of
from hockeytui.analysis.players.players_table import player_row
from hockeytui.analysis.players.standing import Standing
from hockeytui.analysis.ratings.partners_table import best_partners
from hockeytui.analysis.shots.shot_maps import shot_maps
from hockeytui.analysis.shots.shot_places import skater_shots
from hockeytui.core.brief import Figure
from hockeytui.core.charts import Chart
from hockeytui.core.glossary import term
from hockeytui.core.marks import facts, heading, with_interval
from hockeytui.core.rendering import frame_table, headed
from hockeytui.core.shading import signed_shades
from hockeytui.core.small_samples import RATES_NOTE, without_short_rates
from hockeytui.core.subjects import Subject
from hockeytui.core.text import counted
from hockeytui.questions import Argument, Kind
from hockeytui.questions.asking import Asking
from hockeytui.questions.career import VALUE, Career
from hockeytui.questions.goalie_question import GoalieQuestion
from hockeytui.questions.part import Part
from hockeytui.questions.pictures import form_part, maps_figure, shots_part, title_alone
from hockeytui.questions.question import Page
from hockeytui.questions.together import NO_PLAY, Together

_ZONES = ("defensive_zone", "neutral_zone", "offensive_zone")
_VALUE_HEADINGS = {
    "value_5v5": "5v5",
    "value_pp": "PP",
    "value_pk": "PK",
    "value_penalties": "Penalties",
    "value_finishing": "Finishing",
}
_PARTS = (
    "value_part", "part_goals", "part_next_goals", "part_rating", "part_rating_low", "part_rating_high",
    "percentile",
)  # fmt: skip
_BEST_PARTNERS = (
    "partner", "partner_team", "partner_position", "together_seconds", "neutral_net_per60", "lift_given",
    "lift_received", "neutral_low", "neutral_high", "partner_rating",
)  # fmt: skip
_PLAYS = (
    "date", "opponent", "play", "swing_pct", "impact", "xg", "period", "clock", "manpower", "lead",
    "play_note",
)  # fmt: skip
_SEASONS = (
    "season", "team", "games", "toi_seconds", "goals", "assists", "direct_impact", "impact_net",
    "impact_net_per60", "playoffs", "current",
)  # fmt: skip
# The pairs table's columns, named from this player's point of view.
_PARTNER_HEADINGS = {
    "player2_position": "Pos",
    "impact_net_per60": "With/60",
    "player1_share_pct": "Own time%",
    "player2_without_net_per60": "Mate apart",
    "player1_without_net_per60": "Self apart",
}
_PARTNERS_SHOWN = 8
_IMPACT_CAVEAT = "Direct and With/60 are the model's impact in goals, and are not adjusted for company."
_PARTNER_CAVEATS = (
    f"Times are in minutes. {RATES_NOTE}",
    "A lift is adjusted: the change in goals per 60 at 5v5 with one in place of the other's usual linemates.",
)
_best = partial(Part, shown=_BEST_PARTNERS, filters=("kind", "min_toi"), needs_ice_time=True, file="partners")


class PlayerQuestion(Career, Together):
    NAME = "player"
    TITLE = "Player"
    ARGUMENTS = (Argument("name", Kind.WORDS, "NAME", "a name, part of one, or an id, of any season"),)

    @classmethod
    def asked(cls, asking: Asking, name: str) -> Career:
        """In his latest season, unless one is given."""
        library = asking.library
        given = asking.filters
        player = find_in_league(library, given, name)
        league = library.entries(given)[-1].key.league
        asking.filters = replace(given, league=league, season=given.season or player["season"])
        is_goalie = player["position"] == "G"
        if not is_goalie:
            asking.at_usual_strength()
        if given.season and not given.as_of:
            last = latest_season_of(library, asking.filters, player["player_id"])
            if last and library.entries(asking.filters)[-1].precedes(last):
                asking.fit(last, ["ratings"])  # those of his last season hold all the earlier ones
        question = GoalieQuestion if is_goalie else cls
        return question(*asking.fitted(cls.NEEDS), Subject((player["player_id"],)))

    @classmethod
    def opening_strength(cls, shown: str, chosen: str | None) -> str | None:
        return None if shown == "all" else shown

    def at_usual_strength(self) -> Self:
        """Most tables are at all strengths by default, which a card about one of their rows reads as 5v5."""
        if self.filters.strength != "all":
            return self
        strength = usual_strength(self.library.entries(self.filters))
        return replace(self, filters=replace(self.filters, strength=strength))

    value = replace(
        Career.career,
        name="value",
        title="Value",
        caption="Value by part",
        shown=("career_season", *VALUE, "value_wins", *_VALUE_HEADINGS),
        more=(),
        headings={**Career.career.headings, **_VALUE_HEADINGS},
        shades=lambda rows: signed_shades(rows, list(_VALUE_HEADINGS)),
        note="goals over a replacement",
        hint="Goals over a replacement in each part of the game. They add up to Value.",
    )

    @Part(
        "Parts",
        _PARTS,
        headings={"part_next_goals": "Next", "part_rating_low": "Low", "part_rating_high": "High"},
        half_width=True,
        hint="This season's goals over a replacement, and the rating behind each.",
        shades=lambda rows: signed_shades(rows, ["part_goals", "part_next_goals"]),
        empty=NOT_RATED,
    )
    def parts(self) -> pd.DataFrame:
        return value_parts(self.library, self.filters, self.player_id)

    @Part(
        "Partners",
        ("partner", "toi_seconds", "lift_given", "lift_received", "impact_net_per60", "xgf_pct"),
        more=(
            "player2_without_net_per60",
            "player1_without_net_per60",
            "player1_share_pct",
            "cf_pct",
            "player2_position",
        ),
        headings=_PARTNER_HEADINGS,
        steady=True,
        most_rows=_PARTNERS_SHOWN,
        half_width=True,
        hint="Lifts are adjusted, for the whole season at 5v5. With and apart are not.",
        filters=("without",),
        empty=NO_PLAY,
        needs_ice_time=True,
    )
    def partners(self) -> pd.DataFrame:
        return teammates(self.library, self.filters, self.player_id)

    @_best("Best", hint="The team's best partners for this skater, by the whole season's 5v5 forecast.")
    def best_on_team(self) -> pd.DataFrame:
        return best_partners(self.library, self.filters, self.player_id)

    @_best(
        "In league", hint="The league's best partners for this skater, by the whole season's 5v5 forecast."
    )
    def best_in_league(self) -> pd.DataFrame:
        return best_partners(self.library, self.filters, self.player_id, league_wide=True)

    @Part(
        "Actions",
        ("action", "count", "direct_impact", *_ZONES),
        hint="Direct impact by action and zone.",
        shades=lambda rows: signed_shades(rows, _ZONES),
        empty=NO_PLAY,
    )
    def actions(self) -> pd.DataFrame:
        return impact_by_action(self.library, self.filters, self.about)

    @Part(
        "Big plays",
        _PLAYS,
        hint="Goals and penalties by their swing in the game, then the largest impacts.",
        link=Together.plays_behind,
        empty=NO_PLAY,
    )
    def biggest_plays(self) -> pd.DataFrame:
        return biggest_plays(self.library, self.filters, self.about)

    @Part(
        "Seasons",
        _SEASONS,
        hint="Each whole season to which this model has been fitted.",
        link=lambda *_: None,
    )
    def seasons(self) -> pd.DataFrame:
        return season_totals(self.library, self.filters, self.player_id)

    @shots_part(lambda asked: shot_maps(asked.shots), needs_ice_time=True)
    def shots(self) -> pd.DataFrame:
        return skater_shots(self.library, self.filters, self.title(), self.about)

    @form_part(hint="Ice time is at all strengths, and the share at the chosen one.", needs_ice_time=True)
    def form(self) -> pd.DataFrame:
        return form_of(self.games, rolling_share(self.games), rolling_minutes(self.whole_games))

    def _pictures(self) -> list[Chart | None]:
        return [shot_maps(self.shots), *form_charts(self.form)]

    TABS = (
        replace(Career.career, below=_pictures), replace(value, below=_pictures),
        replace(parts, below=_pictures), Career.comparables, partners, shots, form,
        replace(Together.games, card=lambda player: player.at_usual_strength().headline()),
        best_on_team, best_in_league, actions, biggest_plays, seasons,
    )  # fmt: skip

    @cached_property
    def standing(self) -> Standing:
        return skater_standing(self.library, self.filters, self.player_id)

    @cached_property
    def whole_games(self) -> pd.DataFrame:
        """At all strengths."""
        return games_of(self.library, replace(self.filters, strength="all"), self.about)

    @cached_property
    def totals(self) -> pd.Series:
        """His row of the players table at all strengths."""
        return player_row(self.library, replace(self.filters, strength="all"), self.player_id)

    def details(self) -> list[str]:
        return [*who_it_is(self.rated), *scope_details(self.library, self.filters)]

    def findings(self) -> Iterator[str]:
        outlook = outlook_sentences(self.rated, self.parts)
        yield _scoring(self.totals, int(self.whole_games["toi_seconds"].notna().sum()))
        yield from gaps_of(self.library, self.filters, self.player_id).missing_games()
        yield from outlook
        yield from form_sentences(self.form)
        yield from (f"{name} {AT_STRENGTH[self.filters.strength]}: {text}." for name, text in self._choices())

    def page(self) -> Page:
        yield from self.career_page()
        if self.has_a_career:
            yield PlayerQuestion.value
        if self.rated.profile is not None:
            season = str(self.rated.view.entry.key)
            yield replace(PlayerQuestion.parts, caption=f"Each part of the game, {season}")
            yield Figure(parts_ranking(self.rated.profile, season))
        yield self.standing.listing()
        yield replace(PlayerQuestion.partners, caption=self._partners_title())
        yield maps_figure(shot_maps(self.shots))
        yield from map(Figure, form_charts(self.form))
        yield from self.comparables_page()

    def caveats(self) -> Iterator[str]:
        yield from super().caveats()
        yield _IMPACT_CAVEAT
        if len(self.partners):
            yield from _PARTNER_CAVEATS

    def depends_on_model(self, part: Part, rows: pd.DataFrame) -> bool:
        """The card's percentiles do."""
        return part.card is not title_alone

    def headline(self) -> RenderableType:
        top = heading(self.title(), *who_it_is(self.rated), self._played())
        return Group(top, facts(self._outlook()), self.standing)

    def beside_a_table(self) -> RenderableType:
        """Narrow, as there is height to spare."""
        top = heading(self.title(), *who_it_is(self.rated))
        card: list[RenderableType] = [
            top,
            facts([("In all", self._played()), *self._outlook()]),
            "",
            self.standing,
            "",
        ]
        if len(self.partners):
            partners = without_short_rates(self.partners).head(_PARTNERS_SHOWN)
            shown = partners[["partner", "toi_seconds", "impact_net_per60", "lift_given"]].dropna(
                axis=1, how="all"
            )
            card.append(frame_table(shown, headed({"partner": self._partners_title()})))
        return Group(*card)

    def _partners_title(self) -> str:
        return f"Partners {AT_STRENGTH[self.filters.strength]}"

    def _played(self) -> str:
        known = [name for name in ("games", "goals", "assists") if pd.notna(self.totals[name])]
        played = " ".join(f"{self.totals[name]:.0f} {term(name).heading}" for name in known)
        missing = gaps_of(self.library, self.filters, self.player_id).without_plays
        return f"{played} ({counted(missing, 'game')} missing)" if missing else played

    def _outlook(self) -> list[tuple[str, str]]:
        return [*outlook_lines(self.rated), *self._choices(), *form_facts(self.form)]

    def _choices(self) -> list[tuple[str, str]]:
        """Only a feed with passes tells choice from execution."""
        row = player_row(self.library, self.filters, self.player_id)
        return [
            (term(name).heading, f"{with_interval(row[name], row[f'{name}_low'], row[f'{name}_high'])} goals")
            for name in ("choice_impact", "execution_impact")
            if pd.notna(row.get(name))
        ]


def _scoring(row: pd.Series, timed_games: int) -> str:
    sentence = f"{row['short']} played {counted(row['games'], 'game')}"
    known = [name for name in ("goal", "assist") if pd.notna(row[f"{name}s"])]
    if known:
        sentence += ", with " + " and ".join(counted(int(row[f"{name}s"]), name) for name in known)
    if pd.isna(row["toi_seconds"]):
        return f"{sentence}."
    minutes = counted(round(row["toi_seconds"] / 60), "minute")
    if timed_games < row["games"]:
        return f"{sentence}. Ice time is known for only {timed_games} of them, and comes to {minutes}."
    return f"{sentence}, in {minutes}."


QUESTION = PlayerQuestion
