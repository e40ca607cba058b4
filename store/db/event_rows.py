"""A game's events as the rows of two tables; see `compact_events`. Import workers use this module."""

from operator import attrgetter
from typing import Any, NamedTuple

from msgspec.structs import fields

from store.game import Event

PASS_FIELDS = ("receiver", "target_x", "target_y", "completed")
EVENT_FIELDS = tuple(name for name in Event.__struct_fields__ if name not in PASS_FIELDS)

_event_row = attrgetter(*EVENT_FIELDS)
_pass_details = attrgetter(*PASS_FIELDS)
_NO_PASS = tuple(field.default for field in fields(Event) if field.name in PASS_FIELDS)


class EventRows(NamedTuple):
    events: list[tuple[Any, ...]]  # the EVENT_FIELDS
    passes: list[tuple[Any, ...]]  # seq, and then the PASS_FIELDS


def event_rows(events: list[Event]) -> EventRows:
    details = zip(events, map(_pass_details, events), strict=True)
    passes = [(event.seq, *values) for event, values in details if values != _NO_PASS]
    return EventRows(list(map(_event_row, events)), passes)
