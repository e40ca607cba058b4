"""The form for the filters. The view behind follows every keystroke, and Esc puts it back."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from hockeytui.app.dialogs.form import Field, Form
from hockeytui.core.filters import FILTERS, SEASON_FILTERS, Filters, as_text, flag_of


def _field(name: str, filters: Filters) -> Field:
    about = FILTERS[name]
    value = getattr(filters, name)
    return Field(
        name, about.label, as_text(value) if value else "", about.choices, f"{flag_of(name)}: {about.help}"
    )


def filter_form(
    filters: Filters, names: Sequence[str], change: Callable[..., None], teams: Callable[[], list[str]]
) -> Form:
    """`teams` gives those of the seasons in sight."""
    offered = [name for name, about in FILTERS.items() if about.label and name in (*names, *SEASON_FILTERS)]
    fields = [_field(name, filters) for name in sorted(offered, key=lambda name: FILTERS[name].place)]
    applied = {field.name: getattr(filters, field.name) for field in fields}
    original = dict(applied)

    def apply(wanted: dict[str, Any]) -> None:
        if changes := {name: value for name, value in wanted.items() if value != applied[name]}:
            applied.update(changes)
            change(**changes)

    def typed(values: dict[str, str]) -> dict[str, Any]:
        for name, text in values.items():
            if FILTERS[name].metavar == "FILE" and text and not text.startswith("~"):
                values[name] = str(Path(text).absolute())  # the app may next start in another folder
        return {name: FILTERS[name].checked(text or None) for name, text in values.items()}

    def edit(values: dict[str, str]) -> None:
        wanted = typed(values)
        if _is_half_typed(wanted.get("opponent"), teams()):
            del wanted["opponent"]  # the table stays as it is, and shows no error at each letter
        apply(wanted)

    return Form("Filters", fields, lambda values: apply(typed(values)), edit, cancel=lambda: apply(original))


def _is_half_typed(team: str | None, teams: list[str]) -> bool:
    typed = (team or "").lower()
    known = [one.lower() for one in teams]
    return bool(typed) and typed not in known and any(one.startswith(typed) for one in known)
