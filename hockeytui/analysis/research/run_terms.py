"""The columns of the tables of stored fits."""

from hockeytui.core.glossary import Term

TERMS = {
    "step": Term("Step", "text", "The name under which it is stored."),
    "step_label": Term("Fit", "text", "A model, or an analysis built on one."),
    "current": Term("Current", "flag", "No if games or settings have changed since it was fitted."),
    "fit_seconds": Term("Seconds", ".1f", "How long the fit took."),
    "settings": Term("Settings", "text", "The settings that its result depends on."),
    "summary": Term("Summary", "text", "What the fit reported."),
    "run": Term("Run", "text", "The last three runs with different settings are kept."),
    "r_points_forwards": Term("r F", ".3f", "Correlation of forwards' direct impact with their points."),
    "r_points_defence": Term("r D", ".3f", "Correlation of defencemen's direct impact with their points."),
    "r_latest": Term("Agrees", ".3f", "Rank correlation of its direct impacts with the latest run's."),
    "previous_direct_impact": Term("Before", "+.1f", "Direct impact in the run before, in goals."),
    "previous_rank": Term("Was", "count", "Rank in the run before."),
    "rank_change": Term("Places", "+.0f", "Places gained since the run before."),
}
