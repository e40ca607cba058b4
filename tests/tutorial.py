"""Follows docs/tutorial.md on the demo, and writes its output anew: `python -m tests.tutorial`.

A comment before each block of output says how it is made. `<!-- rows 3-9 after: 8 enter -->` is those rows of
the app's screen after those keys, in one sitting. `<!-- rows 1-3 -->` is those rows of the command that the
block begins with.
"""

import asyncio
import io
import os
import re
import shlex
from contextlib import chdir, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hockeytui.core.paths import database_path
from tests.app.driving import driving
from tests.leagues import run

PAGE = Path(__file__).parents[1] / "docs" / "tutorial.md"
BLOCK = re.compile(
    r"<!-- rows (?P<first>\d+)-(?P<last>\d+)(?: after:(?P<keys>[^\n]*))? -->\n```\w+\n"
    r"(?:\$ hockeytui (?P<command>[^\n]+)\n)?(?P<output>.*?)```",
    re.DOTALL,
)
_WIDTH = 96
_HEIGHT = 24
_NAMED_KEYS = {"enter", "escape", "tab", "shift+tab", "down"}


async def screen_after(driver, keys):
    for word in keys.split():
        await driver.press(*([word] if word in _NAMED_KEYS else word))
        await driver.finish()
    return driver.screen_text()


def printed_by(db, command):
    with redirect_stdout(io.StringIO()) as printed, patch.dict(os.environ, COLUMNS=str(_WIDTH)):
        run(db, *shlex.split(command))
    return printed.getvalue()


async def follow(db, blocks):
    """What each block should hold. `db` is the path to give with --demo. Files go to the current folder."""
    texts = {}
    async with driving(database_path(db, demo=True), size=(_WIDTH, _HEIGHT), demo=True) as driver:
        for block in blocks:
            if not block["command"]:
                texts[block] = await screen_after(driver, block["keys"] or "")
    texts |= {block: printed_by(db, block["command"]) for block in blocks if block["command"]}
    return [excerpt(texts[block], block) for block in blocks]


def excerpt(text, block):
    rows = text.splitlines()[int(block["first"]) - 1 : int(block["last"])]
    return "".join(row.rstrip(" ▐") + "\n" for row in rows)  # without the scroll bar


def with_outputs(text, blocks, outputs):
    for block, output in reversed(list(zip(blocks, outputs, strict=True))):
        text = text[: block.start("output")] + output + text[block.end("output") :]
    return text


def main():
    text = PAGE.read_text("utf-8")
    blocks = list(BLOCK.finditer(text))
    with TemporaryDirectory() as folder, chdir(folder):
        db = Path(folder) / "hockey.db"
        run(db, "--demo", "fit")
        outputs = asyncio.run(follow(db, blocks))
    PAGE.write_text(with_outputs(text, blocks, outputs), "utf-8")
    print(f"Wrote {PAGE.name}.")


if __name__ == "__main__":
    main()
