"""Forms that bring games in."""

from datetime import date
from pathlib import Path

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.app.session import Session
from hockeytui.engine.jobs import FetchJob, ImportJob
from store.download.service import TERMS_NOTICE, cache_folder, is_first_download
from store.labels import one_season, season_start_year, stages_to_update


def import_form(session: Session) -> Form:
    def submit(values: dict[str, str]) -> None:
        # A path dragged into a terminal arrives in quotes.
        path = Path(values["path"].strip("'\"")).expanduser()
        if not values["path"] or not path.exists():
            raise ValueError(f"There is no file or folder {values['path']!r}.")
        season = one_season(values["season"]) if values["season"] else None
        session.work.start(
            ImportJob(str(path.absolute()), values["league"] or None, season, values["replace"] == "yes")
        )

    fields = [
        Field(
            "path", "Path", hint="A file, a folder or an archive. Formats are recognised by their content."
        ),
        Field("league", "League", hint="Only for data that does not name its league."),
        Field("season", "Season", hint="Only for data that does not name its season."),
        Field(
            "replace",
            "Replace",
            "no",
            ("no", "yes"),
            "Whether shorter files, or other games, replace stored ones.",
        ),
    ]
    return Form("Import", fields, submit)


def fetch_last_night(session: Session) -> Form | None:
    """Start at once, but for a first download, whose form shows the NHL's terms."""
    session.require_real_database()
    if is_first_download(cache_folder(session.library.path)):
        return download_form(session)
    stages = stages_to_update(date.today())
    session.work.start(*(FetchJob(stage.season, playoffs=stage.playoffs) for stage in stages))
    return None


def download_form(session: Session) -> Form:
    def submit(values: dict[str, str]) -> None:
        if season_start_year(values["season"]) is None:
            raise ValueError(f"{values['season']!r} is not a season. Write it as 2025-26.")
        session.work.start(FetchJob(values["season"], values["team"] or None, values["games"] == "playoffs"))

    current = stages_to_update(date.today())[0].season
    fields = [
        Field(
            "season",
            "Season",
            current,
            hint="Finished games that the database lacks. x stops; it resumes later.",
        ),
        Field("team", "Team", hint="A code such as TOR, or empty for the whole league."),
        Field("games", "Games", "regular", ("regular", "playoffs")),
    ]
    notice = TERMS_NOTICE if is_first_download(cache_folder(session.library.path)) else ""
    return Form("Download from the NHL", fields, submit, notice=notice)
