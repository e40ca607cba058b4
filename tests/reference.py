"""Writes the manual's reference from the declarations: `python -m tests.reference`.

In a page of docs/, the lines between `<!-- NAME -->` and `<!-- end -->` are replaced by that part.
"""

import argparse
import pkgutil
import re
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from textual.keys import format_key

from hockeytui.app import screens
from hockeytui.app.application import HockeyApp
from hockeytui.app.explorer_keys import FILTER_KEYS, ROW_KEYS, VIEW_KEYS
from hockeytui.app.widgets.grid import Grid
from hockeytui.cli.arguments import OPTION_FLAGS
from hockeytui.cli.parser import all_commands, build_parser
from hockeytui.core.filters import FILTERS, flag_of
from hockeytui.core.glossary import terms
from hockeytui.core.table import get_table, table_names
from models.metrics import get_metric, metric_names
from models.settings import Settings
from tests.leagues import SMALL, import_league
from tests.tables import build_every_table

DOCS = Path(__file__).parents[1] / "docs"
_PART = re.compile(r"(<!-- ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_REPEATS = {"?": "[{}]", "+": "{}..."}  # how a usage line shows an argument's `nargs`
_KEY_NAMES = {"escape": "Esc", "pageup": "Page Up", "pagedown": "Page Down"}


def sentence(text):
    # A first word such as γ is a name, and keeps its case.
    first = text[0].upper() if text[0].isascii() else text[0]
    return first + text[1:].rstrip(".") + "."


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def argument_row(action):
    meaning = sentence(action.help)
    value = action.metavar
    if action.choices and not value:
        value = "NAME"
        meaning += f" It is one of {code(action.choices)}."
    name = " ".join(filter(None, [*action.option_strings[-1:], value]))
    return [f"`{name}`", meaning]


def main_flags():
    own = [action for action in build_parser()._actions if action.dest not in (*OPTION_FLAGS, "command")]
    return table(["Flag", "Meaning"], map(argument_row, own))


def commands():
    return "\n".join(command(name, module) for name, module in all_commands().items())


def command(name, module):
    parser = argparse.ArgumentParser(add_help=False)
    module.add_arguments(parser)
    usage = ["hockeytui", name]
    rows = []
    shared = []
    for action in parser._actions:
        if not action.option_strings:
            usage.append(_REPEATS.get(action.nargs, "{}").format(action.metavar))
        if action.dest in OPTION_FLAGS and action.container.title != "options":
            shared += action.option_strings
        else:
            rows.append(argument_row(action))
    parts = [f"### `{name}`\n", f"    {' '.join(usage)}\n", sentence(module.HELP) + "\n"]
    if rows:
        parts.append(table(["Argument", "Meaning"], rows))
    if shared:
        parts.append(f"It takes {code(shared)}.\n")
    return "\n".join(parts)


def filters():
    rows = []
    for name, about in FILTERS.items():
        value = "" if about.is_switch or about.choices else f" {about.metavar or name.upper()}"
        rows.append([f"`{flag_of(name)}{value}`", code(about.choices), sentence(about.help)])
    return table(["Flag", "Values, the default first", "Meaning"], rows)


def settings():
    rows = []
    for setting in fields(Settings):
        about = setting.metadata
        flag = f"`--{about['flag']}`"
        rows.append([flag, f"`{setting.default}`", code(about["choices"]), sentence(about["help"])])
    return table(["Flag", "Default", "Values", "Meaning"], rows)


def models():
    metrics = {name: get_metric(name) for name in metric_names()}
    rows = [[f"`{name}`", metric.label, sentence(metric.description)] for name, metric in metrics.items()]
    return table(["`--model`", "Shown as", "What it measures"], rows)


def key_name(key):
    shown = format_key(key)
    if len(shown) == 1 and shown.isascii():
        return f"`{shown}`"
    return _KEY_NAMES.get(key, key.title())


def keys():
    owners = {
        "Everywhere": [*HockeyApp.BINDINGS, *VIEW_KEYS],
        "Moving in a table": Grid.BINDINGS,
        "Filtering a table": FILTER_KEYS,
        "Using a row or a view": ROW_KEYS,
    }
    for found in pkgutil.iter_modules(screens.__path__):
        module = import_module(f"{screens.__name__}.{found.name}")
        title = (
            found.name.removesuffix("_screen")
            .replace("matchup", "match-up")
            .replace("lineup", "line-up")
            .capitalize()
        )
        defined = [one for one in vars(module).values() if getattr(one, "__module__", "") == module.__name__]
        owners[f"The {title} screen"] = [
            binding for one in defined if isinstance(one, type) for binding in vars(one).get("BINDINGS", ())
        ]
    parts = []
    for title, bindings in owners.items():
        rows = [
            [", ".join(map(key_name, binding.key.split(","))), sentence(binding.tooltip)]
            for binding in bindings
            if binding.tooltip
        ]
        if rows:
            parts.append(f"## {title}\n\n{table(['Key', 'Action'], rows)}")
    return "\n".join(parts)


def tables(columns):
    parts = [" ·\n".join(f"[{name}](#{name})" for name in table_names()) + "\n"]
    for name in table_names():
        declared = get_table(name)
        parts.append(f"## `{name}`\n\n{sentence(declared.description)}\n")
        filtered_by = f"- **Filters:** {code(map(flag_of, declared.filters))}\n" if declared.filters else ""
        parts.append(f"{filtered_by}- **Columns:** {code(columns[name])}\n")
    return "\n".join(parts)


def term_name(column):
    """The name under which `find_term` finds the column."""
    candidates = [column, re.sub(r"^player\d", "playerN", column), re.sub(r"^player\d_", "", column)]
    return next(name for name in candidates if name in terms())


def glossary(columns):
    names = {term_name(column) for exported in columns.values() for column in exported}
    rows = [[f"`{name}`", terms()[name].heading, terms()[name].meaning] for name in sorted(names)]
    return table(["Column", "On screen", "Meaning"], rows)


def pages(frames):
    """Each page that has a generated part, as it should be. `frames` holds every table, by name."""
    columns = {name: list(frame) for name, frame in frames.items()}
    parts = {
        "flags": main_flags(),
        "commands": commands(),
        "filters": filters(),
        "settings": settings(),
        "models": models(),
        "keys": keys(),
        "tables": tables(columns),
        "columns": glossary(columns),
    }
    texts = {page: page.read_text("utf-8") for page in DOCS.glob("*.md")}
    return {
        page: _PART.sub(lambda match: f"{match[1]}\n{parts[match[2]]}\n{match[3]}", text)
        for page, text in texts.items()
        if _PART.search(text)
    }


def main():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "hockey.db"
        import_league(SMALL, path)
        frames = build_every_table(path).frames
    for page, text in pages(frames).items():
        page.write_text(text, "utf-8")
        print(f"Wrote {page.name}.")


if __name__ == "__main__":
    main()
