"""Questions about players and pairs."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hockeytui.analysis.common.strengths import usual_strength
from hockeytui.analysis.goalies.goalie_brief import goalie_brief
from hockeytui.analysis.pairs.lookup import find_pair
from hockeytui.analysis.pairs.pair_brief import pair_brief
from hockeytui.analysis.pairs.together import with_or_without
from hockeytui.analysis.players.directory import find_in_league, latest_season_of
from hockeytui.analysis.players.player_brief import player_brief
from hockeytui.api.card import Card, FilePath, card_of
from hockeytui.api.options import read_options
from hockeytui.api.questions import Questions
from hockeytui.api.tables import callers_copy, data_warnings
from hockeytui.core.errors import UsageError
from hockeytui.core.filters import SCOPE_FILTERS, SEASON_FILTERS, Filters
from hockeytui.core.table import get_table

_TAKES = (*SEASON_FILTERS, "model", *SCOPE_FILTERS)


class PlayerQuestions(Questions):
    def player(self, name: str, /, html: FilePath | None = None, **filters: Any) -> Card:
        """A skater's or a goalie's season, career, projection and comparables.

        The season is his latest unless one is given. A skater's results are at 5v5 unless a strength is.
        """
        options = read_options(filters, _TAKES)
        player = find_in_league(self._workspace.library, options.filters, str(name))
        league = self._workspace.library.entries(options.filters)[-1].key.league
        chosen = replace(options.filters, league=league, season=options.filters.season or player["season"])
        is_goalie = player["position"] == "G"
        if not is_goalie:
            chosen = self._at_usual_strength(chosen, filters)
        if options.filters.season and not chosen.as_of:
            self._rate_whole_career(chosen, player["player_id"])
        steps = get_table("players").steps(chosen)
        with self._workspace.fitted(options._replace(filters=chosen), steps) as library:
            write_brief = goalie_brief if is_goalie else player_brief
            brief = write_brief(library, chosen, player["player_id"])
            self._workspace.reporter.warn(data_warnings(library, chosen))
            return card_of(self._workspace, library, chosen, brief, html)

    def pair(self, one: str, other: str, /, html: FilePath | None = None, **filters: Any) -> Card:
        """Two skaters together and apart, their chemistry and their forecast. At 5v5 by default."""
        options = read_options(filters, (*_TAKES, "without"))
        chosen = self._at_usual_strength(options.filters, filters)
        with self._workspace.fitted(options, get_table("pairs").steps(chosen)) as library:
            pair = find_pair(library, chosen, str(one), str(other))
            if pair.ids[0] == pair.ids[1]:
                raise UsageError("Both names mean the same player.")
            self._workspace.reporter.warn(data_warnings(library, chosen))
            card = card_of(self._workspace, library, chosen, pair_brief(library, chosen, pair), html)
            if "with_or_without" in card.tables:  # a program gets all four rows, with every name and rate
                card.tables["with_or_without"] = callers_copy(with_or_without(library, chosen, pair))
            return card

    def _rate_whole_career(self, filters: Filters, player_id: str) -> None:
        """The ratings of his last season hold all the earlier ones."""
        library = self._workspace.library
        last = latest_season_of(library, filters, player_id)
        if last and library.entries(filters)[-1].precedes(last):
            self._workspace.fit(last, ["ratings"])

    def _at_usual_strength(self, filters: Filters, given: Mapping[str, Any]) -> Filters:
        if given.get("strength"):
            return filters
        return replace(filters, strength=usual_strength(self._workspace.library.entries(filters)))
