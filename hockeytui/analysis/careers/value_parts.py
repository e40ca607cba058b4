"""What a skater's value is made of."""

from typing import NamedTuple

import pandas as pd

from hockeytui.analysis.careers.career import rated_season
from hockeytui.analysis.players.standing import percentile_among
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.seasons import labelled
from hockeytui.core.small_samples import regulars


class ValuePart(NamedTuple):
    title: str
    column: str  # the end of the names value_... and rating_...
    hours: str  # of a game, by which a player is a regular at it


PARTS = (
    ValuePart("5v5 offence", "offence", "even_hours"),
    ValuePart("5v5 defence", "defence", "even_hours"),
    ValuePart("Power play", "pp", "pp_hours"),
    ValuePart("Penalty kill", "pk", "pk_hours"),
    ValuePart("Penalties", "penalties", "even_hours"),
    ValuePart("Finishing", "finishing", "even_hours"),
)


def value_parts(library: Library, filters: Filters, player_id: str) -> pd.DataFrame:
    """A row for each part, whose goals add up to his value. There are none if he is not rated."""
    rated = rated_season(library, filters, player_id)
    own = rated.profile
    if own is None:
        return pd.DataFrame()
    peers = rated.peers(own)
    projection = rated.projection
    rows = []
    for part in PARTS:
        rating = f"rating_{part.column}"
        regular = peers[regulars(peers[part.hours] * peers["games"])]
        row = {
            "value_part": part.title,
            "part_goals": own[f"value_{part.column}"],
            "part_next_goals": projection[f"value_{part.column}"],
            "part_rating": own[rating],
            "part_rating_low": own[f"{rating}_low"],
            "part_rating_high": own[f"{rating}_high"],
            "percentile": percentile_among(own, regular, rating),
        }
        if own.name not in regular.index and part.hours != "even_hours":  # a few shifts say nothing
            row |= dict.fromkeys(("part_rating", "part_rating_low", "part_rating_high"), float("nan"))
        rows.append(row)
    return labelled(pd.DataFrame(rows), [rated.view.entry])
