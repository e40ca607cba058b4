"""What to tell a reader whose games lack plays or ice time."""

from hockeytui.core.text import counted
from store.db.catalogue import SeasonEntry

NO_ICE_TIME = (
    "These games do not say who was on the ice, so there are no pairs or on-ice figures. "
    "Import their shifts, or a source with on-ice lists."
)


def coverage_note(entries: list[SeasonEntry]) -> str:
    """How the data falls short, in a few words; empty if it does not."""
    games = sum(entry.games for entry in entries)
    played = sum(entry.games_with_plays for entry in entries)
    timed = sum(entry.games_with_ice_time for entry in entries)
    estimated = sum(entry.games_estimated for entry in entries)
    complete = sum(entry.games_complete for entry in entries)
    notes = []
    if played < games:
        notes.append(f"plays for {played:,} of {counted(games, 'game')}")
    if timed < played:
        notes.append(f"ice time for {timed:,} of {played:,}" if timed else "no ice time")
    if complete < timed:
        notes.append(f"gaps in {counted(timed - complete, 'game')}")
    if estimated:
        notes.append("ice time estimated" + ("" if estimated == timed else f" in {estimated:,}"))
    return ", ".join(notes)
