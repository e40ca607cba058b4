"""Draws the pictures in docs/images from the demo league: `python -m tests.screenshots`."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.app.driving import driving

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (120, 36)
# Each picture's keys go on from the picture before.
KEYS = {
    "game": ["8", "down", "down", "enter"],
    "matchup": ["escape", "M"],
    "pair": ["p", *"iskamore brask", "enter"],
}


async def main():
    with TemporaryDirectory() as folder:
        async with driving(Path(folder) / "demo.db", size=SIZE, demo=True) as driver:
            for name, keys in KEYS.items():
                for key in keys:
                    await driver.press(key)
                    await driver.finish()
                # Without the web font, a picture loads nothing from elsewhere.
                picture = re.sub(
                    r"@font-face\s*\{.*?\}", "", driver.app.export_screenshot(simplify=True), flags=re.S
                )
                (IMAGES / f"{name}.svg").write_text(picture, "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
