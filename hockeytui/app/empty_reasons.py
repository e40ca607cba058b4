"""What a screen says in place of a table that it cannot show."""

from hockeytui.analysis.games.data_gaps import NO_ICE_TIME
from hockeytui.app.contents import Contents
from hockeytui.app.session import Session
from hockeytui.core.errors import NotFitted, QueryError

_NONE_WATCHED = "Nothing on the watch list belongs in this table. W shows every row again, and w adds one."
_NOT_FOUND = "Nothing matches. Esc clears the search, and 0 every filter."
_NO_GAMES = "There are no games yet. On screen 7, d downloads a season and i imports files."


def why_empty(contents: Contents, session: Session) -> str:
    """Empty if there are rows to show. It also sets a missing fit going."""
    if not session.seasons:
        return "Reading games…" if session.work.engine.jobs else _NO_GAMES
    if contents.sheet.needs_ice_time and contents.status.lacks_ice_time:
        return NO_ICE_TIME
    entries = contents.status.entries
    error = contents.error
    if isinstance(error, NotFitted):
        unfitted = [entry for entry in entries if str(entry.key) == error.season]
        return session.work.need(unfitted, error.step)
    if isinstance(error, QueryError) and not entries:
        return f"{error} Press S to choose a season."
    if error:
        return session.app.explain(error)
    if contents.n_rows:
        return ""
    if len(contents.frame) and (contents.words or contents.filters.search):
        return _NOT_FOUND
    return _NONE_WATCHED if contents.filters.watched else contents.sheet.empty
