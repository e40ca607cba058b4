"""Writes the manual's reference from the declarations: `python -m tests.reference`.

In a page of docs/, the lines between `<!-- NAME -->` and `<!-- end -->` are replaced by that part.
"""

import argparse
import re
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory

import hockeytui
from hockeytui.cli.arguments import OPTION_FLAGS
from hockeytui.cli.parser import command_modules
from hockeytui.core.filters import FILTERS, flag_of
from hockeytui.core.glossary import find_term, terms
from hockeytui.core.table import get_table, table_names
from models.metrics import get_metric, metric_names
from models.settings import Settings
from tests.leagues import SMALL, import_league

DOCS = Path(__file__).parents[1] / "docs"
_PART = re.compile(r"(<!-- ([\w-]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def sentence(text):
    # A first word such as γ is a name, and keeps its case.
    return (text[0].upper() if text[0].isascii() else text[0]) + text[1:].rstrip(".") + "."


def code(names):
    return ", ".join(f"`{name}`" for name in names)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines)


def commands():
    return "\n".join(command(name, module) for name, module in command_modules().items())


def command(name, module):
    parser = argparse.ArgumentParser(add_help=False)
    module.add_arguments(parser)
    places, rows, shared = [], [], []
    for action in parser._actions:
        if not action.option_strings:
            forms = {"?": "[{}]", "+": "{}...", "*": "[{}...]", 2: "{0} {0}"}
            places.append(forms.get(action.nargs, "{}").format(action.metavar))
            rows += [[f"`{action.metavar}`", sentence(action.help)]] if action.help else []
        elif action.dest in OPTION_FLAGS and action.container.title != "options":
            shared += action.option_strings
        else:
            flag = " ".join(filter(None, [action.option_strings[0], action.metavar]))
            rows.append([f"`{flag}`", sentence(action.help)])
    parts = [f"### `{' '.join(['hockeytui', name, *places])}`\n", sentence(module.HELP) + "\n"]
    parts += [table(["Argument", "Meaning"], rows)] if rows else []
    parts += [f"It also takes {code(shared)}.\n"] if shared else []
    return "\n".join(parts)


def filters():
    rows = [
        [f"`{flag_of(name)}`", code(about.choices) or about.metavar or "", sentence(about.help)]
        for name, about in FILTERS.items()
    ]
    return table(["Flag", "Values", "Chooses"], rows)


def settings():
    rows = [
        [
            f"`--{setting.metadata['flag']}`",
            f"`{setting.default}`",
            code(setting.metadata["choices"]),
            sentence(setting.metadata["help"]),
        ]
        for setting in fields(Settings)
    ]
    return table(["Flag", "Default", "Values", "Sets"], rows)


def models():
    metrics = {name: get_metric(name) for name in metric_names()}
    rows = [[f"`{name}`", one.label, sentence(one.description)] for name, one in metrics.items()]
    return table(["`--model`", "Shown as", "Values"], rows)


def tables(columns):
    parts = []
    for name in table_names():
        declared = get_table(name)
        flags = code(map(flag_of, declared.filters))
        parts.append(f"## `{name}`\n\n{sentence(declared.description)}")
        parts[-1] += f" It takes {flags}.\n" if flags else "\n"
        parts.append(f"Its columns are {code(columns[name])}.\n")
    return "\n".join(parts)


def glossary(columns):
    exported = {column for names in columns.values() for column in names}
    names = {name if name in terms() else re.sub(r"^player\d", "playerN", name) for name in exported}
    rows = [
        [f"`{name}`", find_term(name).heading, find_term(name).meaning]
        for name in sorted(names & set(terms()))
    ]
    return table(["Column", "Heading", "Meaning"], rows)


def pages(columns):
    """Each page that has a generated part, as it should be. `columns` are each table's."""
    parts = {
        "commands": commands(),
        "filters": filters(),
        "settings": settings(),
        "models": models(),
        "tables": tables(columns),
        "columns": glossary(columns),
    }
    texts = {page: page.read_text("utf-8") for page in DOCS.glob("*.md")}
    return {
        page: _PART.sub(lambda match: f"{match[1]}\n{parts[match[2]]}\n{match[3]}", text)
        for page, text in texts.items()
        if _PART.search(text)
    }


def every_table(path, folder):
    """Each table of a simulated league's database, and the filters that they were built under."""
    db = hockeytui.open(path)
    salaries = folder / "salaries.csv"
    salaries.write_text(f"player_id,salary\n{db.table('players')['player_id'][0]},925000\n", "utf-8")
    return {name: db.table(name, salaries=salaries) for name in table_names()}, salaries


def main():
    with TemporaryDirectory() as folder:
        path = Path(folder) / "hockey.db"
        import_league(SMALL, path)
        frames, _ = every_table(path, Path(folder))
    for page, text in pages({name: list(frame) for name, frame in frames.items()}).items():
        page.write_text(text, "utf-8")
        print(f"Wrote {page.name}.")


if __name__ == "__main__":
    main()
