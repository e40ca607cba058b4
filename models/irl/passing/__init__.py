"""IRL-DK on a feed with passes. docs/passes.md gives the method."""

from models.season import Season

_LEAST_SHARE_OF_PASSES = 0.1


def has_passes(season: Season) -> bool:
    """Whether the feed follows the puck. A quarter to a half of such a feed is passes."""
    return bool(season.is_type("pass").sum() > _LEAST_SHARE_OF_PASSES * season.is_action.sum())
