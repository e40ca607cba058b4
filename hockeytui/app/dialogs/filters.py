"""The form for the filters. The view behind follows every keystroke, and Esc puts it back."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.filters import FILTER_FIELDS, Filters, flag_of

_LABELS = {
    "min_toi": "Minutes ≥", "min_share": "Share % ≥", "last": "Last games", "team": "Team",
    "player": "Player", "season": "Seasons", "start": "From", "end": "To", "strength": "Strength",
    "kind": "Kind", "venue": "Venue", "score": "Score", "without": "Apart in", "basis": "Basis",
    "method": "Method", "salaries": "Salaries",
}  # fmt: skip


def _field(name: str, label: str, filters: Filters) -> Field:
    about, value = FILTER_FIELDS[name].metadata, getattr(filters, name)
    text = "" if not value else f"{value:g}" if isinstance(value, float) else str(value)
    return Field(name, label, text, about.get("choices", ()), f"{flag_of(name)}: {about['help']}")


def filter_form(filters: Filters, names: Sequence[str], change: Callable[..., None]) -> Form:
    fields = [_field(name, label, filters) for name, label in _LABELS.items() if name in (*names, "season")]
    applied = {field.name: getattr(filters, field.name) for field in fields}
    original = dict(applied)

    def apply(wanted: dict[str, Any]) -> None:
        if changes := {name: value for name, value in wanted.items() if value != applied[name]}:
            applied.update(changes)
            change(**changes)

    def edit(values: dict[str, str]) -> None:
        about = {name: FILTER_FIELDS[name] for name in values}
        if (file := values.get("salaries")) and not file.startswith("~"):
            values["salaries"] = str(Path(file).absolute())  # the app may next start in another folder
        apply(
            {
                name: about[name].metadata["parse"](text) if text else about[name].default
                for name, text in values.items()
            }
        )

    return Form("Filters", fields, edit=edit, cancel=lambda: apply(original))
