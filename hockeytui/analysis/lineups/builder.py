"""The line-up builder: a team's best lines and pairs, and where their gain comes from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hockeytui.analysis.lines.ice_time import LINE_KINDS
from hockeytui.analysis.lineups.depth_chart import DepthChart, chart_notes, dressed
from hockeytui.analysis.lineups.few_changes import GAIN_COLUMNS, changes_table, gain_figures
from hockeytui.analysis.lineups.line_rules import LineRules
from hockeytui.analysis.lineups.line_tables import absent_table, rated_lines
from hockeytui.analysis.lineups.request import LineupRequest
from hockeytui.analysis.lineups.squad import Squad
from hockeytui.core.season_view import SeasonView
from hockeytui.core.seasons import labelled
from models.ratings.lineup import Deployment, Estimate, advantage

REARRANGING = "Rearranging the same skaters"
SPARES = "Dressing spare skaters"
RETURNS = "Returns"
ADDITIONS = "Additions"


@dataclass(frozen=True)
class LineupAdvice:
    """Gains are in the team's goal difference per 60 at 5v5, over its standing line-up at the same shares."""

    team: str
    table: pd.DataFrame  # the rows with lineup = best, then those with used
    standing: pd.DataFrame  # see `DepthChart`
    changes: pd.DataFrame  # see `changes_table`
    gains: pd.DataFrame  # gain_source, skaters_in and GAIN_COLUMNS; they add up to `gain`
    gain: Estimate
    is_worth_making: bool  # the gain is above its doubt, or the standing lines break a pin
    injury_cost: Estimate | None  # to the standing line-up
    absent: pd.DataFrame  # see `absent_table`
    scratched: list[str]  # available, but not chosen
    notes: list[str]


def build_lineup(view: SeasonView, request: LineupRequest) -> LineupAdvice:
    """Raises QueryError, with the cause, if there is no line-up."""
    squad = Squad(view, request)
    charts = [DepthChart(squad, kind) for kind in LINE_KINDS]
    standing = [chart.standing for chart in charts]
    stages = _stages(squad, charts)
    best = list(stages.values())[-1]

    rows = [
        rated_lines(squad, [one.lines for one in best], best).assign(lineup="best"),
        rated_lines(squad, [chart.used for chart in charts]).assign(lineup="used"),
    ]
    table = pd.concat(rows, ignore_index=True)
    as_they_stand = rated_lines(squad, [one.lines for one in standing], standing)
    as_they_stand["in_use"] = as_they_stand["line_name"].isin(table["line_name"][table["lineup"] == "used"])
    gain = advantage(squad.ratings, best, standing)
    injuries = advantage(squad.ratings, [chart.usual for chart in charts], standing)
    return LineupAdvice(
        team=squad.team,
        table=labelled(table, [view.entry], team=squad.team, lineup=table["lineup"]),
        standing=as_they_stand,
        changes=changes_table(squad, charts),
        gains=_gains_table(squad, standing, stages),
        gain=gain,
        is_worth_making=gain.is_sure_gain or not _keeps_pins(squad, standing),
        injury_cost=injuries if squad.injured & dressed([chart.usual for chart in charts]) else None,
        absent=absent_table(squad, charts),
        scratched=view.players["label"].iloc[sorted(squad.available - dressed(best))].tolist(),
        notes=[*chart_notes(squad, charts, standing), *_other_notes(squad, charts, best)],
    )


def _keeps_pins(squad: Squad, lineup: Sequence[Deployment]) -> bool:
    lines = [line for one in lineup for line in one.lines.tolist()]
    return all(any(map(pin.issubset, lines)) for pin in squad.pins)


def _stages(squad: Squad, charts: Sequence[DepthChart]) -> dict[str, list[Deployment]]:
    """The best line-up from the same skaters, and then from each wider pool that there is."""
    pool = dressed([chart.standing for chart in charts])
    stages = {REARRANGING: [LineRules(squad, chart, pool).best() for chart in charts]}
    latest = stages[REARRANGING]
    for source, more in ((SPARES, squad.proven), (RETURNS, squad.returning), (ADDITIONS, squad.added)):
        newcomers = more - pool
        if newcomers:
            pool |= newcomers
            latest = [
                LineRules(squad, chart, pool).best() if squad.of_kind(chart.kind, newcomers) else before
                for chart, before in zip(charts, latest, strict=True)
            ]
            stages[source] = latest
    return stages


def _gains_table(
    squad: Squad, standing: list[Deployment], stages: dict[str, list[Deployment]]
) -> pd.DataFrame:
    rows = []
    before = standing
    for source, after in stages.items():
        newly_dressed = dressed(after) - dressed(before)
        gain = advantage(squad.ratings, after, before)
        if source != SPARES or gain.sd > 0:
            rows.append(
                {"gain_source": source, "skaters_in": squad.names(newly_dressed), **gain_figures(gain)}
            )
        before = after
    return pd.DataFrame(rows, columns=["gain_source", "skaters_in", *GAIN_COLUMNS])


def _other_notes(squad: Squad, charts: Sequence[DepthChart], best: Sequence[Deployment]) -> list[str]:
    notes = []
    if needed := dressed([chart.standing for chart in charts]) - squad.on_hand:
        notes.append(f"It takes {squad.names(needed)} to fill the lines, so no gain is counted for that.")
    for chart, chosen in zip(charts, best, strict=True):
        if count := np.sum(LineRules(squad, chart, squad.available).off_side(chosen.lines)):
            notes.append(f"{count} of the {chart.kind.noun} must play on the off side.")
    return notes
