"""Where the database lives."""

import os
from pathlib import Path


def database_path(chosen: Path | None, demo: bool) -> Path:
    """`--db`, else $HOCKEYTUI_DB, else the user's data folder. The demo has a file of its own beside it."""
    if chosen is None and os.environ.get("HOCKEYTUI_DB"):
        chosen = Path(os.environ["HOCKEYTUI_DB"])
    if chosen is None:
        from platformdirs import user_data_path

        chosen = user_data_path("hockeytui", appauthor=False) / "hockeytui.db"
    chosen = chosen.expanduser().absolute()
    return chosen.parent / f"{chosen.stem}-demo{chosen.suffix}" if demo else chosen
