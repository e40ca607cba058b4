"""Fills the HTML templates. Every value is escaped, so text from data stays text."""

from functools import cache
from typing import Any

import jinja2

from hockeytui.core.text import printable


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("hockeytui.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["printable"] = printable
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(**values)
