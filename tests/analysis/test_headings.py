"""A heading means one thing."""

from collections import defaultdict

from hockeytui.core.glossary import terms


def test_a_heading_is_never_shared_by_different_kinds_of_figure():
    """Two columns may hold the same thing, such as a player's team and his partner's."""
    kinds = defaultdict(dict)
    for column, about in terms().items():
        kind = {"count": "number", "text": "text", "flag": "flag", "minutes": "time"}.get(
            about.format, "number"
        )
        kinds[about.heading][kind] = column
    assert not {heading: columns for heading, columns in kinds.items() if len(columns) > 1}
