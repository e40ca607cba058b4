"""What the steps and the queries of one season all start from."""

from functools import cached_property

import pandas as pd

from hockeytui.core.identities import pair_identities, player_identities
from models.season.box_score import BoxScore
from models.season.cells import Cells
from models.season.on_ice import OnIce


class Games:
    """A season's games as a fit saw them, and who played in them. It outlasts any one fit."""

    def __init__(self, on_ice: OnIce) -> None:
        self.on_ice = on_ice

    @cached_property
    def cells(self) -> Cells:
        return Cells.of(self.on_ice.season)

    @cached_property
    def box_score(self) -> BoxScore:
        return BoxScore(self.on_ice.season)

    @cached_property
    def players(self) -> pd.DataFrame:
        return player_identities(self.on_ice.season)

    @cached_property
    def player_rows(self) -> dict[str, int]:
        """By id. Where a view repeats an id, it is the first row."""
        ids = self.on_ice.season.players["player_id"].drop_duplicates()
        return dict(zip(ids.tolist(), ids.index.tolist(), strict=True))

    @cached_property
    def pairs(self) -> pd.DataFrame:
        return pair_identities(self.on_ice, self.players)
