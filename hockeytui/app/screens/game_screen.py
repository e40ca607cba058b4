"""One game's plays, with the impact of each."""

from rich.text import Text

from hockeytui.analysis.games.breakdown import events_table, game_title
from hockeytui.app.explorer import Explorer
from hockeytui.app.links import GameLink
from hockeytui.app.sheet import SCOPE, SEASON, Sheet, signed_shades
from hockeytui.core.filters import Filters
from hockeytui.core.library import Library
from hockeytui.core.marks import heading

_PARTS = {"on ice": "On the ice", "own": "Own actions", "all": "Whole game"}
_COLUMNS = (
    "clock",
    "period",
    "team",
    "play",
    "label",
    "zone",
    "net_impact",
    "manpower",
    "lead",
    "xg",
    "other",
)


def create(link: GameLink) -> Explorer:
    game_id = link.game_id
    subject = link.subject

    def sheet(part: str) -> Sheet:
        def card(library: Library, filters: Filters) -> Text:
            plays = events_table(library, filters, game_id, subject, part)
            total = f"net {plays['net_impact'].sum():+z.2f}" if plays["net_impact"].notna().any() else ""
            return heading(*game_title(library, filters, game_id, subject), total)

        return Sheet(
            _PARTS[part],
            f"plays-{game_id}",
            lambda library, filters: events_table(library, filters, game_id, subject, part),
            _COLUMNS,
            SEASON if part == "all" else SCOPE,
            card=card,
            shades=lambda frame: signed_shades(frame, ["net_impact"]),
            empty="No such play under these filters. Tab shows the whole game.",
            note="Net is each play's impact for their team; it adds up to the game's figure.",
        )

    parts = sorted(_PARTS, key=lambda part: part != link.part) if subject else ["all"]
    return Explorer([sheet(part) for part in parts], own=link.season._asdict())
