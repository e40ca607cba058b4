"""The command of a question, made from its declaration."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from hockeytui.cli.arguments import add_filters, given_options
from hockeytui.core.console import show
from hockeytui.questions import COMMANDS, Kind
from hockeytui.reports import STANDARD_OUTPUT

if TYPE_CHECKING:
    from hockeytui.api.database import Database
    from hockeytui.questions.question import Question

_OPTIONS: dict[Kind, dict[str, Any]] = {
    Kind.OPTIONAL_NAME: {"nargs": "?"},
    Kind.OPTIONAL_VALUE: {"nargs": "?", "const": True},
    Kind.MORE_NAMES: {"nargs": "*", "default": []},
    Kind.WORDS: {"nargs": "+"},
    Kind.NAMES: {"action": "append"},
    Kind.COUNT: {"type": int},
}
_HTML = "also write the answer as a page to print; with - the page alone goes to standard output"


class QuestionCommand:
    """It has what a module of `cli/commands` has."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.HELP = COMMANDS[name]

    @property
    def _question(self) -> type[Question[Any]]:
        from hockeytui.questions.question import get_question  # it loads pandas

        return get_question(self._name)

    @property
    def TAKES(self) -> tuple[str, ...]:
        return self._question.takes()

    def add_arguments(self, parser: ArgumentParser) -> None:
        for one in self._question.ARGUMENTS:
            dest = f"given_{one.name}"  # apart from any filter of the same name
            flag = f"--{one.name.replace('_', '-')}"
            meaning = f"{one.help}; repeatable" if one.kind is Kind.NAMES else one.help
            options = {"metavar": one.metavar, "help": meaning, **_OPTIONS.get(one.kind, {})}
            if one.is_positional:
                parser.add_argument(dest, **options)
            elif one.kind is Kind.SWITCH:
                parser.add_argument(flag, dest=dest, action="store_true", help=meaning)
            else:
                parser.add_argument(flag, dest=dest, **options)
        parser.add_argument("--html", metavar="FILE", help=_HTML)
        add_filters(parser, self.TAKES)

    def run(self, db: Database, args: Namespace) -> None:
        given = {one: getattr(args, f"given_{one.name}") for one in self._question.ARGUMENTS}
        by_position: list[object] = []
        for one, value in given.items():
            if one.is_positional:
                by_position += value if one.kind is Kind.MORE_NAMES else [value]
        flags = {
            one.name: value for one, value in given.items() if not one.is_positional and value is not None
        }
        card = getattr(db, self._name)(*by_position, **flags, html=args.html, **given_options(args))
        if args.html != STANDARD_OUTPUT:
            show(card)
