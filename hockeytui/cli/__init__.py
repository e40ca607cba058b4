"""The command line. It reads arguments and prints; the work is done through `hockeytui.api`."""

import sys
from collections.abc import Sequence

from hockeytui.shadowing import refuse_hidden_packages


def main(argv: Sequence[str] | None = None) -> int:
    try:
        refuse_hidden_packages()
    except ImportError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    from hockeytui.cli.dispatch import run_command_line

    return run_command_line(argv)
